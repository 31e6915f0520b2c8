import type { Document } from "../../model/document.js";
import { fieldsOpenAt } from "../../model/open-fields.js";
import type { Block } from "../../model/records.js";
import { type Field, FieldScanner } from "../../wml/field-scanner.js";
import { computedFieldIn } from "../../wml/fields.js";

export interface FieldResult {
  text: string;
  readonly instruction: string;
  readonly range: { readonly start: number; end: number };
}

/** The parts of a block's text that Word computes, those of a table of contents that began earlier included. */
export function fieldResultsOf(document: Document, block: Block): FieldResult[] {
  const scanner = new FieldScanner(fieldsOpenAt(document, block.first));
  const results: FieldResult[] = [];
  let previous: Field | undefined;
  let offset = 0;
  for (const atom of document.atomsOf(block)) {
    const field = atom.deletion ? undefined : computedFieldIn(scanner.fieldsAround(atom));
    if (atom.deletion || atom.text === "") continue;
    if (field && field !== previous) {
      results.push({ text: "", instruction: field.code.trim(), range: { start: offset, end: offset } });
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
