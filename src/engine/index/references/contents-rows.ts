// The entries of a contents list that is a table.
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { isBlank, isPageNumber, leadingLabelOf, type TypedLabel, withoutPageNumber } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import type { Span } from "../../text/patterns.js";
import type { Outline } from "../outline/outline.js";

/** A row that holds one entry, with a number, a title and perhaps a page. */
export interface ContentsRow {
  /** All of the row's. */
  readonly blocks: readonly Block[];
  /** Its offsets are in the texts of the filled cells, with a tab between them. */
  readonly label: TypedLabel;
  readonly title: string;
  /** The texts that the label and the title were read from. */
  readonly text: string;
  /** Where the number stands. */
  readonly number: Span & { readonly block: Block };
}

export function contentsRowsOf(document: Document, { contents, contentsLists }: Outline): ContentsRow[] {
  const listing = [...contentsLists].flatMap((index) => (contents.has(index) ? [] : (document.blocks[index] as Block)));
  const rows = grouped(listing, ({ cell }) => cell?.row.id ?? "");
  return [...rows.values()].flatMap((blocks) => entryIn(blocks) ?? []);
}

function entryIn(blocks: readonly Block[]): ContentsRow | undefined {
  const filled = blocks.filter(({ text }) => !isBlank(text));
  if (new Set(filled.map(({ cell }) => cell)).size < filled.length) return undefined;
  const text = filled.map((block) => block.text).join("\t");
  const label = leadingLabelOf(text);
  if (!label?.number || isPageNumber(text)) return undefined;
  const title = withoutPageNumber(text).slice(label.textStart);
  let start = label.start;
  for (const block of filled) {
    const end = start + label.number.length;
    if (end <= block.text.length)
      return start < 0 ? undefined : { blocks, label, title, text, number: { block, start, end } };
    start -= block.text.length + 1;
  }
  return undefined;
}
