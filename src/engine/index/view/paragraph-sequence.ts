import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { OwnProperties } from "../../model/indexer.js";
import { type Block, Cell, type Flow, type Paragraph } from "../../model/records.js";
import { countItems, itemNumberOf } from "../../model/traits.js";
import type { ItemNumber } from "../../wml/numbering/counter.js";
import { type Past, pastOf } from "./paragraph-history.js";

/** A paragraph of a view, before its text is read. It is several `w:p` when the view drops the marks between them. */
export interface SequenceEntry {
  /** The block of its first paragraph. */
  readonly block: Block;
  readonly paragraphs: readonly Paragraph[];
  /** Those of its last paragraph, as the view has them. */
  readonly properties: OwnProperties;
  readonly number: ItemNumber | undefined;
}

/** Gives a paragraph's past, or nothing if no change is near it. */
export type History = (paragraph: Paragraph) => Past | undefined;

export function historyOf(document: Document): History {
  const revised = new Set<Element>();
  for (const story of document.stories) {
    for (const [unit, index] of story.units()) if (index.hasRevisions) revised.add(unit);
  }
  return (paragraph) => (revised.has(paragraph.unit) ? pastOf(document, paragraph) : undefined);
}

/** The paragraphs that a view shows, in order, with the numbers that they have there. */
export function sequenceOf(document: Document, mode: ReviewMode, history: History): SequenceEntry[] {
  if (mode === ReviewMode.ORIGINAL) return originalSequence(document, history);
  const shown = (block: Block): boolean =>
    block.index >= 0 ||
    (mode === ReviewMode.REDLINE && block.story !== Story.COMMENT && history(block.first) !== undefined);
  let formerNumbers: Map<Paragraph | undefined, ItemNumber | undefined> | undefined;
  const formerNumberOf = ({ last }: Block): ItemNumber | undefined => {
    if (!document.numbering.levelOf(last)) return undefined;
    formerNumbers ??= new Map(originalSequence(document, history).map((each) => [each.paragraphs.at(-1), each.number]));
    return formerNumbers.get(last);
  };
  return document.allBlocks.filter(shown).map((block) => ({
    block,
    paragraphs: block.paragraphs,
    properties: block.last,
    number: block.isStruck ? formerNumberOf(block) : itemNumberOf(document, block),
  }));
}

interface Former {
  readonly block: Block;
  readonly paragraphs: Paragraph[];
  properties: OwnProperties;
  hasContent: boolean;
}

function originalSequence(document: Document, history: History): SequenceEntry[] {
  const present = document.allBlocks
    .filter((block) => block.story !== Story.COMMENT)
    .flatMap((block) => block.paragraphs.map((paragraph) => ({ block, paragraph, past: history(paragraph) })))
    .filter(({ paragraph, past }) => (past ? !past.isAbsent : !paragraph.flow.isStruck));
  const lasts = new Map(present.map(({ paragraph }) => [paragraph.flow, paragraph]));
  const formers: Former[] = [];
  /** Entries whose last mark so far is new, so that the flow's next paragraph continues them. */
  const open = new Map<Flow, Former>();
  for (const { block, paragraph, past } of present) {
    const { flow } = paragraph;
    const { hasContent } = past ?? paragraph;
    const losesMark = past?.losesMark && lasts.get(flow) !== paragraph;
    if (flow instanceof Cell) open.delete(flow.row.table.flow);
    if (!open.has(flow) && losesMark && !hasContent) continue;
    const former = open.get(flow) ?? { block, paragraphs: [], properties: paragraph, hasContent };
    if (!open.has(flow)) formers.push(former);
    former.paragraphs.push(paragraph);
    former.properties = past?.properties ?? paragraph;
    former.hasContent ||= hasContent;
    if (losesMark) open.set(flow, former);
    else open.delete(flow);
  }
  const next = countItems(document);
  return formers.map(({ block, paragraphs, properties, hasContent }) => {
    const isBareSectionBreak = !hasContent && (paragraphs.at(-1) as Paragraph).endsSection;
    return { block, paragraphs, properties, number: next(block.flow, properties, isBareSectionBreak) };
  });
}
