import { AttributeCursor } from "./xml/attributes.js";
import type { Scope } from "./xml/namespaces.js";
import type { StartTag } from "./xml/repeats.js";
import { type Sink, scan } from "./xml/scanner.js";
import { decodeText, decodeValue } from "./xml/text.js";

export interface Source {
  readonly bytes: Buffer;
  /** Set when an element of these bytes is edited, or gets another neighbour. */
  isTouched?: boolean;
}

export type Attributes = Record<string, string | undefined>;

/**
 * An XML element, named by our alias for its namespace (`w:p`) whatever prefix the file uses. One that was parsed
 * remembers its bytes: it reads children, attributes and text from them on demand, and is written back from them
 * unless it changed. Mixed content is not modelled; the text before a tag is kept with that tag.
 */
export class Element {
  parent: Element | undefined = undefined;
  previous: Element | undefined = undefined;
  next: Element | undefined = undefined;
  /** Whether it, or anything in it, differs from its bytes. */
  dirty = false;

  // For the parser and the serialiser: `lead` gap, `start` tag, `tagEnd` children, `tail` gap and end tag, `end`.
  source: Source | undefined = undefined;
  scope: Scope | undefined = undefined;
  lead = 0;
  start = 0;
  tagEnd = 0;
  tail = 0;
  end = 0;
  expanded = true;
  tag: StartTag | undefined = undefined;
  /** While a unit is visited: a detached copy, only for reading, that all formatting with these bytes has in common. */
  shared: Element | undefined = undefined;
  /** Attributes set or removed since it was parsed. Present whenever the start tag must be rewritten. */
  overrides: Attributes | undefined = undefined;
  newText: string | undefined = undefined;
  firstChild: Element | undefined = undefined;
  lastChild: Element | undefined = undefined;

  constructor(public name: string) {}

  get first(): Element | undefined {
    if (!this.expanded) this.expand();
    return this.firstChild;
  }

  get last(): Element | undefined {
    if (!this.expanded) this.expand();
    return this.lastChild;
  }

  /** A snapshot, so the tree may change while it is walked. Hot loops follow `first` and `next` instead. */
  get children(): Element[] {
    const children: Element[] = [];
    for (let child = this.first; child; child = child.next) children.push(child);
    return children;
  }

  child(name: string): Element | undefined {
    let child = this.first;
    while (child && child.name !== name) child = child.next;
    return child;
  }

  /** The same, only for reading what lies in it. That saves parsing formatting which is shared. */
  peek(name: string): Element | undefined {
    const child = this.child(name);
    return child?.shared ?? child;
  }

  childrenNamed(name: string): Element[] {
    return this.children.filter((child) => child.name === name);
  }

  /** Everything below it that passes the test, in document order. */
  descendants(test: string | ((element: Element) => boolean), found: Element[] = []): Element[] {
    for (let child = this.first; child; child = child.next) {
      if (typeof test === "string" ? child.name === test : test(child)) found.push(child);
      child.descendants(test, found);
    }
    return found;
  }

  ancestor(name: string): Element | undefined {
    let ancestor = this.parent;
    while (ancestor && ancestor.name !== name) ancestor = ancestor.parent;
    return ancestor;
  }

  contains(other: Element | undefined): boolean {
    return other !== undefined && (other === this || this.contains(other.parent));
  }

  attribute(name: string): string | undefined {
    if (this.overrides && name in this.overrides) return this.overrides[name];
    if (!this.source || this.tagEnd - this.start < 8) return undefined;
    const known = this.tag?.knownAttribute(name);
    if (known) return known.value;
    const value = this.#parseAttribute(name);
    this.tag?.noteAttribute(name, value);
    return value;
  }

