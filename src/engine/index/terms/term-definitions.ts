// Finds where terms are defined: in a list of definitions, in brackets within a sentence, or in a table.
import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import type { Document } from "../../model/document.js";
import type { Block, Table } from "../../model/records.js";
import { opensSentence, typedLabelOf } from "../../text/cues.js";

/** A term where it is defined. The span is that of the term, without its quotes. */
export interface Naming {
  readonly term: string;
  readonly start: number;
  readonly end: number;
  readonly kind: DefinitionKind;
  /** Whether it opens its paragraph or row, as an entry of a list of definitions does. */
  readonly isEntry: boolean;
}

export interface Definition extends Naming {
  readonly block: Block;
}

const QUOTED =
  /(?:[“"„]|(?<![\p{L}\d])[‘'](?=\p{Lu}))\s?([\p{L}\d$£€[](?:[^“”"„‘’'\n\t]|[’'](?=\p{L})|(?<=s)[’'](?= \p{Lu})){0,79}?)[,.:]?\s?(?:[”"“]|[’'](?!\p{L}))/gu;
const OTHER_NAMES = String.raw`(?:,?\s*(?:or|and|and/or|,)?\s*(?:the\s|an?\s)?[“"‘][^“”"]{1,80}[”"’])*`;
const VERB = String.raw`(?:(?:shall|will|each)\s)?(?:means?|ha(?:s|ve) the (?:same |respective )?meanings?|refers? to|(?:is|are) defined)\b`;
const MEANS = new RegExp(
  String.raw`^${OTHER_NAMES}[\s:,–—-]*(?:\([^()]{0,80}\),?\s|(?:of|for|in|with|when|as)\s[^.;:“”"]{0,80}?\s)?${VERB}`,
);
const POINTS = /^[^.;]{0,60}?(?:ha(?:s|ve) the (?:same |respective )?meanings?|(?:is|are|as) (?:defined|set out) in)\b/;
const INTRODUCED =
  /(?:\(\s?|\([^()]{0,200}?(?:\b(?:the|an?|this|these|as|its|each|collectively|together|individually|hereinafter|called)|,),?\s|\b(?:referred to (?:herein |in this \w+ )?|known )as\s(?:the\s|an?\s)?)$/i;
const AN_EXAMPLE = /\b(?:e\.g|i\.e|such as|for example|including|definition of|meaning of|term|words?)\b[^()]{0,20}$/i;
const ENDS_NAMING = /^\s?(?:[),;.]|and\b|or\b|\()/;
const UNQUOTED = new RegExp(
  String.raw`^(\p{Lu}[\p{L}\d’'&/-]*(?: (?:(?:of|and|in|to) )?[\p{Lu}\d][\p{L}\d’'&/-]*){0,6})[:\s–—-]+(?=${VERB})`,
  "u",
);
const NOT_A_TERM = /^(?:This|That|It|Which|Such|These|The|Any|No|Section|Clause|Paragraph|Schedule)\b/;
const HEADS_TERMS = /^\s*(?:defined )?(?:terms?|definitions?|expressions?|words?)\s*$/i;

const tidy = (term: string): string =>
  term
    .replace(/\s+/g, " ")
    .replace(/^the (?=\p{Lu})/u, "")
    .trim();

/** The terms that a paragraph defines by its wording. */
export function namingsIn(text: string): Naming[] {
  const body = typedLabelOf(text)?.textStart ?? text.search(/[^\s[]/);
  const namings: Naming[] = [];
  const [, bare] = (text.includes("mean") && UNQUOTED.exec(text.slice(body, body + 160))) || [];
  if (bare && !NOT_A_TERM.test(bare)) {
    namings.push({
      term: tidy(bare),
      start: body,
      end: body + bare.length,
      kind: kindOf(text, body + bare.length),
      isEntry: true,
    });
  }
  for (const { 0: quoted, 1: term = "", index } of text.matchAll(QUOTED)) {
    const after = text.slice(index + quoted.length, index + quoted.length + 240);
    const before = text.slice(Math.max(0, index - 220), index);
    const isName = /^[\p{Lu}\d]/u.test(tidy(term)) && term.split(" ").length <= 8;
    const isEntry = /^(?:(?:the|an?)\s)?$/i.test(index < body + 5 ? text.slice(body, index) : "x");
    const start = index + quoted.indexOf(term);
    const naming = { term: tidy(term), start, end: start + term.length, isEntry };
    if (
      (MEANS.test(after) && (isName || isEntry || !POINTS.test(after))) ||
      (isEntry && isName && /^[\s:–—-]*(?:\p{Ll}|$)/u.test(after) && index + quoted.length < text.length)
    ) {
      namings.push({ ...naming, kind: kindOf(text, index + quoted.length) });
    } else if (isName && ENDS_NAMING.test(after) && INTRODUCED.test(before) && !AN_EXAMPLE.test(before)) {
      namings.push({ ...naming, kind: DefinitionKind.INLINE });
    }
  }
  return namings;
}

function kindOf(text: string, end: number): DefinitionKind {
  return POINTS.test(text.slice(end, end + 120)) ? DefinitionKind.POINTER : DefinitionKind.PARAGRAPH;
}

/** The terms of a cell that holds nothing else. Without quotes they count only where `mayBeBare`. */
export function cellNamingsIn(text: string, mayBeBare: boolean): Naming[] {
  const named = (term: string, start: number): Naming => ({
    term: tidy(term),
    start,
    end: start + term.length,
    kind: DefinitionKind.TABLE,
    isEntry: true,
  });
  const quoted = [...text.matchAll(QUOTED)];
  if (quoted.length > 0) {
    const isAlone = /^(?:[\s,:;()/]|or|and)*$/.test(text.replace(QUOTED, ""));
    return isAlone ? quoted.map(({ 0: whole, 1: term = "", index }) => named(term, index + whole.indexOf(term))) : [];
  }
  const [, bare] = (mayBeBare && /^[\s“"]*(\p{Lu}[^“”"\n.;]{1,60}?)[\s:”"]*$/u.exec(text)) || [];
  return bare && !HEADS_TERMS.test(bare) && !opensSentence(bare) ? [named(bare, text.indexOf(bare))] : [];
}

const isTermCell = ({ cell }: Block): boolean =>
  cell !== undefined && cell === cell.row.cells[0] && cell.row.cells.length > 1;

export function definitionsIn(document: Document): Definition[] {
  const glossaries = glossariesOf(document);
  const definitions: Definition[] = [];
  for (const block of document.blocks) {
    const { text, cell } = block;
    const inCell = cell && isTermCell(block) ? cellNamingsIn(text, glossaries.has(cell.row.table)) : [];
    for (const naming of inCell.length > 0 ? inCell : namingsIn(text)) {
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
      return anchor ? (document.find(anchor) as Block).text : "";
    };
    if (HEADS_TERMS.test(textAt(0, 0)) && /meaning|definition/i.test(textAt(0, 1))) return true;
    const defining = rows.filter(
      (_, row) => /^\s*[“"]/.test(textAt(row, 0)) || /^\s*(?:means|has the meaning)\b/.test(textAt(row, 1)),
    );
    return defining.length > rows.length / 2;
  };
  return new Set(document.tables.filter(isGlossary));
}
