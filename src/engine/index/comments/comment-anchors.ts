import type { Element } from "../../../ooxml/element.js";
import { type Document, derived } from "../../model/document.js";
import { clipText, type Passage, passageText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { type Atom, atomsOf } from "../../wml/atoms.js";
import { isCommentAnchor } from "../../wml/vocabulary.js";

const LONGEST_ANCHORED_TEXT = 2000;

interface AnchorPoint {
  readonly block: Block;
  readonly offset: number;
  /** The length of the struck text before it in its block. */
  readonly struck: number;
}

/** Where a comment is in the text. */
export interface Anchor {
  readonly block: Block;
  /** The blocks that hold its range's ends and its reference. */
  readonly holders: readonly Block[];
  /** Absent when none of it is in the current view. */
  readonly passage: Passage | undefined;
  readonly text: string;
}

/** A paragraph's range ends and references, the length of its current text, and its struck text. */
const readAnchors = remembered((document, record) => {
  const paragraph = document.elementOf(record);
  const atoms = new Map<Element, Atom[]>();
  for (const atom of atomsOf(paragraph)) atoms.set(atom.node, [...(atoms.get(atom.node) ?? []), atom]);
  const anchors: { id: string; name: string; offset: number; struck: number }[] = [];
  let [offset, struck] = [0, ""];
  for (const node of paragraph.descendants((each) => atoms.has(each) || isCommentAnchor(each))) {
    for (const { text, deletion } of atoms.get(node) ?? []) {
      if (deletion) struck += text;
      else offset += text.length;
    }
    const id = isCommentAnchor(node) && node.ancestor("w:p") === paragraph ? node.attribute("w:id") : undefined;
    if (id !== undefined) anchors.push({ id, name: node.name, offset, struck: struck.length });
  }
  return { anchors, length: offset, struck };
});

/** By comment id, in document order. */
export const anchorsOf = derived("wording", (document): ReadonlyMap<string, Anchor> => {
  const points = new Map<string, Record<string, AnchorPoint>>();
  const struckTexts = new Map<Block, string>();
  for (const block of document.allBlocks) {
    if (!block.paragraphs.some(({ hasCommentAnchors }) => hasCommentAnchors)) continue;
    let [offset, struck] = [0, ""];
    for (const paragraph of block.paragraphs) {
      const own = readAnchors(document, paragraph);
      for (const { id, name, ...at } of own.anchors) {
        const point = { block, offset: offset + at.offset, struck: struck.length + at.struck };
        points.set(id, Object.assign(points.get(id) ?? {}, { [name]: point }));
      }
      offset += own.length;
      struck += own.struck;
    }
    struckTexts.set(block, struck);
  }
  return new Map([...points].map(([id, found]) => [id, anchorOf(document, found, struckTexts)]));
});

function anchorOf(
  document: Document,
  points: Record<string, AnchorPoint>,
  struckTexts: ReadonlyMap<Block, string>,
): Anchor {
  const all = Object.values(points);
  const end = points["w:commentRangeEnd"] ?? (all.at(-1) as AnchorPoint);
  const start = points["w:commentRangeStart"] ?? end;
  const blocks = document.allBlocks
    .slice(start.block.order, end.block.order + 1)
    .filter(({ index, story }) => index >= 0 && story === start.block.story);
  const [first, last] = [blocks[0], blocks.at(-1)];
  const passage = first &&
    last && {
      blocks,
      start: first === start.block ? start.offset : 0,
      end: last === end.block ? end.offset : last.text.length,
    };
  const struck =
    struckTexts.get(start.block)?.slice(start.struck, start.block === end.block ? end.struck : undefined) ?? "";
  const text = (passage && passageText(passage, "\n").trim()) || struck;
  return {
    block: start.block,
    holders: all.map(({ block }) => block),
    passage,
    text: clipText(text, LONGEST_ANCHORED_TEXT),
  };
}

/** The live range ends and references of comments. */
export function anchorElements(document: Document, ids: ReadonlySet<string>): Element[] {
  // The index knows nothing of paragraphs that have been merged or removed since the last flush.
  const holders = new Set(
    [...(document.pkg.isDirty ? [] : ids)].flatMap((id) => anchorsOf(document).get(id)?.holders ?? []),
  );
  const isTheirs = (node: Element): boolean => isCommentAnchor(node) && ids.has(node.attribute("w:id") ?? "");
  const inParagraphs = [...holders].flatMap(({ paragraphs }) =>
    paragraphs.flatMap((each) => document.elementOf(each).descendants(isTheirs)),
  );
  // A range may also start or end between paragraphs, where the index does not look.
  const isComplete = inParagraphs.length >= 3 * ids.size;
  return isComplete ? inParagraphs : document.stories.flatMap(({ part }) => part.root.descendants(isTheirs));
}
