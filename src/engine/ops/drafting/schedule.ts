import { Position, Story, type TypedNumbers } from "../../../../gen/morph/v1/addresses_pb.js";
import type { AddScheduleRequest } from "../../../../gen/morph/v1/drafting_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { type BlockPlace, insertBlocks } from "../../edit/steps/insert-blocks.js";
import { contentOf, plainOf, readNewText, sliceOf, splitAtBreaks } from "../../edit/steps/new-text.js";
import { type Anchored, afterExtent, insertionPlaceOf, standingIn } from "../../edit/steps/placement.js";
import { splice } from "../../edit/steps/splice.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { blocksOf, hasAddress } from "../../index/locate/nodes.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import { clipText } from "../../model/passage.js";
import type { Block, Flow } from "../../model/records.js";
import { LONGEST_TITLE } from "../../model/titles.js";
import { divisionLabelOf, numberSpanOf } from "../../text/cues.js";
import { keyOf } from "../../text/labels.js";
import { markdownBlocksOf } from "../../text/markdown-blocks.js";
import { isWordFor, singularOf } from "../../text/outline-words.js";
import { setPageBreakBefore } from "../../wml/page-breaks.js";
import { propertiesOf } from "../../wml/properties.js";
import { paraIdOf } from "../../wml/vocabulary.js";
import { promiseAddress } from "../contract/outline-watch.js";
import { scheduleFromMarkdown } from "./from-markdown.js";
import { type NewBlock, newBlock } from "./new-block.js";
import { listSchedule } from "./schedule-entries.js";
import { attachmentsOf, firstNameIn, numberAmong, pastListed, usualKindOf } from "./schedule-names.js";
import { pagesAt } from "./schedule-pages.js";
import { titleParagraphs } from "./schedule-title.js";
import { writeUnder } from "./write-blocks.js";

interface Placed extends Anchored {
  readonly kind: string;
  /** The number that the caller gave it. */
  readonly number?: string | undefined;
  readonly typedNumbers: TypedNumbers;
}

/** Whether a schedule has been written since the last flush. */
const hasNewSchedule: FeatureState<boolean> = { initial: () => false, endsAtFlush: true };

export function addSchedule(tx: Transaction, request: AddScheduleRequest): void {
  const { content, markdown } = request;
  const whole = readNewText(request.title.trim(), markdown);
  const plain = plainOf(whole);
  const label = divisionLabelOf(plain);
  const named = label?.number && isWordFor("attachments", label.word) ? label : undefined;
  const title = sliceOf(whole, named?.textStart ?? 0, plain.length);
  if (plain === "" || plain.length > LONGEST_TITLE || /[\n\u2029]/.test(plain)) {
    throw new MorphError("VALIDATION", `The title must be one line of at most ${LONGEST_TITLE} characters.`, {
      detail: { field: "title" },
      nextAction: 'Send a title such as "Service Levels", and the rest as content.',
    });
  }
  const text = contentOf(request);
  const children = markdown
    ? scheduleFromMarkdown(tx, markdownBlocksOf(content))
    : splitAtBreaks(text).flatMap((paragraph) => (paragraph.length > 0 ? newBlock("text", paragraph) : []));
  const placed = { ...request, kind: request.kind.trim() || (named?.word ?? ""), number: named?.number };
  tx.asOneChange(() => writeSchedule(tx, placed, newBlock("title", title, { children })));
}

/** Writes a block as a schedule: its text is the title, and its children are the content. */
export function writeSchedule(tx: Transaction, request: Placed, schedule: NewBlock): void {
  // Its number depends on that of the schedule which an earlier step of the plan has added.
  if (tx.get(hasNewSchedule)) {
    tx.continueLater(() => writeSchedule(tx, request, schedule));
    return;
  }
  const { document } = tx;
  const attachments = attachmentsOf(outlineOf(document));
  const { place, index, word: kind } = placeFor(tx, request, attachments);
  const peers = attachments.filter(({ word }) => word === kind);
  const model = peers.findLast((peer) => peer.index < index) ?? peers[0] ?? attachments.at(-1);
  const { word, number, shifted } = nameFor(
    tx,
    request,
    kind,
    peers,
    index,
    plainOf(schedule.heading ?? schedule.text),
  );
  const { breaksBefore, opening, closing } = pagesAt(tx, index, model);
  const title = titleParagraphs(tx, { word, number }, schedule.heading ?? schedule.text, model, place);
  setPageBreakBefore(document.styles, propertiesOf(title[0] as Element), breaksBefore);
  const [firstId, lastId] = [title[0], title.at(-1)].map((paragraph) => paraIdOf(paragraph as Element)) as [
    string,
    string,
  ];
  insertBlocks(tx, place, [...opening, ...title, ...closing]);
  tx.set(hasNewSchedule, true);
  for (const [peer, text] of shifted) retitle(tx, peer, text);
  const hasBody = schedule.heading !== undefined && schedule.text.length > 0;
  const children = hasBody ? [newBlock("text", schedule.text), ...schedule.children] : schedule.children;
  schedule.onWritten?.(firstId);
  promiseAddress(tx, firstId, "schedule");
  tx.continueLater(() => {
    const [first, after] = [firstId, lastId].map((id) => document.find(id) as Block) as [Block, Block];
    writeUnder(tx, first, children, { after });
    listSchedule(tx, first);
  });
}

