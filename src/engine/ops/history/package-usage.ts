// Two sound edits in different paragraphs can still need each other. This finds what a package uses and lacks.

import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { mainPartOf } from "../../../ooxml/file-kind.js";
import { Package } from "../../../ooxml/package.js";
import { isLinkAttribute, partKey, type Relationship } from "../../../ooxml/relationships.js";
import { parseEntry } from "../../../ooxml/units.js";
import type { ZipEntry } from "../../../ooxml/zip/entry.js";
import { COMMENT_KEYS } from "../../model/id-repair.js";
import { STORY_KINDS } from "../../model/stories.js";
import { atomsOf, isShownIn, VIEWS } from "../../wml/atoms.js";
import { codeOf, type Field, FieldScanner, isFieldPart } from "../../wml/field-scanner.js";
import { parseInstruction } from "../../wml/instruction.js";
import { isSeparatorNote } from "../../wml/notes.js";
import { rowsOf } from "../../wml/table-geometry.js";
import { isOnParagraphMark } from "../../wml/tracked-elements.js";
import { FLOWS, paragraphMarkOf, paragraphsAndTablesIn, paraIdOf, TRACKED_ELEMENTS } from "../../wml/vocabulary.js";
import { byPartKey } from "./same-content.js";

/** The commonest elements, which neither use nor define anything. */
const PLAIN = new Set(
  "p r t pPr rPr rFonts sz szCs b bCs i iCs color lang spacing".split(" ").map((name) => `w:${name}`),
);
const SINGLE_PARTS = /^(footnotes|endnotes|comments\w*|numbering|styles)$/;

/** Things are named in words, such as `bookmark _Ref1`. */
export class PackageUsage {
  /** The paragraphs that use each thing. */
  readonly uses = new Map<string, string[]>();
  /** Each is a phrase, with the paragraphs where it shows. */
  readonly faults = new Map<string, string[]>();
  readonly #defined = new Set<string>();
  #scanners = new Map<ReviewMode, FieldScanner>();
  /** The fields that are open in some view, with the paragraphs in which they began. */
  readonly #openFields = new Map<Field, [view: ReviewMode, at: string]>();
  #partKey = "";

  /** Notes what is used and was never added. Call it last. */
  finish(): this {
    for (const [name, ids] of this.uses)
      if (!this.#defined.has(name)) this.faults.set(`the ${name} would be missing`, ids);
    return this;
  }

  addStory(entry: ZipEntry, pkg: Package): void {
    this.#partKey = partKey(entry.name);
    for (const { id, kind, target, isExternal } of pkg.relationships(entry.name)) {
      if (isExternal || pkg.has(target)) this.#define(relationshipName(id, this.#partKey), "");
      if (SINGLE_PARTS.test(kind)) this.#define(`${kind} part`, "");
    }
    this.#scanners = new Map(VIEWS.map((view) => [view, new FieldScanner()]));
    const root = parseEntry(entry, (unit) => this.#visit(unit, ""));
    const flow = root.child("w:body") ?? root;
    if (FLOWS.has(flow.name)) this.#checkFlow(flow);
    for (const place of this.#openFields.values()) this.#loseFieldEnd(...place);
    this.#openFields.clear();
  }

  /** Adds the styles, the lists, or the records of the comments' threads. */
  addRecords(root: Element | undefined): void {
    for (const record of root?.children ?? []) {
      const name = definitionNameOf(record);
      if (name) this.#define(name, "");
      if (record.name === "w:num") this.#use(`list definition ${record.value("w:abstractNumId")}`, "");
      const keys = COMMENT_KEYS.flatMap((key) => record.attribute(key)?.toUpperCase() ?? []);
      for (const key of keys) for (const id of keys) this.#use(`paragraph ${key}`, id);
    }
  }

  #visit(element: Element, outerId: string): void {
    const { name } = element;
    const hasId = name === "w:p" || name === "w:tr";
    const at = hasId ? paraIdOf(element) : outerId;
    if (hasId) this.#define(`paragraph ${at}`, at);
    if (name === "w:p") this.#readFields(element, at);
    if (FLOWS.has(name)) this.#checkFlow(element);
    if (!PLAIN.has(name)) this.#readLinks(element, at);
    for (let child = element.first; child; child = child.next) if (child.name !== "mc:Fallback") this.#visit(child, at);
  }

  #readLinks(element: Element, at: string): void {
    const { name } = element;
    const attributes = element.attributes();
    const { "w:id": id, "w:val": value, "w:name": label, "w:anchor": anchor, "w:instr": code } = attributes;
    const pair = (own: string, other: string): void => {
      this.#define(own, at);
      this.#use(other, at);
    };
    const [, range, edge] = /^w:(\w+?)(?:Range)?(Start|End)$/.exec(name) ?? [];
    const [, note, isReference] = /^w:(footnote|endnote|comment)(Reference)?$/.exec(name) ?? [];
    if (range && id !== undefined) {
      const [start, end] = [`start of ${range} ${id}`, `end of ${range} ${id}`];
      if (edge === "Start") pair(start, end);
      else pair(end, start);
      if (edge === "End" && !this.#defined.has(start)) this.faults.set(`${range} ${id} would have no start`, [at]);
      if (range === "comment") this.#use(`comment ${id}`, at);
    } else if (note && !isSeparatorNote(element)) {
      if (isReference) pair(`anchor of ${note} ${id}`, `${note} ${id}`);
      else pair(`${note} ${id}`, `anchor of ${note} ${id}`);
    } else if (TRACKED_ELEMENTS.has(name)) this.#define(`tracked element ${id}`, at);
    else if (name === "w:numId" && value !== "0") this.#use(`list ${value}`, at);
    else if (/^w:(p|r|tbl)Style$/.test(name)) this.#use(`style ${value}`, at);
    if (name === "w:bookmarkStart") this.#define(`bookmark ${label}`, at);
    if (name === "w:moveFromRangeStart") pair(`source of ${label}`, `destination of ${label}`);
    if (name === "w:moveToRangeStart") pair(`destination of ${label}`, `source of ${label}`);
    if (name === "w:hyperlink" && anchor) this.#use(`bookmark ${anchor}`, at);
    if (code) this.#readCode(code, at);
    for (const key in attributes) {
      if (isLinkAttribute(key) && attributes[key]) this.#use(relationshipName(attributes[key], this.#partKey), at);
    }
  }

  #readFields(paragraph: Element, at: string): void {
    for (const atom of atomsOf(paragraph).filter(isFieldPart)) {
      for (const [view, scanner] of this.#scanners) {
        if (!isShownIn(view, atom)) continue;
        const field = scanner.scan(atom.kind, codeOf(atom));
        if (field && atom.kind === "begin") this.#openFields.set(field, [view, at]);
        if (atom.kind !== "end") continue;
        if (!field) this.#loseFieldEnd(view, at);
        // The redline runs old and new code together.
        else if (this.#openFields.delete(field) && view !== ReviewMode.REDLINE) this.#readCode(field.code, at);
      }
    }
  }

  #readCode(code: string, at: string): void {
    const { type, target } = parseInstruction(code);
    if (target && /^(PAGE|NOTE)?REF$/.test(type)) this.#use(`bookmark ${target}`, at);
  }

  #loseFieldEnd(view: ReviewMode, at: string): void {
    const when = view === ReviewMode.ORIGINAL ? "rejected" : view === ReviewMode.FINAL ? "accepted" : "pending";
    this.faults.set(`a field in paragraph ${at} would lack an end with the changes ${when}`, [at]);
  }

