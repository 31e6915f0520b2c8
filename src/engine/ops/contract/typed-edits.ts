// What inserting, moving and striking do for clauses whose numbers are typed.

import { TypedNumbers } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { type BlockPlace, insertBlocks } from "../../edit/steps/insert-blocks.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import { contentOf, type NewContent, splitAtBreaks, typedParagraphsOf } from "../../edit/steps/new-text.js";
import { templateOf } from "../../edit/steps/paragraph-templates.js";
import { afterExtent } from "../../edit/steps/placement.js";
import { runOf } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import { cellOf } from "../../index/outline/outline-paragraphs.js";
import type { Block } from "../../model/records.js";
import { itemNumberOf } from "../../model/traits.js";
import { clauseNumbersOf } from "../../text/clause-numbers.js";
import { plainCopy } from "../../wml/properties.js";
import { paraIdOf } from "../../wml/vocabulary.js";
import { promiseAddress } from "./outline-watch.js";
import { join, leave, type TypedList, typedListOf } from "./renumber.js";

export interface TypedInsertion extends NewContent {
  readonly typedNumbers?: TypedNumbers;
  /** From 0. */
  readonly listLevel?: number | undefined;
  readonly headingLevel?: number;
}

const hasTypedNumber = (clause: Clause | undefined): clause is Clause => clause?.isTyped === true && !clause.isScope;

/** The `at` of an arrival next to a block. */
const placeBeside = ({ index }: Block, side: BlockPlace["side"]): number => index + (side === "after" ? 0.5 : -0.5);

/** A clause and those around it, outermost first. */
function chainOf(clause: Clause | undefined): Clause[] {
  return clause && !clause.isScope ? [...chainOf(clause.parent), clause] : [];
}

/** Inserts clauses into the typed list at an anchor, and numbers them. Returns false if there is no such list. */
export function insertTypedClauses(
  tx: Transaction,
  request: TypedInsertion,
  anchor: Block,
  given: BlockPlace,
): boolean {
  const { document } = tx;
  const outline = outlineOf(document);
  const isAsked = Boolean(request.typedNumbers);
  const chain = chainOf(
    isAsked || request.headingLevel ? outline.ownerOf(anchor.index) : outline.startingAt(anchor.index),
  );
  const level = request.headingLevel
    ? chain.findIndex(({ paragraph }) => paragraph.headingLevel === request.headingLevel)
    : request.listLevel;
  const sibling = chain[level === undefined || (level < 0 && isAsked) ? chain.length - 1 : level];
  const neighbour = sibling ?? (level === chain.length ? chain.at(-1) : undefined);
  const standsAlone = neighbour && cellOf(neighbour.paragraph) && outline.textOf(neighbour) === "";
  if (
    !hasTypedNumber(neighbour) ||
    standsAlone ||
    (!isAsked && !request.headingLevel && itemNumberOf(document, anchor))
  ) {
    if (level !== undefined && level > chain.length && hasTypedNumber(chain.at(-1))) throw tooDeep(chain.length);
    if (isAsked && !itemNumberOf(document, anchor))
      tx.warn("typedNumbers was not used, as the anchor is in no list of typed numbers.");
    return false;
  }
  const list = sibling ? typedListOf(outline, sibling) : listWithin(outline, neighbour, chain.length);
  const start = document.blocks[neighbour.index] as Block;
  const isBefore = given.side === "before" && anchor === start && sibling !== undefined;
  const place = !sibling ? { ...given, side: "after" as const } : isBefore ? given : afterExtent(document, start);
  const at = isBefore ? start.index - 0.5 : place.beside === start ? start.index + 0.5 : neighbour.end - 0.5;
  const text = contentOf(request);
  const ownNumbers = clauseNumbersOf(typedParagraphsOf(request), start.text, isBefore);
  const model = document.blocks[list.model.index] as Block;
  const template = templateOf(tx, model);
  const numberProperties = runOf(
    tx.draft(model).beside(list.model.label.written.start, "after")?.node ?? template.paragraph,
  ).child("w:rPr");
  tx.asOneChange(() => {
    const made = splitAtBreaks(text).map((content) => newParagraphs(tx, content, template));
    made.forEach(([paragraph], index) => {
      const own = ownNumbers[index];
      if (own && isAsked) throw alreadyNumbered(own);
      promiseAddress(tx, paraIdOf(paragraph as Element), "clause");
      const takesLetter = request.typedNumbers === TypedNumbers.KEEP;
      if (!own)
        join(tx, list, {
          id: paraIdOf(paragraph as Element),
          at,
          takesLetter,
          numberProperties: numberProperties && plainCopy(numberProperties),
        });
    });
    insertBlocks(tx, place, made.flat());
  });
  return true;
}

