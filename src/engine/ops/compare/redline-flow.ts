// Redlines the differences between two sequences of paragraphs and tables.

import type { Element } from "../../../ooxml/element.js";
import { copyAsInserted } from "../../edit/steps/copy.js";
import { type BlockPlace, insertBlocks } from "../../edit/steps/insert-blocks.js";
import { enclose, newMoveName } from "../../edit/steps/move-ranges.js";
import { formattingInTheWay, warnOfKept } from "../../edit/steps/others-formatting.js";
import { strikeParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { Block, Row } from "../../model/records.js";
import { consecutive } from "../../text/grouped.js";
import { groupHunks } from "../../text/one-change.js";
import { paragraphMarkOf, paraIdOf } from "../../wml/vocabulary.js";
import { align, type Pairing } from "./alignment.js";
import { ComparedParagraph } from "./compared-paragraph.js";
import { ParagraphDiff } from "./hunks.js";
import { addRewordedMoves, findMoves, type Move } from "./moves.js";
import {
  areIgnoredSpace,
  areTwins,
  type ComparedFlow,
  type FlowItem,
  firstParagraphIn,
  type Reader,
  type TableItem,
} from "./reading.js";
import { redlineTable, strikeRows } from "./redline-table.js";
import { redlineHunk, redlineRestyling, strikeTokens } from "./redline-text.js";
import type { RedlineWriter } from "./redline-writer.js";

export function redlineFlow(writer: RedlineWriter, old: ComparedFlow, fresh: ComparedFlow): void {
  const last = old.at(-1);
  if (!last) return;
  let moves = new Map<FlowItem, Move>();
  const newName = (): string => newMoveName(writer.tx);
  let matches = align(old, fresh, (ours, theirs) => {
    moves = findMoves(ours, theirs, newName);
    return new Set(moves.keys());
  });
  if (addRewordedMoves(matches, moves, newName)) matches = align(old, fresh, () => new Set(moves.keys()));
  const redliner = new FlowRedliner(writer, moves, last);
  pairLastParagraphs(matches, moves);
  // An edit to one paragraph may touch its neighbour.
  for (const match of matches)
    for (const item of areTwins(match) ? [] : match.old) if (item.kind === "paragraph") item.read();
  matches.forEach((match, at) => {
    if (areTwins(match)) return;
    const [was, now] = [match.old[0], match.fresh[0]];
    if ((!was || !now) && areIgnoredSpace([...match.old, ...match.fresh])) return;
    if (!now) redliner.strike(match.old, matches[at - 1]);
    else if (!was) {
      const next = matches.slice(at + 1, at + 3).find((each) => each.old[0])?.old[0];
      redliner.insert(match.fresh, next, matches[at - 1]?.fresh.length === 0 ? matches[at - 1]?.old.at(-1) : undefined);
    } else if (was.kind === "paragraph") redlineParagraphs(writer, match as Pairing<ComparedParagraph>);
    else redlineTable(writer, was, now as TableItem, redlineFlow);
  });
}

/**
 * A flow's last paragraph mark cannot be tracked, so if both flows end in unmatched paragraphs, the last two are
 * paired.
 */
function pairLastParagraphs(matches: Pairing<FlowItem>[], moves: Map<FlowItem, Move>): void {
  const [deleted, inserted] = matches.slice(-2);
  if (!deleted || !inserted || deleted.fresh.length > 0 || inserted.old.length > 0) return;
  const [was, now] = [deleted.old.at(-1), inserted.fresh.at(-1)];
  if (was?.kind !== "paragraph" || now?.kind !== "paragraph") return;
  const brokenMoves = [moves.get(was), moves.get(now)];
  for (const [item, move] of moves) if (brokenMoves.includes(move)) moves.delete(item);
  const rest = [
    { old: deleted.old.slice(0, -1), fresh: [] },
    { old: [], fresh: inserted.fresh.slice(0, -1) },
  ];
  matches.splice(-2, 2, ...rest.filter(({ old, fresh }) => old.length + fresh.length > 0), {
    old: [was],
    fresh: [now],
  });
}

/** Marks what differs within the paragraphs that were moved. `moved` reads the document with the moves made. */
export function rewordMoved(writer: RedlineWriter, moved: Reader): void {
  for (const [id, fresh] of writer.rewordedMoves) {
    const block = moved.document.find(id);
    if (block instanceof Block)
      redlineParagraphs(writer, { old: [new ComparedParagraph(block, moved)], fresh: [fresh] });
  }
  writer.tx.flush();
}

function redlineParagraphs(writer: RedlineWriter, match: Pairing<ComparedParagraph>): void {
  const { hunks, restylings, paragraphMarks, flows, oldText } = new ParagraphDiff(match);
  for (const [was, now] of flows) redlineFlow(writer, was, now);
  for (const restyling of restylings) writer.change(() => redlineRestyling(writer, restyling));
  for (const group of groupHunks(hunks, oldText))
    writer.tx.asOneChange(() => {
      for (const hunk of group) writer.change(() => redlineHunk(writer, hunk));
    });
  for (const [was, now] of paragraphMarks)
    if (was.layout !== now.layout) writer.change(() => writer.restyleParagraph(writer.tx.draft(was.block).last, now));
}

const blockOf = (item: FlowItem): Block => (firstParagraphIn(item) as ComparedParagraph).block;
const elementOf = (item: FlowItem): Element =>
  item.kind === "paragraph" ? (item.paragraphs[0] as Element) : item.element;

/** Strikes and inserts whole paragraphs and tables. */
class FlowRedliner {
  constructor(
    private readonly writer: RedlineWriter,
    private readonly moves: ReadonlyMap<FlowItem, Move>,
    private readonly last: FlowItem,
  ) {}

  strike(items: readonly FlowItem[], previous: Pairing<FlowItem> | undefined): void {
    const { writer, last } = this;
    const { tx } = writer;
    this.#inChanges(items, (group, move) => {
      const name = move ? "w:moveFrom" : "w:del";
      for (const item of group) {
        if (item.kind === "table") strikeRows(tx, item.children);
        else strikeTokens(tx, item === last ? item.tokens.slice(0, -1) : item.tokens, name);
      }
      const [survivor, model] = [previous?.old.at(-1), previous?.fresh.at(-1)];
      if (
        group.includes(last) &&
        last.kind === "paragraph" &&
        survivor?.kind === "paragraph" &&
        model?.kind === "paragraph"
      ) {
        // The previous paragraph mark is struck instead, and the last paragraph takes that one's properties.
        const [closing, above] = [tx.draft(last.block).last, tx.draft(survivor.block).last];
        const record = formattingInTheWay(tx, closing, above);
        if (record) warnOfKept(tx, "An empty paragraph", record);
        else {
          writer.restyleParagraph(closing, model);
          strikeParagraphMark(tx, above, name);
        }
      }
      return group.map(elementOf);
    });
  }

  /** Paragraphs that take the place of a `struck` one are part of the change that struck it. */
  insert(items: readonly FlowItem[], next: FlowItem | undefined, struck: FlowItem | undefined): void {
    const { writer } = this;
    const replaces = struck?.kind === "paragraph" && items[0]?.kind === "paragraph";
    const deletion = replaces ? paragraphMarkOf(writer.tx.draft(struck.block).last)?.child("w:del") : undefined;
    const anchor = next ?? this.last;
    const row = anchor.kind === "table" && writer.tx.document.find(paraIdOf(anchor.children[0]?.element as Element));
    const block = blockOf(anchor);
    const place: BlockPlace = {
      beside: row instanceof Row ? row.table : block,
      side: next ? "before" : "after",
      mayRunIn: true,
    };
    this.#inChanges(
      items,
      (group, move) => {
        const name = move && "w:moveTo";
        const imported = (items: readonly FlowItem[]): Element[] =>
          writer.copies(items.map(elementOf), blockOf(items[0] as FlowItem).flow.part, block.flow.part, name);
        // What is also reworded arrives as it was, and is reworded there.
        const moved = (item: FlowItem): Element[] => {
          const source = move?.sources.get(item);
          const copies = source ? copyAsInserted(writer.tx, [source], name) : imported([item]);
          if (source) writer.rewordedMoves.push([paraIdOf(copies[0] as Element), item as ComparedParagraph]);
          return copies;
        };
        const copies = move?.sources.size ? group.flatMap(moved) : imported(group);
        group.forEach(
          (item, at) => void (item.kind === "paragraph" && writer.copySection(copies[at] as Element, item, block)),
        );
        return insertBlocks(writer.tx, place, copies, name);
      },
      deletion && writer.tx.isMade(deletion) ? deletion : undefined,
    );
  }

  /** Runs the steps on each move among the items, and on each stretch between moves, as one change. The first may join another. */
  #inChanges(
    items: readonly FlowItem[],
    steps: (group: FlowItem[], move: Move | undefined) => Element[],
    joining?: Element,
  ): void {
    const { writer, moves } = this;
    const groups = consecutive(items, (a, b) => moves.get(a) === moves.get(b));
    for (const group of groups) {
      const move = moves.get(group[0]);
      const isSource = writer.tx.document.stories.some(({ part }) => part === blockOf(group[0]).flow.part);
      writer.change(
        () => {
          const marked = steps(group, move);
          if (!move) return;
          enclose(writer.tx, marked, isSource ? "w:moveFromRange" : "w:moveToRange", move.name);
          move.tracked = marked[0]?.child(isSource ? "w:moveFromRangeStart" : "w:moveToRangeStart");
        },
        move ? move.tracked : group === groups[0] ? joining : undefined,
      );
    }
  }
}
