import { Position, type TypedNumbers } from "../../../../gen/morph/v1/addresses_pb.js";
import { ListKind } from "../../../../gen/morph/v1/block_edits_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { element } from "../../../ooxml/element.js";
import { type BlockPlace, insertBlocks } from "../../edit/steps/insert-blocks.js";
import { defineList, setNumbering } from "../../edit/steps/lists.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import { contentOf, type NewContent, plainOf, typedParagraphsOf } from "../../edit/steps/new-text.js";
import {
  blockLike,
  itemTemplateOf,
  nearestBlock,
  type ParagraphTemplate,
  plainTemplate,
  templateOf,
} from "../../edit/steps/paragraph-templates.js";
import { type Anchored, afterExtent, insertionPlaceOf } from "../../edit/steps/placement.js";
import { showsNumber, unnumberedTemplateOf } from "../../edit/steps/unnumbered-template.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { extentOf } from "../../index/outline/clauses.js";
import { namingsIn } from "../../index/terms/namings.js";
import type { Document } from "../../model/document.js";
import { readOwnProperties } from "../../model/indexer.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { citedNumberOf, headingLevelOf } from "../../model/traits.js";
import { clauseNumbersOf } from "../../text/clause-numbers.js";
import type { ListLevel } from "../../wml/numbering/counter.js";
import { setProperty, valued } from "../../wml/properties.js";
import { insertTypedClauses } from "../contract/typed-edits.js";

export interface Insertion extends Anchored, NewContent {
  readonly likeBlockId?: string;
  readonly typedNumbers?: TypedNumbers;
}

/** In paragraphs. */
const LONGEST_DEFINITION = 12;

export function insertParagraphs(
  tx: Transaction,
  request: Insertion & { asListItem?: boolean; atKind?: Position },
): void {
  const insertion = { ...request, position: request.atKind || request.position };
  if (request.asListItem) {
    insertListItems(tx, insertion);
    return;
  }
  const { document } = tx;
  const { place, anchor } = insertionPlaceOf(tx, insertion);
  if (request.typedNumbers && insertTypedClauses(tx, request, anchor, place)) return;
  const isCandidate = (block: Block): boolean =>
    block.flow === place.beside.flow && (block.text !== "" || block === anchor);
  const step = place.side === "after" ? 1 : -1;
  // A cell or a form may have no text but short bold lines.
  const prose = (): Block | undefined =>
    nearestBlock(document, anchor, step, (block) => isCandidate(block) && !titleKindOf(document, block)) ??
    nearestBlock(document, anchor, step, (block) => isCandidate(block) && titleKindOf(document, block) !== "styled");
  const named = blockLike(document, request.likeBlockId);
  const isSibling = request.clause && !request.blockId && !titleKindOf(document, anchor);
  const definition = named ? undefined : definitionBeside(document, anchor, request);
  const template =
    named || definition
      ? templateOf(tx, named ?? definition, named !== undefined)
      : unnumberedTemplateOf(tx, isSibling ? anchor : prose());
  insert(tx, insertion, place, anchor, template);
}

/** For a new definition, the one at the anchor, or the one whose sub-paragraphs the anchor is among. */
function definitionBeside(document: Document, anchor: Block, request: Insertion): Block | undefined {
  const isDefinition = (text: string): boolean => namingsIn(text.slice(0, 400)).some(({ isEntry }) => isEntry);
  if (!isDefinition(plainOf(contentOf(request)))) return undefined;
  const above = document.blocks.slice(Math.max(0, anchor.index - LONGEST_DEFINITION), anchor.index + 2);
  const entries = above.filter((block) => block.flow === anchor.flow && isDefinition(block.text));
  const entry = entries.findLast(({ index }) => index <= anchor.index);
  const isAtHand = entry && (!showsNumber(document, entry) || extentOf(document, entry).includes(anchor));
  return isAtHand ? entry : entries.find(({ index }) => index > anchor.index);
}