/** By default it goes after the last of its kind. `index` is that of the block that will follow it. */
function placeFor(
  tx: Transaction,
  request: Placed,
  attachments: readonly Clause[],
): { place: BlockPlace; index: number; word: string | undefined } {
  const { document } = tx;
  if (request.kind && !isWordFor("attachments", request.kind)) {
    throw new MorphError(
      "VALIDATION",
      `"${clipText(request.kind, 40)}" is no word for something attached to a contract.`,
      {
        detail: { field: "kind" },
        nextAction: "Send a word such as schedule, exhibit, annex or appendix, or leave kind out.",
      },
    );
  }
  const isPlaced = hasAddress(request) || Boolean(request.position);
  const given = insertionPlaceOf(tx, isPlaced ? request : { position: Position.DOCUMENT_END });
  if (given.anchor.story !== Story.BODY) {
    throw new MorphError("INVALID_ANCHOR", "A schedule can stand only in the body.", {
      nextAction: 'Send a clause such as "Schedule 1", or no place, to put it after the last.',
    });
  }
  const around = hasAddress(request) ? attachments.find((each) => each.contains(given.anchor.index)) : undefined;
  const word = request.kind ? singularOf(request.kind) : (around?.word ?? usualKindOf(document, attachments));
  const peer = isPlaced ? around : attachments.findLast((each) => each.word === word);
  const start = peer && (document.blocks[peer.index] as Block);
  const isBefore = given.place.side === "before";
  const { beside, side } = !start
    ? given.place
    : isBefore
      ? { beside: start, side: "before" as const }
      : afterExtent(document, start);
  const place = { beside: standingIn(document.stories[0] as Flow, beside), side };
  const blocks = blocksOf(document, place.beside);
  return { place, word, index: side === "before" ? (blocks[0] as Block).index : (blocks.at(-1) as Block).index + 1 };
}

function nameFor(
  tx: Transaction,
  request: Placed,
  kind: string | undefined,
  peers: readonly Clause[],
  index: number,
  title: string,
): { word: string; number: string; shifted: Map<Clause, string> } {
  const { document } = tx;
  const own =
    kind && peers.length > 0
      ? { word: kind, ...numberAmong(document, peers, index, request.typedNumbers) }
      : { ...firstNameIn(document, kind), shifted: new Map<Clause, string>() };
  const isFree = peers.every((peer) => peer.isTyped && peer.index < index);
  const { number = isFree ? pastListed(document, own.word, own.number, title) : own.number } = request;
  if (keyOf(number) === keyOf(own.number)) return own;
  const isTaken = peers.some(({ key }) => key === keyOf(number));
  if (!isTaken && peers.every(({ isTyped }) => isTyped)) return { ...own, number, shifted: new Map() };
  const fault = isTaken ? "another has that number" : `Word numbers these itself, and will make it ${own.number}`;
  throw new MorphError("VALIDATION", `The title starts with the number ${number}, but ${fault}.`, {
    detail: { field: "title" },
    nextAction:
      'Send the title without a number. To put it before another, send that one as clause, with position "before".',
  });
}

function retitle(tx: Transaction, { index, isTyped }: Clause, text: string): void {
  const block = tx.document.blocks[index] as Block;
  const label = isTyped ? divisionLabelOf(block.text) : undefined;
  if (label) splice(tx, { blocks: [block], ...numberSpanOf(label) }, [{ text }]);
}
