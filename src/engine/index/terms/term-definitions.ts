// Finds where terms are defined: in a list of definitions, within a sentence, or in a table.

import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { type Document, derived } from "../../model/document.js";
import type { Block, Table } from "../../model/records.js";
import { rememberedInText } from "../../model/remembered.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { phraseKeyOf } from "../../text/plain-words.js";
import { givesMeaning } from "../../text/term-words.js";
import { cellNamingsIn, headsTerms, type Naming, namingsIn } from "./namings.js";
import { boldNamesIn, unquotedEntriesIn } from "./unquoted-terms.js";

export interface Definition extends Naming {
  readonly block: Block;
}

const MEANING = new RegExp(
  inAnyLanguage(({ terms }) => terms.meaning),
  "iu",
);
/** A drafter who quotes this many names within sentences does not also define them by bold type alone. */
const MOST_QUOTED_BESIDE_BOLD = 4;

/** In the document's order. */
export const definitionsIn = derived("wording", (document): readonly Definition[] => {
  const worded = wordedDefinitionsIn(document);
  const quotesNames = worded.filter(({ kind }) => kind === DefinitionKind.INLINE).length > MOST_QUOTED_BESIDE_BOLD;
  const all = [
    ...worded,
    ...unquotedEntriesIn(document, worded),
    ...(quotesNames ? [] : document.blocks.flatMap((block) => boldNamesIn(document, block))),
  ].sort((a, b) => a.block.index - b.block.index || a.start - b.start);
  const defined = new Set(all.filter(({ isWeak, kind }) => !isWeak && kind !== DefinitionKind.POINTER).map(keyOf));
  return all.filter((each) => !each.isWeak || (!defined.has(keyOf(each)) && defined.add(keyOf(each))));
});

const keyOf = ({ term }: Naming): string => term.toLowerCase().split(" ").map(phraseKeyOf).join(" ");

export const isTermCell = ({ cell }: Block): boolean =>
  cell !== undefined && cell === cell.row.cells[0] && cell.row.cells.length > 1;

const namingsOf = rememberedInText(namingsIn);

function wordedDefinitionsIn(document: Document): Definition[] {
  const glossaries = glossariesOf(document);
  const definitions: Definition[] = [];
  for (const block of document.blocks) {
    const { text, cell } = block;
    const inCell = cell && isTermCell(block) ? cellNamingsIn(text, glossaries.has(cell.row.table)) : [];
    for (const naming of inCell.length > 0 ? inCell : namingsOf(block)) {
      // A row may say its term again where it gives the meaning.
      const repeats =
        cell && definitions.slice(-4).some((known) => known.term === naming.term && known.block.cell?.row === cell.row);
      if (!repeats) definitions.push({ ...naming, block });
    }
  }
  return definitions;
}

/** The tables whose heading says that they define terms, or most of whose rows start with a quoted one. */
function glossariesOf(document: Document): Set<Table> {
  const isGlossary = ({ rows }: Table): boolean => {
    const textAt = (row: number, column: number): string => {
      const anchor = rows[row]?.cells[column]?.anchor;
      return anchor ? (document.find(anchor) as Block).text.trimStart() : "";
    };
    if (headsTerms(textAt(0, 0)) && MEANING.test(textAt(0, 1))) return true;
    const defining = rows.filter(
      (_, row) => /^[“"„«「]/.test(textAt(row, 0)) || givesMeaning(textAt(row, 1).slice(0, 40)),
    );
    return defining.length > rows.length / 2;
  };
  return new Set(document.tables.filter(isGlossary));
}
