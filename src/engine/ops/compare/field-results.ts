import { unescape as percentDecode } from "node:querystring";
import type { Atom } from "../../wml/atoms.js";
import { type Field, FieldScanner, isFieldPart, linkAddressIn } from "../../wml/fields.js";

/** The types of field whose results a program may work out afresh as it saves. */
const UPDATED_ON_SAVE =
  /^((PAGE|NOTE|STYLE)?REF|(NUM|SECTION)?PAGES?|(SAVE|PRINT|CREATE)?DATE|TIME|TOC|INDEX|SEQ|LISTNUM|FILENAME|DOCPROPERTY)$/;

/** Stands in a token's `link` for the result of such a field. */
export const COMPUTED_RESULT = "\0computed";

/**
 * A block's atoms without the parts of fields, each with the address that it links to or with `COMPUTED_RESULT`.
 * `open` are the fields that the block starts in.
 */
export function shownAtoms(
  atoms: readonly Atom[],
  open: readonly Field[],
  linkOf: (atom: Atom) => string,
): Map<Atom, string> {
  const scanner = new FieldScanner(open);
  const shown = new Map<Atom, string>();
  for (const atom of atoms) {
    const fields = scanner.fieldsAround(atom);
    if (isFieldPart(atom) && !atom.text) continue;
    const address = linkAddressIn(fields) ?? linkOf(atom);
    const isComputed = fields.some(({ instruction }) => UPDATED_ON_SAVE.test(instruction.type));
    shown.set(atom, isComputed ? COMPUTED_RESULT : percentDecode(address.trim()).replace(/\/?(#.*)?$/, ""));
  }
  return shown;
}