  #checkFlow(flow: Element): void {
    const blocks = paragraphsAndTablesIn(flow);
    const ids = blocks.map((block) => paraIdOf(block.name === "w:p" ? block : (rowsOf(block)[0] ?? block)));
    const last = blocks.at(-1);
    const fault = (what: string, at = ids.at(-1) ?? ""): void => void this.faults.set(`${what} ${at}`.trim(), [at]);
    if (last?.name !== "w:p") fault("a cell, note or story would have no last paragraph");
    else if (paragraphMarkOf(last)?.children.some((each) => TRACKED_ELEMENTS.has(each.name) && isOnParagraphMark(each)))
      fault("a cell, note or story would end in the pending mark of paragraph");
    blocks.forEach(({ name }, i) => {
      if (name === "w:tbl" && blocks[i - 1]?.name === name) fault("two tables would run together at row", ids[i]);
    });
  }

  #define(name: string, at: string): void {
    if (this.#defined.has(name)) this.faults.set(`the ${name} would be there twice`, [at]);
    this.#defined.add(name);
  }

  #use(name: string, at: string): void {
    (this.uses.get(name) ?? this.uses.set(name, []).get(name))?.push(at);
  }
}

/** The name in a `PackageUsage` of a style or a list. */
export function definitionNameOf(record: Element): string | undefined {
  if (record.name === "w:style") return `style ${record.attribute("w:styleId")}`;
  if (record.name === "w:abstractNum") return `list definition ${record.attribute("w:abstractNumId")}`;
  return record.name === "w:num" ? `list ${record.attribute("w:numId")}` : undefined;
}

export const relationshipName = (id: string | undefined, ownerKey: string): string =>
  `relationship ${id} of ${ownerKey}`;

const linksOf = (pkg: Package): Relationship[] =>
  pkg.relationships(mainPartOf(pkg).name).filter(({ isExternal }) => !isExternal);

function storiesOf(pkg: Package, entries: readonly ZipEntry[]): ZipEntry[] {
  const byKey = byPartKey(entries);
  const others = linksOf(pkg).flatMap(({ kind, target }) => (STORY_KINDS.has(kind) ? target : []));
  return [...new Set([mainPartOf(pkg).name, ...others].flatMap((name) => byKey.get(partKey(name)) ?? []))];
}

export function usageOf(entries: readonly ZipEntry[]): PackageUsage {
  const [usage, pkg] = [new PackageUsage(), new Package(entries)];
  for (const entry of storiesOf(pkg, entries)) usage.addStory(entry, pkg);
  for (const { kind, target } of linksOf(pkg)) {
    if (/^(styles|numbering|commentsExtended|commentsIds)$/.test(kind)) usage.addRecords(pkg.read(target));
  }
  return usage.finish();
}

/** What each relationship of a story points to, by its name in a `PackageUsage`. */
export function targetsOf(entries: readonly ZipEntry[]): Map<string, string> {
  const pkg = new Package(entries);
  return new Map(
    storiesOf(pkg, entries).flatMap(({ name }) =>
      pkg.relationships(name).map(({ id, target }) => [relationshipName(id, partKey(name)), target] as const),
    ),
  );
}
