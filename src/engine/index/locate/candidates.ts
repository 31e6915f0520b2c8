import { type Document, derived } from "../../model/document.js";
import { Block, type Paragraph } from "../../model/records.js";
import type { Pattern } from "../../text/patterns.js";
import { Sketches } from "../../text/sketches.js";

/** A word may run on into the next paragraph of a block. */
function addTo(sketches: Sketches, { id, text, isMarkDeleted, runsOn }: Paragraph): void {
  sketches.add(id, isMarkDeleted || runsOn ? undefined : text);
}

/** A paragraph that is written again gets a further sketch. The earlier ones only cost time, until they are too many. */
const sketchesOf = derived(
  "document",
  ({ stories }) => {
    const lengthOf = (paragraphs: readonly Paragraph[]): number =>
      paragraphs.reduce((sum, { text }) => sum + text.length, 0);
    const sketches = new Sketches(stories.reduce((sum, { paragraphs }) => sum + lengthOf(paragraphs), 0));
    for (const { paragraphs } of stories) for (const paragraph of paragraphs) addTo(sketches, paragraph);
    return { sketches, most: 2 * sketches.size + 100 };
  },
  (known, changes) => {
    if (known.sketches.size + changes.after.size > known.most) return undefined;
    for (const paragraph of changes.paragraphs("after")) addTo(known.sketches, paragraph);
    return known;
  },
);

/** Sketching takes about as long as this many searches without it, so it waits until they have been made. */
const PLAIN_SEARCHES = 3;
const searchesOf = derived("document", () => ({ count: 0 }));

/** The blocks of a scope that may hold a pattern, in order. So a search of the whole document reads few of them. */
export function candidateBlocks(
  document: Document,
  { pattern, regex }: Pattern,
  scope: readonly Block[],
): readonly Block[] {
  const isSketched = scope === document.blocks && !regex && searchesOf(document).count++ >= PLAIN_SEARCHES;
  const ids = isSketched ? sketchesOf(document).sketches.candidatesFor(pattern) : undefined;
  if (!ids) return scope;
  const blocks = new Set(ids.map((id) => document.find(id)));
  return [...blocks]
    .filter((block): block is Block => block instanceof Block && block.index >= 0)
    .sort((a, b) => a.index - b.index);
}
