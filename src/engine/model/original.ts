// The document as it reads with every pending change rejected. The original view and the original outline are both
// built on this. The self-check has a reading of its own, so that a fault here cannot hide one in an edit.

import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { atomsOf, isShownIn } from "../wml/atoms.js";
import type { ItemNumber } from "../wml/numbering/counter.js";
import { propertiesInView } from "../wml/properties.js";
import { enclosingTrackedElements, removes } from "../wml/tracked-elements.js";
import { isInsertion, paragraphMarkOf } from "../wml/vocabulary.js";
import { definitionsIn } from "./definitions.js";
import type { Document } from "./document.js";
import { type OwnProperties, readOwnProperties } from "./indexer.js";
import { type Block, Cell, type Flow, type Paragraph } from "./records.js";
import { remembered } from "./remembered.js";
import { countItems } from "./traits.js";

/** One `w:p` with its changes rejected. */
interface OriginalParagraph {
  /** Whether it lies in an inserted row, cell or text box. */
  readonly isAbsent: boolean;
  readonly isParagraphMarkInserted: boolean;
  readonly text: string;
  readonly hasContent: boolean;
  readonly properties: OwnProperties;
}

const readOriginal = remembered((document, paragraph): OriginalParagraph => {
  const element = document.elementOf(paragraph);
  const atoms = atomsOf(element).filter((atom) => isShownIn(ReviewMode.ORIGINAL, atom));
  const properties = propertiesInView(element, "w:pPr", ReviewMode.ORIGINAL);
  const own = readOwnProperties(properties);
  const isNumberingInserted = properties?.child("w:numPr")?.child("w:ins") !== undefined;
  return {
    isAbsent: enclosingTrackedElements(element).some((tracked) => removes(tracked, "reject")),
    isParagraphMarkInserted: paragraphMarkOf(element)?.children.some(isInsertion) ?? false,
    text: atoms.map(({ text }) => text).join(""),
    hasContent: atoms.some(({ kind }) => kind !== "anchor"),
    properties: isNumberingInserted ? { ...own, numId: undefined, level: undefined } : own,
  };
});

function unchanged(paragraph: Paragraph): OriginalParagraph {
  const { flow, text, hasContent } = paragraph;
  return { isAbsent: flow.isStruck, isParagraphMarkInserted: false, text, hasContent, properties: paragraph };
}

/** A paragraph of the original view. It is several `w:p` when the paragraph marks between them are inserted. */
export interface OriginalBlock {
  /** The block of the current view that its first `w:p` belongs to. */
  readonly block: Block;
  readonly paragraphs: readonly Paragraph[];
  readonly text: string;
  readonly hasContent: boolean;
  /** Those of its last `w:p`. */
  readonly properties: OwnProperties;
  readonly number: ItemNumber | undefined;
}

interface Member {
  readonly block: Block;
  readonly paragraph: Paragraph;
  readonly original: OriginalParagraph;
}

/** The paragraphs of the original view in order, in every story but comments, or in one story. */
export function originalBlocksOf(document: Document, story?: Story): OriginalBlock[] {
  const members: Member[] = [];
  // By units, as a block of the current view may join paragraphs across a struck table or a text box.
  for (const [, { paragraphs, hasTrackedElements }] of document.stories.flatMap((part) => part.units())) {
    for (const paragraph of paragraphs) {
      if (story === undefined ? paragraph.flow.story === Story.COMMENT : paragraph.flow.story !== story) continue;
      const original = hasTrackedElements ? readOriginal(document, paragraph) : unchanged(paragraph);
      if (!original.isAbsent) members.push({ block: document.find(paragraph.id) as Block, paragraph, original });
    }
  }
  const next = countItems(definitionsIn(document, ReviewMode.ORIGINAL));
  return joinAtInsertedMarks(members).map((joined) => {
    const [{ block }, last] = [joined[0] as Member, joined.at(-1) as Member];
    const { properties } = last.original;
    const hasContent = joined.some(({ original }) => original.hasContent);
    return {
      block,
      paragraphs: joined.map(({ paragraph }) => paragraph),
      text: joined.map(({ original }) => original.text).join(""),
      hasContent,
      properties,
      number: next(block.flow, properties, last.paragraph.endsSection && !hasContent),
    };
  });
}

/**
 * Groups each paragraph whose mark is inserted with the next. The mark stays at the end of a flow, or on text before a
 * table.
 */
function joinAtInsertedMarks(members: readonly Member[]): Member[][] {
  const lasts = new Map(members.map(({ paragraph }) => [paragraph.flow, paragraph]));
  const groups: Member[][] = [];
  /** For each flow, the group that its next paragraph continues. */
  const open = new Map<Flow, Member[]>();
  for (const member of members) {
    const { paragraph, original } = member;
    const { flow } = paragraph;
    for (let inner = flow; inner instanceof Cell; inner = inner.row.table.flow) {
      const beforeTable = open.get(inner.row.table.flow);
      beforeTable?.splice(beforeTable.findLastIndex((each) => each.original.hasContent) + 1);
      open.delete(inner.row.table.flow);
    }
    const joinsNext = original.isParagraphMarkInserted && lasts.get(flow) !== paragraph;
    const group = open.get(flow) ?? [];
    if (group.length === 0 && joinsNext && !original.hasContent) continue;
    if (group.push(member) === 1) groups.push(group);
    if (joinsNext) open.set(flow, group);
    else open.delete(flow);
  }
  return groups;
}
