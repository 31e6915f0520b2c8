import type { Element } from "../../../ooxml/element.js";
import type { Block } from "../../model/records.js";
import { splitAtBrackets } from "../../text/brackets.js";
import type { Span } from "../../text/patterns.js";
import { tokensOf } from "../../text/tokens.js";
import { type Atom, atomsOf, isRun } from "../../wml/atoms.js";
import { fieldsIn } from "../../wml/field-scanner.js";
import { type Ignored, textKeyOf } from "./ignored.js";
import type { ComparedFlow, Reader } from "./reading.js";
import { isSimple, type Twin } from "./twins.js";

/** A field whose result is no longer than this is compared, struck and inserted whole. */
const SHORT_FIELD = 60;
/** What a separator adds to a paragraph's `layout`. It counts also where formatting does not, as it joins two lines. */
export const SEPARATOR_KEY = "w:specVanish()\n";
const INDIVISIBLE_CONTAINERS = new Set(["w:fldSimple", "m:oMath", "m:oMathPara"]);
const NO_FLOWS: ReadonlyMap<number, ComparedFlow[]> = new Map();

/** The smallest unit of comparison: a word, a space, a field, a picture, or a paragraph mark. */
export interface ComparedToken {
  readonly paragraph: ComparedParagraph;
  readonly kind: "word" | "space" | "whole" | "paragraphMark";
  /** Equal for tokens that say the same. */
  readonly key: string;
  /** Offsets in the block's text. */
  readonly start: number;
  readonly end: number;
  /** The atoms that it has any of, by index. */
  readonly from: number;
  readonly to: number;
  /** The address of the link that it is in. */
  readonly link: string;
  /** The simple field or equation that it is. */
  readonly container: Element | undefined;
}

/** A stretch of text with one formatting. */
export interface FormatRun {
  readonly start: number;
  end: number;
  readonly key: string;
  readonly run: Element;
}

/** What only a paragraph's XML says. */
interface Content {
  readonly atoms: Atom[];
  /** The offset of each atom, and then the length of the text. */
  readonly offsets: number[];
  readonly formatRuns: FormatRun[];
  readonly layout: string;
  readonly flows: ReadonlyMap<number, ComparedFlow[]>;
  /** Tokens, but with the words between other things still in one piece. */
  readonly chunks: ComparedToken[];
  /** Equal for paragraphs that say the same. */
  readonly wording: string;
}

/** A paragraph of the current view, as comparing sees it. */
export class ComparedParagraph {
  readonly kind = "paragraph";
  readonly paragraphs: Element[];
  /** What it is aligned by. */
  readonly key: string;
  /** Shared by the paragraphs, of either file, that are known to be the same in every way. They are read only if need be. */
  readonly twin: Twin | undefined;
  readonly endsSection: boolean;
  readonly #reader: Reader;
  readonly #ignored: Ignored;
  #content: Content | undefined;
  #tokens: ComparedToken[] | undefined;

  /** `block` is replaced if the blocks are laid out again while the paragraph stays as it is. */
  constructor(
    public block: Block,
    reader: Reader,
    paragraphs = block.paragraphs.map((paragraph) => reader.document.elementOf(paragraph)),
  ) {
    this.#reader = reader;
    this.#ignored = reader.ignored;
    this.paragraphs = paragraphs;
    this.endsSection = block.last.endsSection;
    const readWording = (): string => this.read().wording;
    const element = isSimple(block) ? paragraphs[0] : undefined;
    const known = reader.twins?.find(reader.document, "paragraph", block.text, element, readWording);
    this.twin = known?.twin && reader.citesTwins(known.twin.notes) ? known.twin : undefined;
    if (!this.twin) this.read();
    const wording = known?.key ?? readWording();
    this.key = this.endsSection ? `${wording}\0section` : wording;
  }

  /** Reads its XML, unless it has. That must be before any edit to it. */
  read(): Content {
    this.#content ??= this.#readContent();
    return this.#content;
  }

  get atoms(): Atom[] {
    return this.read().atoms;
  }

  get offsets(): number[] {
    return this.read().offsets;
  }

  get formatRuns(): FormatRun[] {
    return this.read().formatRuns;
  }

  /** The notes that it cites and the text boxes that it anchors, by the index of their atom. */
  get flows(): ReadonlyMap<number, ComparedFlow[]> {
    return this.twin?.notes.length === 0 ? NO_FLOWS : this.read().flows;
  }

  get layout(): string {
    return this.read().layout;
  }

  get ignoresWhitespace(): boolean {
    return this.#ignored.ignoreWhitespace ?? false;
  }

  get text(): string {
    return this.block.text;
  }

  get properties(): Element | undefined {
    return this.paragraphs.at(-1)?.child("w:pPr");
  }

  /** The paragraph's tokens. The last one is its paragraph mark. */
  get tokens(): ComparedToken[] {
    this.#tokens ??= this.tokensAround({ start: 0, end: this.text.length });
    return this.#tokens;
  }

  /** The same, but outside a stretch that ends at spaces, all the words between two brackets are one token. */
  tokensAround(stretch: Span): ComparedToken[] {
    const tokens: ComparedToken[] = [];
    for (const chunk of this.read().chunks) {
      if (chunk.kind === "word") this.#addWords(chunk, stretch, tokens);
      else tokens.push(chunk);
    }
    const [end, to] = [this.text.length, this.atoms.length];
    const key = this.endsSection ? "\0section" : "\0mark";
    const kind = "paragraphMark";
    tokens.push({ paragraph: this, kind, key, start: end, end, from: to, to, link: "", container: undefined });
    return tokens;
  }

