// What the fields of a paragraph cover, and how they pair with those of others.

import type { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../ooxml/element.js";
import { type Atom, type AtomKind, atomKindOf, isShownIn, VIEWS } from "./atoms.js";
import { needsPlaceholder } from "./field-display.js";
import { codeOf, type Field, FieldScanner, fieldsIn, isFieldPart, type Scanned } from "./field-scanner.js";

/** Of nested fields, outermost first, the innermost whose result Word computes. */
export const computedFieldIn = (fields: readonly Field[]): Field | undefined =>
  fields.findLast((field) => field.isComputed);

/** Of nested fields, outermost first, the address of the innermost link. A link to a bookmark has none. */
export const linkAddressIn = (fields: readonly Field[]): string | undefined =>
  fields.findLast((field) => field.isLink && field.instruction.target !== undefined)?.instruction.target;

/** The code of each outermost field that needs a placeholder, as it has nothing to show, by its `end` atom. */
export function emptyFieldsIn(atoms: readonly Atom[]): Map<Atom, string> {
  const empty = new Map<Atom, string>();
  let outerBegin = atoms.length;
  for (const { field, from, to } of fieldsIn(atoms).reverse()) {
    if (from > outerBegin) continue;
    outerBegin = from;
    const inside = atoms.slice(from, to);
    if (inside.some(({ kind, text }) => text || kind === "object" || kind === "note")) continue;
    const hasResult = inside.some(({ kind }) => kind === "separate");
    if (needsPlaceholder(field.code, hasResult)) empty.set(atoms[to] as Atom, field.code);
  }
  return empty;
}

export interface FieldRange {
  readonly field: Field;
  /** Offsets in the atoms' text. The start is `-Infinity` if the field began earlier, and the end `Infinity` if it goes on. */
  readonly start: number;
  end: number;
}

/** The text that each complex or simple field covers among these atoms, in the order of their starts. */
export function fieldRangesIn(
  atoms: readonly (Scanned & Pick<Atom, "text">)[],
  open: readonly Field[] = [],
): FieldRange[] {
  const scanner = new FieldScanner(open);
  const ranges = new Map<Field, FieldRange>(open.map((field) => [field, { field, start: -Infinity, end: Infinity }]));
  let offset = 0;
  for (const atom of atoms) {
    const isPart = isFieldPart(atom);
    const field = isPart ? scanner.scan(atom.kind, codeOf(atom)) : atom.text && scanner.simpleFieldAround(atom);
    if (field && !ranges.has(field)) ranges.set(field, { field, start: offset, end: Infinity });
    offset += atom.text.length;
    if (field && (!isPart || atom.kind === "end")) (ranges.get(field) as FieldRange).end = offset;
  }
  return [...ranges.values()];
}

const PART_NAMES = new Set(["w:fldChar", "w:instrText", "w:delInstrText"]);

export interface FieldElements {
  /** The fields that begin and end, each with its field characters and code. */
  readonly fields: ReadonlyMap<Field, readonly Element[]>;
  /** Whether every part belongs to one of those. */
  readonly isBalanced: boolean;
}

/** The complex fields below these elements, deleted ones and those in text boxes included. */
export function fieldElementsIn(holders: readonly Element[]): FieldElements {
  const scanner = new FieldScanner();
  const parts = new Map<Field | undefined, Element[]>();
  for (const node of new Set(holders.flatMap((holder) => holder.descendants(({ name }) => PART_NAMES.has(name))))) {
    const kind = atomKindOf(node);
    const field = scanner.scan(kind, codeOf({ kind, node }));
    if (!parts.get(field)?.push(node)) parts.set(field, [node]);
  }
  const fields = new Map([...parts].filter((entry): entry is [Field, Element[]] => entry[0]?.isClosed === true));
  return { fields, isBalanced: fields.size === parts.size };
}

/** A part of a complex field, without its XML. */
export interface FieldPart {
  readonly kind: AtomKind;
  readonly code: string;
  readonly insertion: boolean;
  readonly deletion: boolean;
}

/** The parts of a paragraph's fields if, in any view, one of them begins or ends in another paragraph. */
export function unpairedFieldParts(atoms: readonly Atom[]): FieldPart[] | undefined {
  const isPaired = (mode: ReviewMode): boolean => {
    let depth = 0;
    for (const atom of atoms) {
      if (atom.kind === "begin" && isShownIn(mode, atom)) depth++;
      else if (atom.kind === "end" && isShownIn(mode, atom) && --depth < 0) return false;
    }
    return depth === 0;
  };
  if (VIEWS.every(isPaired)) return undefined;
  return atoms.filter(isFieldPart).map((part) => ({
    kind: part.kind,
    code: codeOf(part),
    insertion: part.insertion !== undefined,
    deletion: part.deletion !== undefined,
  }));
}
