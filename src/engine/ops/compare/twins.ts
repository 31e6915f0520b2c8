import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { type Element, element, type Source } from "../../../ooxml/element.js";
import { aliasOf, type Scope } from "../../../ooxml/xml/namespaces.js";
import { type Document, derived } from "../../model/document.js";
import { notesOf } from "../../model/notes.js";
import { Block, Cell } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { noteKeyOf } from "../../wml/notes.js";
import { type Ignored, paragraphKeyOf } from "./ignored.js";
import { contentMarkupOf, plainMarkupOf } from "./markup.js";

/** The start tags that take their meaning from other parts or other elements, or hold a text box. */
const REFERRING =
  /<(?:w:(?:[pr]Style|numId|(?:foot|end)noteReference|sectPr|txbxContent|drawing|pict|object)\b[^>]*|(?!w:)[^\s/>]*AlternateContent)/g;
const DEFINITION = /^<(w:[pr]Style|w:numId) w:val="([\w.-]+)"\s*\/$/;
const NOTE = /^<(w:(?:foot|end)noteReference) w:id="(\d+)"\s*\/$/;

/** Whether an id, in a `w:pStyle`, `w:rStyle` or `w:numId`, means the same in both files. */
export type SharesDefinition = (name: string, id: string) => boolean;

/** What the paragraphs or rows that are known to be the same in every way have in common. */
export interface Twin {
  /** What they are aligned by. */
  readonly key: string;
  readonly text: string;
  /** That of the first. */
  readonly markup: string;
  /** The notes that it cites, by `noteKeyOf`. It is a twin only while they are the same in both files too. */
  readonly notes: readonly string[];
}

/** A paragraph or a row. */
interface Candidate {
  readonly file: Document;
  readonly text: string;
  /** A row's element, or the block that a paragraph is or is half of. */
  readonly place: Block | Element;
  /** Its element, and the bytes that this had when it was found to be a twin. */
  element: Element | undefined;
  source: Source | undefined;
}

/** The paragraphs, or the rows, of both files that have one text. */
interface Group {
  readonly key: string;
  readonly candidates: Candidate[];
  /** Null if they are not all twins. It is found when first asked for, which is before any of them is edited. */
  twin: Twin | null | undefined;
}

type Kind = "paragraph" | "row";

/** Whether a block can be a twin. */
export const isSimple = ({ paragraphs, first, story }: Block): boolean =>
  paragraphs.length === 1 && !first.runsOn && story !== Story.TEXT_BOX;

/** The text of each row that may be a twin, which the index gives without the row being parsed. */
export const rowTextsOf = derived("xml", ({ blocks }): ReadonlyMap<Element, string> => {
  const texts = new Map<Element, string>();
  const others = new Set<Element>();
  blocks.forEach((block, at) => {
    const { unit } = block.first;
    if (unit.name !== "w:tr") return;
    const gap = blocks[at - 1]?.flow === block.flow ? "\n" : "\t";
    texts.set(unit, texts.has(unit) ? texts.get(unit) + gap + block.text : block.text);
    if (!isSimple(block) || block.cell?.row.table.flow instanceof Cell) others.add(unit);
  });
  for (const unit of others) texts.delete(unit);
  return texts;
});

/** The text of each note in the current view. */
const noteTextsOf = derived("xml", ({ blocks }): ReadonlyMap<Element | undefined, string> => {
  const texts = new Map<Element, string>();
  for (const { flow, first, text } of blocks)
    if (flow.noteId) texts.set(first.unit, `${texts.get(first.unit) ?? ""}${text}\n`);
  return texts;
});

/** Finds the paragraphs and rows that two files share by their markup, so that they need not be parsed to be compared. */
export class Twins {
  readonly #groups: Record<Kind, Map<string, Group>> = { paragraph: new Map(), row: new Map() };
  /** By plain markup, for the groups that are not all twins. */
  readonly #twins = new Map<string, Twin | null>();
  /** By the tag that refers to one, as it is spelt. */
  readonly #definitions = new Map<string, boolean>();
  readonly #scopes = new Map<Scope, boolean>();
  readonly #uris = new Map<string, string>();

