import type { MessageInitShape } from "@bufbuild/protobuf";
import { Position } from "../../../../gen/morph/v1/addresses_pb.js";
import { DefinitionKind, type TermPlaceSchema } from "../../../../gen/morph/v1/terms_pb.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { compareTerms } from "../../text/term-order.js";
import { type Address, hasAddress } from "../locate/nodes.js";
import { scopeTest } from "../locate/scope.js";
import { clauseOf, extentOf } from "../outline/clauses.js";
import { outlineOf } from "../outline/outline.js";
import { type Definition, definitionsIn } from "./term-definitions.js";

/** Fewer entries than this are a clause's own aside, and no list that a caller could mean. */
const FEWEST_ENTRIES = 3;
const SHOWN_LISTS = 5;

/** Where a new term belongs in the longest list of definitions that lies at an address, or in the whole file. */
export function newTermPlace(
  document: Document,
  term: string,
  within: Address = {},
): { place?: MessageInitShape<typeof TermPlaceSchema>; warnings: string[] } {
  const isInScope = scopeTest(document, within);
  const lists = listsIn(document);
  const list = lists.map((each) => each.filter(({ block }) => isInScope(block))).sort(longestFirst)[0] ?? [];
  const others = lists
    .filter((each) => each.length >= FEWEST_ENTRIES && !each.includes(list[0] as Definition))
    .flatMap(([first]) => clauseHolding(document, (first as Definition).block) ?? []);
  const named = [...new Set(others)].slice(0, SHOWN_LISTS).join("; ");
  const elsewhere = named
    ? [`Other lists of definitions are in: ${named}. Send one as clause to add the term there.`]
    : [];
  if (list.length === 0) {
    const where = hasAddress(within) ? "That clause" : "This file";
    return { warnings: [`${where} has no list of definitions to add a term to.`, ...elsewhere] };
  }
  return { place: placeIn(document, list, term), warnings: hasAddress(within) ? [] : elsewhere };
}

const longestFirst = (a: readonly Definition[], b: readonly Definition[]): number => b.length - a.length;

/** The clause that an entry's list lies in. */
function clauseHolding(document: Document, block: Block): string | undefined {
  const outline = outlineOf(document);
  const parent = outline.startingAt(block.index)?.parent;
  return parent ? outline.labelOf(parent) : clauseOf(document, block);
}

function listsIn(document: Document): Definition[][] {
  const outline = outlineOf(document);
  const listOf = ({ block, kind }: Definition): string =>
    kind === DefinitionKind.TABLE
      ? (block.cell?.row.table.id as string)
      : `${(outline.startingAt(block.index)?.parent ?? outline.ownerOf(block.index))?.index}`;
  const entries = definitionsIn(document).filter(({ isEntry }) => isEntry);
  return [...grouped(entries, listOf).values()].sort(longestFirst);
}

function placeIn(
  document: Document,
  list: readonly Definition[],
  term: string,
): MessageInitShape<typeof TermPlaceSchema> {
  // Lists are seldom in perfect order, so take the place with the fewest entries on the wrong side.
  let [at, best, score] = [0, 0, 0];
  list.forEach((entry, index) => {
    score += compareTerms(entry.term, term) <= 0 ? 1 : -1;
    if (score > best) [at, best] = [index + 1, score];
  });
  const [previous, next] = [list[at - 1], list[at]];
  const { block, kind } = (next ?? previous) as Definition;
  const row = kind === DefinitionKind.TABLE ? block.cell?.row : undefined;
  return {
    anchorId: row?.id ?? (next ? block : (extentOf(document, block).at(-1) as Block)).id,
    position: next ? Position.BEFORE : Position.AFTER,
    likeBlockId: block.id,
    isRow: row !== undefined,
    previousTerm: previous?.term,
    nextTerm: next?.term,
  };
}
