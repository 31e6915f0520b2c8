import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import type { Atom } from "../../wml/atoms.js";
import { atomsOf } from "../../wml/atoms.js";

export interface Field {
  instruction: string;
}

/** Word leaves the text of these as it was typed. */
const TYPED = /^\s*(HYPERLINK|FORMTEXT)\b/i;

/** Word nests fields no deeper. */
const DEEPEST = 20;

/** Follows the complex fields that begin and end in a sequence of atoms. */
export class FieldStack {
  readonly #open: Field[] = [];
  readonly #simple = new Map<unknown, Field>();

  pass(kind: Atom["kind"], code: string): void {
    const innermost = this.#open.at(-1);
    if (kind === "begin") this.#open.push({ instruction: "" });
    else if (kind === "end") this.#open.pop();
    else if (innermost) innermost.instruction += code;
  }

  /** The fields that the next atom lies in, the outermost first. */
  around(atom: Atom): readonly Field[] {
    if (isFieldPart(atom)) this.pass(atom.kind, codeOf(atom));
    const element = atom.run.ancestor("w:fldSimple");
    const open = this.#open.slice(-DEEPEST);
    if (!element) return open;
    const field = this.#simple.get(element) ?? { instruction: element.attribute("w:instr") ?? "" };
    this.#simple.set(element, field);
    return [...open, field];
  }
}

const isFieldPart = ({ kind }: Atom): boolean => kind === "begin" || kind === "code" || kind === "end";
const codeOf = (atom: Atom): string => (atom.kind === "code" ? atom.node.text : "");

/** The innermost of these fields whose result Word computes. */
export function computing(fields: readonly Field[]): Field | undefined {
  return fields.findLast(({ instruction }) => !TYPED.test(instruction));
}

/** The parts of a paragraph's fields, if any of them begins or ends in another paragraph. */
const looseFieldParts = remembered((document, paragraph) => {
  const parts = atomsOf(document.elementOf(paragraph)).filter((atom) => !atom.deletion && isFieldPart(atom));
  const depth = parts.reduce((sum, { kind }) => sum + Number(kind === "begin") - Number(kind === "end"), 0);
  const isLoose = depth !== 0 || parts[0]?.kind === "end";
  return isLoose ? parts.map((atom) => [atom.kind, codeOf(atom)] as const) : undefined;
});

export interface FieldResult {
  text: string;
  readonly instruction: string;
  readonly range: { readonly start: number; end: number };
}

/** The parts of a block's text that Word computes, those of a table of contents that began earlier included. */
export function fieldResultsOf(document: Document, block: Block): FieldResult[] {
  const stack = new FieldStack();
  for (const earlier of document.allBlocks.slice(0, block.order)) {
    for (const paragraph of earlier.flow === block.flow ? earlier.paragraphs : []) {
      const parts = paragraph.hasReferences ? looseFieldParts(document, paragraph) : undefined;
      for (const [kind, code] of parts ?? []) stack.pass(kind, code);
    }
  }
  const results: FieldResult[] = [];
  let previous: Field | undefined;
  let offset = 0;
  for (const atom of block.paragraphs.flatMap((paragraph) => atomsOf(document.elementOf(paragraph)))) {
    const field = atom.deletion ? undefined : computing(stack.around(atom));
    if (atom.deletion || atom.text === "") continue;
    if (field && field !== previous) {
      results.push({ text: "", instruction: field.instruction.trim(), range: { start: offset, end: offset } });
    }
    offset += atom.text.length;
    const result = field && results.at(-1);
    if (result) {
      result.text += atom.text;
      result.range.end = offset;
    }
    previous = field;
  }
  return results;
}