/** The sub-clauses of a clause. If it has none yet, they are written like others of their depth. */
function listWithin(outline: Outline, parent: Clause, depth: number): TypedList {
  const child = outline.clauses.find((each) => each.parent === parent && hasTypedNumber(each));
  if (child) return typedListOf(outline, child);
  const model = outline.clauses.find(
    (each) => hasTypedNumber(each) && each.parent?.kind === parent.kind && each.depth === depth,
  );
  if (!model && parent.kind === "item") throw tooDeep(depth - 1);
  return { parent, members: [], model: model ?? parent, extendsParent: !model };
}

/** The clauses with typed numbers that lie whole in these blocks, without their sub-clauses. */
function typedClausesIn(outline: Outline, blocks: readonly Block[]): Clause[] {
  const clauses = new Set(blocks.map(({ index }) => outline.startingAt(index)));
  return [...clauses].filter(
    (clause): clause is Clause => hasTypedNumber(clause) && !(clause.parent && clauses.has(clause.parent)),
  );
}

/** Renumbers what follows struck clauses, if the caller asks. A gap keeps every reference to the others right. */
export function closeTypedGaps(tx: Transaction, blocks: readonly Block[], choice: TypedNumbers | undefined): void {
  if (choice !== TypedNumbers.RENUMBER) return;
  const outline = outlineOf(tx.document);
  // The clauses of a struck part leave a gap in those that count on after it.
  const withoutParts = blocks.filter(({ index }) => !outline.startingAt(index)?.isPart);
  for (const clause of typedClausesIn(outline, withoutParts)) leave(tx, clause, true);
}

/** Gives moved clauses the numbers of their new place. `firstCopyId` is what the first of the blocks has become. */
export function renumberMoved(
  tx: Transaction,
  blocks: readonly Block[],
  firstCopyId: string | undefined,
  anchor: Block,
  side: BlockPlace["side"],
  choice: TypedNumbers | undefined,
): void {
  const outline = outlineOf(tx.document);
  const around = chainOf(outline.ownerOf(anchor.index));
  if (firstCopyId && choice !== TypedNumbers.KEEP) renumberMovedParts(tx, blocks, firstCopyId, anchor, side);
  for (const source of typedClausesIn(outline, blocks)) {
    const depth = source.depth;
    const [peer, parent] = [around[depth], around.length === depth ? around.at(-1) : undefined];
    const list = hasTypedNumber(peer)
      ? typedListOf(outline, peer)
      : hasTypedNumber(parent)
        ? listWithin(outline, parent, depth)
        : undefined;
    if (!firstCopyId || list?.model.kind !== source.kind) continue;
    const takesLetter = choice === TypedNumbers.KEEP;
    const offset = source.index - (blocks[0] as Block).index;
    join(tx, list, {
      id: firstCopyId,
      offset,
      at: placeBeside(anchor, side),
      takesLetter,
      source,
    });
    leave(tx, source, !takesLetter);
  }
}

/** A part that moves among its like takes the number of its place, and so do its clauses if they count on through parts. */
function renumberMovedParts(
  tx: Transaction,
  blocks: readonly Block[],
  firstCopyId: string,
  anchor: Block,
  side: BlockPlace["side"],
): void {
  const outline = outlineOf(tx.document);
  const first = blocks[0] as Block;
  const part = outline.startingAt(first.index);
  let peer = outline.ownerOf(anchor.index);
  while (peer && !(peer.isPart && peer.word === part?.word && peer.parent === part?.parent)) peer = peer.parent;
  if (!part?.isPart || !peer) return;
  const moved = new Set(blocks.flatMap(({ index }) => outline.startingAt(index) ?? []));
  const isBefore = side === "before" && anchor.index === peer.index;
  const at = isBefore || anchor.index > peer.index ? placeBeside(anchor, side) : peer.end - 0.5;
  const isInParts = ({ parent }: Clause): boolean =>
    !parent || !moved.has(parent) || (parent.isPart && isInParts(parent));
  for (const source of moved) {
    if (!source.isTyped || !(source.isPart || source.kind === "numbered") || !isInParts(source)) continue;
    const list = typedListOf(outline, source);
    if (list.members.every((member) => moved.has(member))) continue;
    join(tx, list, { id: firstCopyId, offset: source.index - first.index, at, takesLetter: false, source });
    leave(tx, source, true);
  }
}

function tooDeep(most: number): MorphError {
  return new MorphError("INVALID_LEVEL", "The typed numbers at the anchor have no such level.", {
    detail: { field: "listLevel" },
    nextAction: `Send a listLevel from 0 to ${most}, or type the number in content with /document/insert.`,
  });
}

function alreadyNumbered(number: string): MorphError {
  return new MorphError("VALIDATION", `The text begins with the number "${number}", but typedNumbers asks for one.`, {
    detail: { field: "content" },
    nextAction: "Send the text without its number, or leave typedNumbers out.",
  });
}