  #readContent(): Content {
    const [{ block }, reader] = [this, this.#reader];
    const { comparison } = reader;
    const atoms = acceptedAtoms(([] as Atom[]).concat(...this.paragraphs.map(atomsOf)));
    const layout = comparison.paragraph(this.properties, block) + (block.last.runsOn ? SEPARATOR_KEY : "");
    const offsets = [0];
    const formatRuns: FormatRun[] = [];
    const flows: [number, ComparedFlow[]][] = [];
    atoms.forEach((atom, at) => {
      const start = offsets[at] as number;
      offsets.push(start + atom.text.length);
      if (atom.kind === "note" || atom.kind === "object") flows.push([at, reader.flowsAt(atom)]);
      if (!atom.text) return;
      const key = comparison.run(atom.run.child("w:rPr"), block);
      const last = formatRuns.at(-1);
      if (last?.key === key) last.end += atom.text.length;
      else formatRuns.push({ start, end: start + atom.text.length, key, run: atom.run });
    });
    const chunks = this.#chunksOf(atoms, offsets);
    const wording = chunks.map(({ key, link }) => (link ? `\0${link}\0${key}\0` : key)).join("");
    return {
      atoms,
      offsets,
      formatRuns,
      layout,
      flows: flows.length > 0 ? new Map(flows) : NO_FLOWS,
      chunks,
      wording: this.ignoresWhitespace ? wording.trim() : wording,
    };
  }

  #chunksOf(atoms: readonly Atom[], offsets: readonly number[]): ComparedToken[] {
    const [{ block }, reader] = [this, this.#reader];
    const chunks: ComparedToken[] = [];
    const fields = block.paragraphs.some(({ hasReferences }) => hasReferences) ? fieldsIn(atoms) : [];
    const isShort = ({ from, to }: (typeof fields)[number]): boolean =>
      (offsets[to] as number) - (offsets[from] as number) <= SHORT_FIELD ||
      atoms.slice(from, to).every(({ kind }) => kind !== "text");
    const fieldEnds = new Map(fields.filter(isShort).map(({ from, to }) => [from, to + 1]));
    for (let from = 0, to = 1; from < atoms.length; from = to++) {
      const atom = atoms[from] as Atom;
      const container = indivisibleContainerOf(atom);
      if (container) while (container.contains(atoms[to]?.node)) to++;
      else if (atom.kind === "code") while (atoms[to]?.kind === "code") to++;
      else to = fieldEnds.get(from) ?? to;
      const isWords = !container && atom.kind === "text" && !atom.node.attribute("w:type");
      const link = atom.run.parent?.name === "w:p" ? "" : reader.linkAround(atom.run, block);
      const last = chunks.at(-1);
      const joined = isWords && last?.kind === "word" && last.link === link ? chunks.pop() : undefined;
      const start = offsets[joined?.from ?? from] as number;
      const end = offsets[to] as number;
      const key = isWords
        ? textKeyOf(block.text.slice(start, end), this.#ignored)
        : `\0${reader.keyOf(atoms.slice(from, to), container, block)}\0`;
      const kind = isWords ? "word" : "whole";
      chunks.push({ paragraph: this, kind, key, start, end, from: joined?.from ?? from, to, link, container });
    }
    return chunks;
  }

  #addWords(chunk: ComparedToken, stretch: Span, tokens: ComparedToken[]): void {
    const { offsets, text } = this;
    const { link } = chunk;
    let { start, from } = chunk;
    const add = (kind: ComparedToken["kind"], end: number, spelling = text.slice(start, end)): void => {
      if (end === start) return;
      while ((offsets[from + 1] as number) <= start) from++;
      let to = from + 1;
      while ((offsets[to] as number) < end) to++;
      const key = textKeyOf(spelling, this.#ignored);
      tokens.push({ paragraph: this, kind, key, start, end, from, to, link, container: undefined });
      start = end;
    };
    const addWhole = (end: number): void => {
      if (start < end)
        for (const piece of splitAtBrackets(text.slice(start, end))) add("word", start + piece.length, piece);
    };
    const first = Math.min(Math.max(stretch.start, chunk.start), chunk.end);
    const last = Math.max(Math.min(stretch.end, chunk.end), first);
    addWhole(first);
    for (const word of first < last ? tokensOf(text.slice(first, last)) : []) {
      add("space", first + word.start);
      add("word", first + word.end, word.text);
    }
    add("space", last);
    addWhole(chunk.end);
  }
}

/**
 * The atoms that stay when pending changes are accepted. A deleted field takes with it any code that was left unmarked.
 */
function acceptedAtoms(all: readonly Atom[]): Atom[] {
  const kept = all.filter(({ deletion, kind }) => !deletion && kind !== "anchor");
  if (!all.some(({ deletion, kind }) => deletion && kind === "begin")) return kept;
  const inFields = (atoms: readonly Atom[]): Set<Atom> =>
    new Set(fieldsIn(atoms).flatMap(({ from, to }) => atoms.slice(from, to)));
  const [inAny, inKept] = [inFields(all), inFields(kept)];
  return kept.filter((atom) => atom.kind !== "code" || inKept.has(atom) || !inAny.has(atom));
}

/** The outermost simple field, equation or run of ruby text around an atom. None of them can be marked in part. */
function indivisibleContainerOf({ run }: Atom): Element | undefined {
  let container: Element | undefined;
  for (let holder = isRun(run) ? run.parent : run; holder && holder.name !== "w:p"; holder = holder.parent)
    if (INDIVISIBLE_CONTAINERS.has(holder.name) || holder.name === "w:r") container = holder;
  return container;
}

export const textOfTokens = (tokens: readonly ComparedToken[]): string =>
  tokens
    .map(({ kind, paragraph, start, end }) => (kind === "paragraphMark" ? "\n" : paragraph.text.slice(start, end)))
    .join("");