  #parseAttribute(name: string): string | undefined {
    const cursor = new AttributeCursor((this.source as Source).bytes, this.start, this.tag?.spelt);
    while (cursor.advance()) {
      if (cursor.name.asAttribute(this.scope as Scope) === name) return valueAt(cursor);
    }
    return undefined;
  }

  attributes(): Record<string, string> {
    const all: Attributes = {};
    if (this.source) {
      for (const cursor = new AttributeCursor(this.source.bytes, this.start); cursor.advance(); ) {
        if (!cursor.name.declaresNamespace)
          all[cursor.name.asAttribute(this.scope as Scope) as string] = valueAt(cursor);
      }
    }
    if (!this.overrides) return all as Record<string, string>;
    const entries = Object.entries({ ...all, ...this.overrides });
    return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  /** The `w:val` of the named child, which is how WordprocessingML states most properties. */
  value(child: string): string | undefined {
    return this.child(child)?.attribute("w:val");
  }

  /** The text of an element that has no children. */
  get text(): string {
    if (this.newText !== undefined || !this.source) return this.newText ?? "";
    return decodeText(this.source.bytes, this.tail, this.endTagStart);
  }

  /** The bytes that it was parsed from, if any. A container's are its two tags alone. */
  get parsedBytes(): Buffer {
    return this.source?.bytes.subarray(this.start, this.end) ?? Buffer.alloc(0);
  }

  /** The same as a key, with one character for each byte. */
  get parsedMarkup(): string {
    return this.source?.bytes.toString("latin1", this.start, this.end) ?? "";
  }

  get endTagStart(): number {
    if (!this.source || this.tagEnd === this.end) return this.end;
    const { bytes } = this.source;
    let at = this.end - 1;
    while (bytes[at] !== 60) at--;
    return at;
  }

  setText(text: string): this {
    this.newText = text;
    return this.#touch();
  }

  /** Sets an attribute, or removes it if the value is undefined. */
  set(name: string, value: string | undefined): this {
    this.overrides ??= {};
    this.overrides[name] = value;
    return this.#touch();
  }

  rename(name: string): this {
    this.name = name;
    this.overrides ??= {};
    return this.#touch();
  }

  /** Moves `child` in front of `reference`, or to the end. */
  insert(child: Element, reference?: Element): this {
    if (child === reference) return this;
    child.remove();
    const previous = reference ? reference.previous : this.last;
    child.parent = this;
    this.#link(previous, child);
    this.#link(child, reference);
    return this.#touch();
  }

  append(children: readonly Element[]): this {
    for (const child of children) this.insert(child);
    return this;
  }

  addBefore(sibling: Element): void {
    this.parent?.insert(sibling, this);
  }

  addAfter(sibling: Element): void {
    this.parent?.insert(sibling, this.next);
  }

  remove(): void {
    if (!this.parent) return;
    if (this.source) this.source.isTouched = true;
    this.parent.#link(this.previous, this.next);
    this.parent.#touch();
    this.parent = this.previous = this.next = undefined;
  }

  replaceWith(elements: readonly Element[]): void {
    for (const element of elements) this.addBefore(element);
    this.remove();
  }

  /** A detached copy, which may be put in any part of any document. */
  clone(): Element {
    // A container's bytes are its two tags alone.
    const holdsAll = !this.firstChild || this.tail > this.tagEnd;
    if (this.source && !this.dirty && holdsAll) return this.original();
    const copy = this.emptyClone().append(this.children.map((child) => child.clone()));
    return this.first || this.text === "" ? copy : copy.setText(this.text);
  }

  /** A detached copy with the same attributes and no content. */
  emptyClone(): Element {
    const copy = this.source ? this.original() : new Element(this.name);
    copy.expanded = true;
    copy.overrides = { ...this.overrides };
    copy.name = this.name;
    return copy.setText("");
  }

  /** A detached copy of the bytes that it was parsed from, without the changes made since. */
  original(): Element {
    const { source, scope } = this as { source: Source; scope: Scope };
    const copy = new Element(new AttributeCursor(source.bytes, this.start).name.asElement(scope) as string);
    copy.rebase(source, scope, this.lead, this.start, this.tagEnd, this.tail, this.end);
    return copy;
  }

  /** Points it at bytes that hold exactly what it now is, and forgets its tree. */
  rebase(source: Source, scope: Scope, lead: number, start: number, tagEnd: number, tail: number, end: number): void {
    this.source = source;
    this.scope = scope;
    this.lead = lead;
    this.start = start;
    this.tagEnd = tagEnd;
    this.tail = tail;
    this.end = end;
    this.overrides = this.newText = undefined;
    this.dirty = false;
    this.collapse();
  }

  /** Forgets children that can be parsed again. */
  collapse(): void {
    this.firstChild = this.lastChild = this.tag = this.shared = undefined;
    this.expanded = this.tail === this.tagEnd;
  }

  /** Parses all that is in it. `first` and `last` do so when they must. */
  expand(): void {
    this.expanded = true;
    const source = this.source as Source;
    scan(source.bytes, this.tagEnd, this.tail, this.scope as Scope, new TreeBuilder(source, this));
  }

  #link(left: Element | undefined, right: Element | undefined): void {
    if (left?.source) left.source.isTouched = true;
    if (right?.source) right.source.isTouched = true;
    if (left) left.next = right;
    else this.firstChild = right;
    if (right) right.previous = left;
    else this.lastChild = left;
  }

  #touch(): this {
    for (let element: Element | undefined = this; element && !element.dirty; element = element.parent) {
      element.dirty = true;
      if (element.source) element.source.isTouched = true;
    }
    return this;
  }
}

function valueAt(cursor: AttributeCursor): string {
  return decodeValue(cursor.bytes, cursor.valueStart, cursor.end - 1);
}

/** Makes a new element. Undefined attributes and children are left out. */
export function element(
  name: string,
  attributes: Attributes = {},
  children: readonly (Element | undefined)[] = [],
): Element {
  const made = new Element(name);
  made.overrides = { ...attributes };
  made.dirty = true;
  return made.append(children.filter((child) => child !== undefined));
}

/** Adds the elements that the scanner finds as children of `current`. */
export class TreeBuilder implements Sink {
  constructor(
    readonly source: Source,
    public current: Element,
  ) {}

  open(tag: StartTag, lead: number, start: number, tagEnd: number): number {
    const parent = this.current;
    const child = new Element(tag.name);
    child.source = this.source;
    child.tag = tag;
    child.scope = tag.scope;
    child.lead = lead;
    child.start = start;
    child.tagEnd = tagEnd;
    child.parent = parent;
    child.previous = parent.lastChild;
    if (parent.lastChild) parent.lastChild.next = child;
    else parent.firstChild = child;
    parent.lastChild = child;
    this.current = child;
    return tagEnd;
  }

  close(tail: number, end: number): void {
    const closed = this.current;
    closed.tail = tail;
    closed.end = end;
    this.current = closed.parent as Element;
  }
}
