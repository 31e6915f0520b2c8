// What can read differently in two documents whose paragraphs are alike, as it comes from their definitions, settings
// or frames.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { Document } from "../../model/document.js";
import { placeholderOf } from "../../model/placeholders.js";
import type { Block } from "../../model/records.js";
import { pairHeadersAndFooters } from "../../model/sections.js";
import type { StoryPart } from "../../model/stories.js";
import { itemNumberOf } from "../../model/traits.js";
import { stablePairs } from "../../text/sequence.js";
import { isRun } from "../../wml/atoms.js";
import { canonical } from "../../wml/properties.js";
import { textOfLines } from "./alignment.js";
import type { Difference } from "./differences.js";

/** The automatic numbers that differ. One cause changes many, so each list's first stands for the rest. */
export function labelDifferences(ours: Document, theirs: Document): Difference[] {
  const keysOf = ({ blocks }: Document): string[] =>
    blocks.map(({ story, text }) => (story === Story.BODY ? text : `\0${story} ${text}`));
  const byList = new Map<string | undefined, { block: Block; before: string; after: string; count: number }>();
  for (const [at, theirAt] of stablePairs(keysOf(ours), keysOf(theirs))) {
    const block = ours.blocks[at] as Block;
    const was = itemNumberOf(ours, block);
    const before = was?.label ?? "";
    const after = itemNumberOf(theirs, theirs.blocks[theirAt] as Block)?.label ?? "";
    if (before === after) continue;
    const first = byList.get(was?.numId) ?? { block, before, after, count: 0 };
    byList.set(was?.numId, { ...first, count: first.count + 1 });
  }
  return [...byList.values()].map(({ block, before, after, count }) => ({
    kind: DifferenceKind.FORMATTING,
    story: block.story,
    blockId: block.id,
    clause: clauseOf(ours, block),
    before,
    after,
    description:
      count === 1
        ? "The automatic number differs."
        : `The automatic numbers of ${count} paragraphs differ, from here on.`,
  }));
}

/** The pages that show other words at their top or foot, as a first or even page's own is switched on in one file only. */
export function shownHeaderDifferences(ours: Document, theirs: Document): Difference[] {
  const textOf = ({ blocks }: Document, story: StoryPart | undefined): string =>
    textOfLines(blocks.filter(({ flow, text }) => flow.part === story?.part && text));
  return pairHeadersAndFooters(ours, theirs, true).flatMap(([was, now]) => {
    if (was && now) return [];
    const [before, after] = [textOf(ours, was), textOf(theirs, now)];
    const description = `Only the ${was ? "first" : "second"} file shows this header or footer.`;
    return before === after
      ? []
      : { kind: DifferenceKind.PART, story: (was ?? now)?.story, before, after, description };
  });
}

/** The digest of each text box's frame, with the first block in such a box. */
function framesOf(document: Document): Map<string, Block> {
  const frames = new Map<Element, Block>();
  for (const block of document.blocks.filter(({ story }) => story === Story.TEXT_BOX)) {
    let object = document.elementOf(block.first);
    while (object.parent && !isRun(object.parent)) object = object.parent;
    if (!frames.has(object)) frames.set(object, block);
  }
  return new Map(
    [...frames].map(([object, block]) => [placeholderOf(document, object, block.flow.part.name).digest, block]),
  );
}

/** What lies around or behind the same words and may hide them. Word tracks a change to neither. */
export function frameDifferences(ours: Document, theirs: Document): Difference[] {
  const theirFrames = framesOf(theirs);
  const boxes = [...framesOf(ours)].flatMap(([digest, block]) => (theirFrames.has(digest) ? [] : block));
  const [was, now] = [ours, theirs].map(({ main }) => canonical(main.root.childrenNamed("w:background")));
  return [
    ...boxes.map(({ story, id, text }) => ({
      kind: DifferenceKind.PART,
      story,
      blockId: id,
      before: text,
      description: "The text box differs in its size, place, look or visibility.",
    })),
    ...(was === now ? [] : [{ kind: DifferenceKind.PART, description: "The page's background differs." }]),
  ];
}
