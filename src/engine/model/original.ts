// The document as it reads with every pending change rejected. The original view and the original outline are both
// built on this. The self-check has a reading of its own, so that a fault here cannot hide one in an edit.

import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { atomsOf, isContent, isShownIn } from "../wml/atoms.js";
import type { ItemNumber } from "../wml/numbering/counter.js";
import { propertiesInView } from "../wml/properties.js";
import { runsOn } from "../wml/separators.js";
import { enclosingTrackedElements, removes } from "../wml/tracked-elements.js";
import { isInsertion, paragraphMarkOf } from "../wml/vocabulary.js";
import { type StylesAndLists, stylesAndListsIn } from "./definitions.js";
import type { Document } from "./document.js";
import { readOwnProperties } from "./indexer.js";
import type { OwnProperties } from "./records.js";
import { type Block, cellsAround, type Flow, type Paragraph } from "./records.js";
import { remembered } from "./remembered.js";
import { type InlineNumbers, ItemCounter } from "./traits.js";

/** One `w:p` with its changes rejected. */
interface OriginalParagraph {
  /** Whether it lies in an inserted row, cell or text box. */
  readonly isAbsent: boolean;
  readonly isParagraphMarkInserted: boolean;
  readonly runsOn: boolean;
  readonly text: string;
  readonly hasContent: boolean;
  readonly properties: OwnProperties;
}

const readOriginal = remembered((document, paragraph): OriginalParagraph => {
  const element = document.elementOf(paragraph);
  const atoms = atomsOf(element).filter((atom) => isShownIn(ReviewMode.ORIGINAL, atom));
  const properties = propertiesInView(element, "w:pPr", ReviewMode.ORIGINAL);
  const current = element.child("w:pPr");
  const mark = current && propertiesInView(current, "w:rPr", ReviewMode.ORIGINAL);
  const own = readOwnProperties(properties, mark);
  const isNumberingInserted = properties?.child("w:numPr")?.child("w:ins") !== undefined;
  return {
    isAbsent: enclosingTrackedElements(element).some((tracked) => removes(tracked, "reject")),
    isParagraphMarkInserted: paragraphMarkOf(element)?.children.some(isInsertion) ?? false,
    runsOn: mark !== undefined && runsOn(element, mark),
    text: atoms.map(({ text }) => text).join(""),
    hasContent: atoms.some(isContent),
    properties: isNumberingInserted ? { ...own, numId: undefined, level: undefined } : own,
  };
});

function unchanged(paragraph: Paragraph): OriginalParagraph {
  const { flow, runsOn, text, hasContent } = paragraph;
  return { isAbsent: flow.isStruck, isParagraphMarkInserted: false, runsOn, text, hasContent, properties: paragraph };
}

/** A paragraph of the original view. It is several `w:p` when the paragraph marks between them are inserted, or separators. */
export interface OriginalBlock {
  /** The block of the current view that its first `w:p` belongs to. */
  readonly block: Block;
  readonly paragraphs: readonly Paragraph[];
  readonly text: string;
  readonly hasContent: boolean;
  /** The `w:p` whose style and number it has, and that one's properties. */
  readonly head: Paragraph;
  readonly properties: OwnProperties;
  /** For each `w:p` after a separator, the properties that it is shown with. */
  readonly runIn: ReadonlyMap<Paragraph, OwnProperties> | undefined;
  readonly number: ItemNumber | undefined;
  readonly inlineNumbers: InlineNumbers;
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
  const definitions = stylesAndListsIn(document, ReviewMode.ORIGINAL);
  const counter = new ItemCounter(definitions, ReviewMode.ORIGINAL);
  return joinAtSeparators(joinAtInsertedMarks(members), definitions).map((parts) => {
    const joined = parts.length === 1 ? (parts[0] as Member[]) : parts.flat();
    const [{ block }, head, last] = [joined[0] as Member, endOf(parts[0] as Member[]), endOf(joined)];
    const { properties } = head.original;
    const runIn = parts
      .slice(1)
      .flatMap((part) => part.map(({ paragraph }) => [paragraph, endOf(part).original.properties] as const));
    const hasContent = joined.some(({ original }) => original.hasContent);
    const paragraphs = joined.map(({ paragraph }) => paragraph);
    return {
      block,
      paragraphs,
      text: joined.map(({ original }) => original.text).join(""),
      hasContent,
      head: head.paragraph,
      properties,
      runIn: runIn.length > 0 ? new Map(runIn) : undefined,
      number: counter.next(paragraphs, properties, last.paragraph.endsSection && !hasContent),
      inlineNumbers: counter.inlineNumbers,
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
    for (const inner of cellsAround(flow)) {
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

const endOf = (group: readonly Member[]): Member => group.at(-1) as Member;

/** Puts each group that ends in a separator on one line with the next of its flow, as the current view does. */
function joinAtSeparators(groups: readonly Member[][], { numbering }: StylesAndLists): Member[][][] {
  const lines: Member[][][] = [];
  const open = new Map<Flow, Member[][]>();
  for (const group of groups) {
    const { paragraph, original } = endOf(group);
    const { flow } = paragraph;
    for (const inner of open.size > 0 ? cellsAround(flow) : []) open.delete(inner.row.table.flow);
    const line = (open.has(flow) && !numbering.levelOf(original.properties) && open.get(flow)) || [];
    if (line.push(group) === 1) lines.push(line);
    if (original.runsOn) open.set(flow, line);
    else open.delete(flow);
  }
  return lines;
}
