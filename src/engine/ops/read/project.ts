import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  ProjectionFormat,
  type ProjectRequest,
  type ProjectResponseSchema,
  ReviewMode,
} from "../../../../gen/morph/v1/content_pb.js";
import { discussionsOf, threadIdsOf } from "../../index/comments/discussions.js";
import { type Address, hasAddress } from "../../index/locate/nodes.js";
import { rangeTest, scopeOf } from "../../index/locate/scope.js";
import { View, type ViewEntry } from "../../index/view/view.js";
import { NONE, type ViewParagraph } from "../../index/view/view-types.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { unreadableIn } from "../../model/facts.js";
import { uncertainLabelsIn } from "../../model/traits.js";
import { firstFitting, offsetOf } from "../../text/paging.js";
import { htmlOf } from "./html.js";
import { markdownOf } from "./markdown.js";
import { extentWarnings } from "./outline-warnings.js";

/** What the markup of a cell and its row adds to a paragraph, at most. */
const CELL_CHARACTERS = { [ProjectionFormat.HTML]: 50, [ProjectionFormat.MARKDOWN]: 6 };

export function project(
  document: Document,
  request: ProjectRequest,
  { revision, internalComments }: CallContext,
): MessageInitShape<typeof ProjectResponseSchema> {
  const format = request.format || ProjectionFormat.HTML;
  const reviewMode = request.reviewMode || ReviewMode.REDLINE;
  const view = new View(document, reviewMode, reviewMode === ReviewMode.REDLINE ? threadIdsOf(document) : undefined);
  const discussions = discussionsOf(document, internalComments);
  const render = (paragraphs: readonly ViewParagraph[]): string =>
    (format === ProjectionFormat.MARKDOWN ? markdownOf : htmlOf)(paragraphs, discussions);
  const sizeOf = (paragraph: ViewParagraph): number =>
    render([{ ...paragraph, cells: NONE }]).length + paragraph.cells.length * CELL_CHARACTERS[format];

  const section = sectionOf(view, request);
  const rest = section.slice(offsetOf(section, request.cursor, keyOf));
  const page = request.maxChars ? readUpTo(view, rest, request.maxChars, sizeOf) : rest.map((each) => view.read(each));
  const next = rest[page.length];
  return {
    format,
    reviewMode,
    content: render(page),
    revision,
    nextCursor: next && keyOf(next),
    warnings: [...unreadableIn(document), ...uncertainLabelsIn(document), ...extentWarnings(document, request)],
  };
}

const keyOf = ({ paragraphs }: ViewEntry): string => paragraphs[0]?.id ?? "";

/** A section's entries, and then those of the notes that it cites. */
function sectionOf({ document, entries }: View, address: Address): readonly ViewEntry[] {
  if (!hasAddress(address)) return entries;
  const isInSection = rangeTest(document, scopeOf(document, address, { section: true }));
  const cited = new Set(entries.flatMap((entry) => (isInSection(entry.block) ? entry.cited.map(({ id }) => id) : [])));
  return entries.filter(({ block, note }) => isInSection(block) || (note && cited.has(note.id)));
}

/** At least one paragraph, and whole rows where a row is smaller than a page. */
function readUpTo(
  view: View,
  entries: readonly ViewEntry[],
  budget: number,
  sizeOf: (paragraph: ViewParagraph) => number,
): ViewParagraph[] {
  const read: ViewParagraph[] = [];
  const { length } = firstFitting(entries, budget, (entry) => {
    const paragraph = view.read(entry);
    read.push(paragraph);
    return sizeOf(paragraph);
  });
  const rowId = read[length]?.cells[0]?.rowId;
  const rowStart = rowId ? read.findIndex(({ cells }) => cells[0]?.rowId === rowId) : -1;
  return read.slice(0, rowStart > 0 ? rowStart : length);
}
