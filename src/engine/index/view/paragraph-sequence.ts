import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Document } from "../../model/document.js";
import type { OwnProperties } from "../../model/indexer.js";
import { originalBlocksOf } from "../../model/original.js";
import type { Block, Paragraph } from "../../model/records.js";
import { itemNumberOf } from "../../model/traits.js";
import type { ItemNumber } from "../../wml/numbering/counter.js";
import { trackedUnitsOf } from "./enclosing-changes.js";

/**
 * A paragraph of a view, before its text is read. It is several `w:p` when the view drops the paragraph marks between
 * them.
 */
export interface SequenceEntry {
  /** The block of its first paragraph. */
  readonly block: Block;
  readonly paragraphs: readonly Paragraph[];
  /** Those of its last paragraph, as the view has them. */
  readonly properties: OwnProperties;
  readonly number: ItemNumber | undefined;
  /** Whether the original view has any text or object in it. The other views do not say. */
  readonly hasContent?: boolean | undefined;
}

/** The paragraphs that a view shows, in order, with the numbers that they have there. */
export function sequenceOf(document: Document, mode: ReviewMode): SequenceEntry[] {
  if (mode === ReviewMode.ORIGINAL) return originalBlocksOf(document);
  const trackedUnits = mode === ReviewMode.REDLINE ? trackedUnitsOf(document.stories) : undefined;
  const isShown = ({ index, story, first }: Block): boolean =>
    index >= 0 || (story !== Story.COMMENT && trackedUnits?.has(first.unit) === true);
  let originalNumbers: Map<Paragraph | undefined, ItemNumber | undefined> | undefined;
  const originalNumberOf = ({ last }: Block): ItemNumber | undefined => {
    if (!document.numbering.levelOf(last)) return undefined;
    originalNumbers ??= new Map(originalBlocksOf(document).map((each) => [each.paragraphs.at(-1), each.number]));
    return originalNumbers.get(last);
  };
  return document.allBlocks.filter(isShown).map((block) => ({
    block,
    paragraphs: block.paragraphs,
    properties: block.last,
    number: block.isStruck ? originalNumberOf(block) : itemNumberOf(document, block),
  }));
}
