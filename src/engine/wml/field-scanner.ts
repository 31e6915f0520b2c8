// Fields (ECMA-376 17.16). A complex field is a `begin`, its code, a `separate`, its result and an `end`, and may run
// over several paragraphs. A simple field is one `w:fldSimple` around its result.

import type { Element } from "../../ooxml/element.js";
import type { Atom, AtomKind } from "./atoms.js";
import type { OpenField } from "./field-stack.js";
import { FieldStack } from "./field-stack.js";
import { type Instruction, parseInstruction } from "./instruction.js";

export class Field {
  /** Whether its end has been scanned. A simple field is always closed. */
  isClosed = false;
  #code: string;
  #instruction: Instruction | undefined;

  constructor(code = "") {
    this.#code = code;
  }

  get code(): string {
    return this.#code;
  }

  appendCode(code: string): void {
    this.#code += code;
    this.#instruction = undefined;
  }

  get instruction(): Instruction {
    this.#instruction ??= parseInstruction(this.#code);
    return this.#instruction;
  }

  get isLink(): boolean {
    return this.instruction.type === "HYPERLINK";
  }

  /** Whether Word overwrites its result on an update. It leaves the text of a link or a form field as it was typed. */
  get isComputed(): boolean {
    return !this.isLink && this.instruction.type !== "FORMTEXT";
  }
}

export const simpleFieldOf = (element: Element): Field =>
  Object.assign(new Field(element.attribute("w:instr")), { isClosed: true });

/** What the scanner needs of an atom. */
export type Scanned = Pick<Atom, "kind" | "node">;

export const isFieldPart = ({ kind }: Pick<Atom, "kind">): boolean =>
  kind === "begin" || kind === "code" || kind === "separate" || kind === "end";

export const codeOf = ({ kind, node }: Scanned): string => (kind === "code" ? node.text : "");

/** Collects the codes of fields from their parts, which it is given in document order. */
export class FieldScanner {
  readonly #stack: FieldStack<OpenField & { readonly field: Field }>;
  readonly #simple = new Map<Element, Field>();

  /** `open` are the fields that began before the first part, outermost first. */
  constructor(open: readonly Field[] = []) {
    this.#stack = new FieldStack(open.map((field) => ({ field, isInCode: false })));
  }

  /** The complex fields that have begun and not ended, outermost first. */
  get open(): Field[] {
    return this.#stack.open.map(({ field }) => field);
  }

  /** How many are open. */
  get depth(): number {
    return this.#stack.depth;
  }

  /** Takes the next part of a complex field, and returns that field. A part outside any field gives nothing. */
  scan(kind: AtomKind, code = ""): Field | undefined {
    if (kind === "begin") return this.#stack.begin({ field: new Field(), isInCode: true }).field;
    const field = this.#stack.take(kind)?.field;
    // A field that the scanner started with may be closed already, and then has all its code.
    if (field && kind === "code" && !field.isClosed) field.appendCode(code);
    if (field && kind === "end") field.isClosed = true;
    return field;
  }

  /** Takes the next atom of any kind, and returns the complex and simple fields around it, outermost first. */
  fieldsAround(atom: Scanned): Field[] {
    if (isFieldPart(atom)) this.scan(atom.kind, codeOf(atom));
    const simple = this.simpleFieldAround(atom);
    return simple ? [...this.open, simple] : this.open;
  }

  /** The same object for every atom of one `w:fldSimple`. */
  simpleFieldAround({ node }: Scanned): Field | undefined {
    const element = node.ancestor("w:fldSimple");
    if (element && !this.#simple.has(element)) this.#simple.set(element, simpleFieldOf(element));
    return element && this.#simple.get(element);
  }
}

/** A complex field, with the indexes of its begin, its separator if it has one, and its end. */
export interface PairedField {
  readonly field: Field;
  readonly from: number;
  readonly separate: number | undefined;
  readonly to: number;
  /** How many fields are open around it. */
  readonly depth: number;
}

/** The complex fields that both begin and end among those of these atoms that count. Inner ones come first. */
export function fieldsIn<T extends Scanned>(atoms: readonly T[], counts?: (atom: T) => boolean): PairedField[] {
  const scanner = new FieldScanner();
  const begins = new Map<Field, number>();
  const separates = new Map<Field, number>();
  const found: PairedField[] = [];
  for (const [at, atom] of atoms.entries()) {
    const field = isFieldPart(atom) && (!counts || counts(atom)) && scanner.scan(atom.kind, codeOf(atom));
    if (!field) continue;
    if (atom.kind === "begin") begins.set(field, at);
    if (atom.kind === "separate" && !separates.has(field)) separates.set(field, at);
    if (atom.kind === "end")
      found.push({
        field,
        from: begins.get(field) as number,
        separate: separates.get(field),
        to: at,
        depth: scanner.depth,
      });
  }
  return found;
}