export function insertHeading(tx: Transaction, request: Insertion & { level?: number | undefined }): void {
  const { document } = tx;
  const { place, anchor } = insertionPlaceOf(tx, request);
  const level = request.level ?? 1;
  if (insertTypedClauses(tx, { ...request, headingLevel: level }, anchor, place)) return;
  const model =
    blockLike(document, request.likeBlockId) ??
    nearestBlock(document, anchor, -1, (block) => block.text !== "" && headingLevelOf(document, block) === level);
  const style = model ? undefined : document.styles.headingStyle(level)?.id;
  const template =
    model || style
      ? templateOf(tx, model, Boolean(request.likeBlockId))
      : { ...plainTemplate(), run: element("w:rPr", {}, [valued("w:b"), valued("w:bCs")]) };
  if (style) setProperty(template.paragraph, valued("w:pStyle", style));
  else if (!model || !headingLevelOf(document, model)) {
    for (const property of [valued("w:keepNext"), valued("w:outlineLvl", level - 1)])
      setProperty(template.paragraph, property);
  }
  insert(tx, request, place, anchor, template);
}

export function insertListItems(
  tx: Transaction,
  request: Insertion & { listLevel?: number | undefined; newList?: ListKind },
): void {
  const { document } = tx;
  const { place, anchor } = insertionPlaceOf(tx, request);
  if (!request.newList && insertTypedClauses(tx, request, anchor, place)) return;
  const named = blockLike(document, request.likeBlockId) ?? anchor;
  const joined = request.newList ? undefined : document.numbering.levelOf(named.head);
  const byField = joined || request.newList ? undefined : citedNumberOf(document, named);
  if (byField && (request.listLevel ?? byField.level) === byField.level) {
    insert(tx, request, place, anchor, templateOf(tx, named));
    return;
  }
  if (!joined) {
    const template = templateOf(
      tx,
      nearestBlock(
        document,
        named,
        1,
        (block) => block.flow === named.flow && !headingLevelOf(document, block) && !titleKindOf(document, block),
      ),
    );
    setNumbering(template.paragraph, defineList(tx, request.newList === ListKind.BULLET), request.listLevel ?? 0);
    if (!request.newList) tx.warn(`Block ${named.id} is in no list, so a new numbered list was started.`);
    refuseTypedNumbers(request);
    insertAt(tx, request, place, template);
    return;
  }
  insert(
    tx,
    request,
    place,
    anchor,
    itemTemplateOf(tx, named, request.listLevel ?? joined.level, Boolean(request.likeBlockId)),
  );
}

function insert(
  tx: Transaction,
  request: Insertion,
  place: BlockPlace,
  anchor: Block,
  template: ParagraphTemplate,
): void {
  const { document } = tx;
  const item = document.numbering.levelOf(readOwnProperties(template.paragraph));
  const isAfterAnchor = place.beside === anchor && place.side === "after" && request.position !== Position.DOCUMENT_END;
  const sibling = item && isAfterAnchor ? siblingAround(document, anchor, item) : undefined;
  if (template.numberField || (item && !item.isBullet && item.definition.template !== ""))
    refuseTypedNumbers(request, citedNumberOf(document, sibling ?? anchor)?.label, place.side === "before");
  insertAt(tx, request, sibling ? afterExtent(document, sibling) : place, template);
}

/**
 * The anchor or, for a higher level, the clause that it belongs to. A new item inside that would take over its
 * sub-clauses.
 */
function siblingAround(document: Document, anchor: Block, item: ListLevel): Block | undefined {
  const levelOf = (block: Block): number => {
    const other = block.flow === anchor.flow ? document.numbering.levelOf(block.head) : undefined;
    return other?.numId === item.numId ? other.level : Number.NaN;
  };
  if (!(item.level <= levelOf(anchor))) return undefined;
  const clause = document.blocks.findLast((block) => block.index <= anchor.index && levelOf(block) <= item.level);
  return clause && levelOf(clause) === item.level && extentOf(document, clause).includes(anchor) ? clause : anchor;
}

function insertAt(tx: Transaction, request: Insertion, place: BlockPlace, template: ParagraphTemplate): void {
  const text = contentOf(request);
  tx.asOneChange(() => insertBlocks(tx, place, newParagraphs(tx, text, template)));
}

function refuseTypedNumbers(request: Insertion, neighbour?: string, isBefore = false): void {
  const typed = clauseNumbersOf(typedParagraphsOf(request), neighbour, isBefore).find(Boolean);
  if (typed) {
    throw new MorphError(
      "VALIDATION",
      `The text begins with the number "${typed}", but Word numbers this paragraph itself.`,
      {
        detail: { field: "content" },
        nextAction:
          "Send the text without its number. For a sub-clause, call /document/list/insert with listLevel." +
          (/^[A-Z]\.$/.test(typed) ? " If it is an initial, put a no-break space (U+00A0) after it." : ""),
      },
    );
  }
}
