import type { Element } from "../element.js";
import { AttributeCursor } from "./attributes.js";
import { declarationOf, Scope } from "./namespaces.js";
import { escapeAttribute, escapeText } from "./text.js";

/** Where an element was written, in the order that `Element.rebase` takes. */
export type Placement = [scope: Scope, lead: number, start: number, tagEnd: number, tail: number, end: number];

/** Fewer bytes are copied faster one by one than through a view. */
const SHORT = 64;

/** Writes elements as bytes, copying whatever has not changed. */
export class Serialiser {
  length = 0;
  #buffer: Buffer;

  /** `declare` binds a namespace at the part's root and returns its prefix. It writes in `room` while that lasts. */
  constructor(
    readonly declare: (alias: string) => string,
    room: Buffer = Buffer.allocUnsafe(256),
  ) {
    this.#buffer = room;
  }

  /** Returns what has been written, and starts again. */
  take(): Buffer {
    const taken = Buffer.allocUnsafeSlow(this.length);
    this.#buffer.copy(taken, 0, 0, this.length);
    this.length = 0;
    return taken;
  }

  element(element: Element, outer: Scope): Placement {
    const lead = this.length;
    if (element.source && !element.dirty && element.scope === outer) {
      const shift = lead - element.lead;
      this.copy(element.source.bytes, element.lead, element.end);
      return [outer, lead, element.start + shift, element.tagEnd + shift, element.tail + shift, element.end + shift];
    }
    const isEmpty = element.expanded && !element.firstChild && element.text === "";
    const { source } = element;
    const keepsTags = source && !element.overrides && element.scope === outer && !isEmpty && element.tail < element.end;
    if (keepsTags) this.copy(source.bytes, element.lead, element.tagEnd);
    const scope = keepsTags ? outer : this.startTag(element, outer, isEmpty);
    const tagEnd = this.length;
    if (element.expanded) for (let child = element.firstChild; child; child = child.next) this.element(child, scope);
    else if (element.source) this.copy(element.source.bytes, element.tagEnd, element.tail);
    const tail = this.length;
    if (keepsTags && element.newText === undefined) this.copy(source.bytes, element.tail, element.end);
    else if (!isEmpty) this.endTag(element, scope);
    return [scope, lead, lead + element.start - element.lead, tagEnd, tail, this.length];
  }

  /** Returns the scope inside the element. */
  startTag(element: Element, outer: Scope, isEmpty = false): Scope {
    const { source, overrides } = element;
    const [scope, declarations] = scopeFor(element, outer);
    if (source) this.copy(source.bytes, element.lead, element.start);
    this.text(`<${this.#tagName(element, scope)}${declarations}`);
    if (source) {
      for (const cursor = new AttributeCursor(source.bytes, element.start); cursor.advance(); ) {
        const name = cursor.name.asAttribute(element.scope as Scope) as string;
        if (!(overrides && name in overrides)) this.copy(source.bytes, cursor.start, cursor.end);
      }
    }
    let rest = "";
    for (const name in overrides) {
      const value = overrides[name];
      if (value !== undefined) rest += ` ${this.#qualified(name, scope, false)}="${escapeAttribute(value)}"`;
    }
    this.text(rest + (isEmpty ? "/>" : ">"));
    return scope;
  }

  endTag(element: Element, scope: Scope): void {
    if (element.newText !== undefined) this.text(escapeText(element.newText));
    else if (element.source) this.copy(element.source.bytes, element.tail, element.endTagStart);
    this.text(`</${this.#tagName(element, scope)}>`);
  }

  copy(bytes: Buffer, start: number, end: number): void {
    this.#reserve(end - start);
    const [buffer, shift] = [this.#buffer, this.length - start];
    if (end - start < SHORT) for (let at = start; at < end; at++) buffer[at + shift] = bytes[at] as number;
    else buffer.set(new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start), this.length);
    this.length += end - start;
  }

  text(text: string): void {
    this.#reserve(text.length * 3);
    this.length += this.#buffer.write(text, this.length);
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#buffer.length) return;
    this.#buffer = Buffer.concat([this.#buffer.subarray(0, this.length)], 2 * (this.length + more));
  }

  #tagName(element: Element, scope: Scope): string {
    const parsed = element.source && new AttributeCursor(element.source.bytes, element.start).name;
    if (parsed && parsed.asElement(element.scope as Scope) === element.name) return parsed.spelling;
    return this.#qualified(element.name, scope, true);
  }

  #qualified(name: string, scope: Scope, isElement: boolean): string {
    const colon = name.lastIndexOf(":");
    if (colon < 0) return name;
    const alias = name.slice(0, colon);
    const prefix = scope.prefixOf(alias, isElement) ?? this.declare(alias);
    return prefix ? prefix + name.slice(colon) : name.slice(colon + 1);
  }
}

/** An element that moved may rely on prefixes that its new place lacks, and then declares them itself. */
function scopeFor(element: Element, outer: Scope): [scope: Scope, declarations: string] {
  const { source, scope: parsed } = element;
  if (!source || !parsed || parsed === outer) return [outer, ""];
  const own = new Set<string>();
  for (const cursor = new AttributeCursor(source.bytes, element.start); cursor.advance(); ) {
    if (cursor.name.declaresNamespace) own.add(cursor.name.prefix && cursor.name.local);
  }
  if (own.size > 0 && parsed.parent === outer) return [parsed, ""];
  const scope = new Scope(outer);
  const markup = source.bytes.subarray(element.start, element.end);
  let declarations = "";
  for (const prefix of parsed.prefixes()) {
    const uri = parsed.uri(prefix) as string;
    if (uri === outer.uri(prefix)) continue;
    if (!own.has(prefix)) {
      if (!new RegExp(`[<"' ]${prefix.replaceAll(".", "\\.")}${prefix && "[:\"' ]"}`).test(markup.toString())) continue;
      declarations += declarationOf(prefix, uri);
    }
    scope.bind(prefix, uri);
  }
  return [own.size > 0 || declarations ? scope : outer, declarations];
}