  constructor(
    private readonly files: readonly [Document, Document],
    private readonly ignored: Ignored,
    private readonly sharesDefinition: SharesDefinition,
  ) {
    for (const file of files) {
      const add = (groups: Map<string, Group>, text: string, place: Candidate["place"]): void => {
        const key = paragraphKeyOf(text, ignored);
        const candidate = { file, text, place, element: undefined, source: undefined };
        const group = groups.get(key);
        if (group) group.candidates.push(candidate);
        else groups.set(key, { key, candidates: [candidate], twin: key.trim() ? undefined : null });
      };
      for (const block of file.blocks) for (const half of block.halves) add(this.#groups.paragraph, half.text, block);
      for (const [row, text] of rowTextsOf(file)) add(this.#groups.row, text, row);
    }
  }

  /**
   * What to align a paragraph or row by, if twins tell, and which twin it is, if any. Where all that have its text are
   * twins, that text stands for their key. Elsewhere the first of each twin is read, by `readKey`.
   */
  find(
    file: Document,
    kind: Kind,
    text: string,
    element: Element | undefined,
    readKey: () => string,
  ): { key: string; twin: Twin | undefined } | undefined {
    const group = this.#groups[kind].get(paragraphKeyOf(text, this.ignored));
    if (!group || group.candidates[0]?.file === group.candidates.at(-1)?.file) return undefined;
    if (group.twin === undefined) group.twin = this.#twinOfAll(group);
    if (group.twin) return { key: group.key, twin: this.#isOf(group, group.twin, element) ? group.twin : undefined };
    const twin = this.#twinAmongOthers(file, text, element, readKey);
    return twin && { key: twin.key, twin };
  }

  /** Whether both files now have this note, in the same words and markup, and it cites no other. */
  sharesNote(key: string): boolean {
    const [ours, theirs] = this.files.map((file) => notesOf(file).get(key));
    const [was, now] = [this.#markupOf(ours), this.#markupOf(theirs)];
    if (!was || !now || (was !== now && plainMarkupOf(was) !== plainMarkupOf(now))) return false;
    const [ourText, theirText] = this.files.map((file) => noteTextsOf(file).get(notesOf(file).get(key)));
    return ourText === theirText && !was.includes("<w:tbl") && this.#notesCitedIn(was)?.length === 0;
  }

  #twinOfAll({ key, candidates }: Group): Twin | null {
    let twin: Pick<Twin, "text" | "markup"> | undefined;
    let plain: string | undefined;
    for (const candidate of candidates) {
      const { file, text, place } = candidate;
      const element = place instanceof Block ? (isSimple(place) ? file.elementOf(place.first) : undefined) : place;
      const markup = this.#markupOf(element);
      if (!markup || (twin && text !== twin.text)) return null;
      twin ??= { text, markup };
      if (markup !== twin.markup) {
        plain ??= plainMarkupOf(twin.markup);
        if (plainMarkupOf(markup) !== plain) return null;
      }
      candidate.element = element;
      candidate.source = element?.source;
    }
    const notes = twin && this.#notesCitedIn(twin.markup);
    return twin && notes ? { key, text: twin.text, markup: twin.markup, notes } : null;
  }

  #isOf({ candidates }: Group, twin: Twin, element: Element | undefined): boolean {
    const isAsFound = (each: Candidate | undefined): boolean =>
      each?.element === element && each?.source === element?.source && !element?.dirty;
    if (isAsFound(candidates[0]) || isAsFound(candidates.at(-1))) return true;
    const markup = this.#markupOf(element);
    return markup !== undefined && (markup === twin.markup || plainMarkupOf(markup) === plainMarkupOf(twin.markup));
  }

  #twinAmongOthers(
    file: Document,
    text: string,
    element: Element | undefined,
    readKey: () => string,
  ): Twin | undefined {
    const markup = this.#markupOf(element);
    if (markup === undefined) return undefined;
    const plain = plainMarkupOf(markup);
    // An id that is asked about counts as one that the revised file uses.
    if (file === this.files[1] && !this.#twins.has(plain)) {
      const notes = this.#notesCitedIn(markup);
      this.#twins.set(plain, notes ? { key: readKey(), text, markup, notes } : null);
    }
    const twin = this.#twins.get(plain);
    return twin?.text === text ? twin : undefined;
  }

  #markupOf(element: Element | undefined): string | undefined {
    return element?.scope && this.#isUsual(element.scope) ? contentMarkupOf(element) : undefined;
  }

  /** Undefined if, apart from those notes, the markup may mean something else in the other file. */
  #notesCitedIn(markup: string): string[] | undefined {
    if (markup.includes("xmlns") || /\sr:/.test(markup)) return undefined;
    const notes: string[] = [];
    for (const tag of markup.match(REFERRING) ?? []) {
      if (this.#isSharedDefinition(tag)) continue;
      const [, name, id] = NOTE.exec(tag) ?? [];
      if (!name) return undefined;
      notes.push(noteKeyOf(element(name, { "w:id": id })));
    }
    return notes;
  }

  #isSharedDefinition(reference: string): boolean {
    return cached(this.#definitions, reference, () => {
      const [, name = "", id] = DEFINITION.exec(reference) ?? [];
      return id !== undefined && this.sharesDefinition(name, id);
    });
  }

  /** Whether its prefixes mean what they did in every scope before it, and `w` and `r` are the usual ones. */
  #isUsual(scope: Scope): boolean {
    const agrees = (prefix: string): boolean => {
      const uri = scope.uri(prefix) as string;
      const alias = aliasOf(uri);
      if (!this.#uris.has(prefix)) this.#uris.set(prefix, uri);
      return this.#uris.get(prefix) === uri && (prefix === alias || (alias !== "w" && alias !== "r"));
    };
    if (!this.#scopes.has(scope)) this.#scopes.set(scope, [...scope.prefixes()].every(agrees));
    return this.#scopes.get(scope) as boolean;
  }
}
