// The review page's view of a document, in pieces that are named by digests. The digests come from the index and from
// checksums of bytes, so after a commit only the pieces that it changed are parsed and sent, on whichever replica.

import { crc32 } from "node:zlib";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type {
  GetReviewRequest,
  GetReviewResponseSchema,
  ReviewPieceSchema,
  StretchSchema,
} from "../../../../gen/morph/v1/review_page_pb.js";
import { changesOf } from "../../index/changes/changes.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { threadIdsOf } from "../../index/comments/discussions.js";
import { internalIn } from "../../index/comments/internal-comments.js";
import { dependentChangesOf } from "../../index/dependents/dependents.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { placeOfChange } from "../../index/places/place.js";
import { addressesOf, View, type ViewEntry } from "../../index/view/view.js";
import type { CallContext } from "../../model/call-context.js";
import { stylesAndListsIn } from "../../model/definitions.js";
import type { Document } from "../../model/document.js";
import { fieldsOpenAt } from "../../model/open-fields.js";
import type { Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { digestOf } from "../../text/digest.js";
import { commentMessage, threadsOf } from "../comments/list-comments.js";
import { fingerprintsOf } from "../review/decide-seen.js";
import { changeMessage } from "../review/list-changes.js";
import { cardOf } from "./change-card.js";

type Content = MessageInitShape<typeof ReviewPieceSchema>["content"];

interface Piece {
  readonly digest: string;
  /** What it counts for against the request's limit. */
  readonly size: number;
  read(): Content;
}

/** A stretch has about this many paragraphs. */
const STRETCH = 32;

export function getReview(
  document: Document,
  { reviewMode, known, limit = Number.POSITIVE_INFINITY }: GetReviewRequest,
  call: CallContext,
): MessageInitShape<typeof GetReviewResponseSchema> {
  // Splitting a part into segments writes missing ids into its bytes. Left to the first commit, that would change
  // every checksum.
  for (const { part } of document.stories) part.splitIntoSegments();
  const text = textOf(new View(document, reviewMode || ReviewMode.REDLINE, threadIdsOf(document)));
  const { revision } = call;
  const margin = annotationPiecesOf(document, call);
  const had = new Set(known);
  const lacking = (pieces: readonly Piece[]): MessageInitShape<typeof ReviewPieceSchema>[] => {
    let room = limit;
    return pieces.flatMap(({ digest, size, read }) => {
      if (room <= 0 || had.has(digest)) return [];
      room -= size;
      return [{ digest, content: read() }];
    });
  };
  return {
    revision,
    text: text.map(({ digest }) => digest),
    margin: margin.map(({ digest }) => digest),
    pieces: [...lacking(text), ...lacking(margin)],
  };
}

function textOf(view: View): Piece[] {
  const links = digestOf([...addressesOf(view.document).values()].map((addresses) => [...addresses]));
  return stretchesOf(view.entries).map((entries) => ({
    digest: digestOf([links, entries.map((entry, index) => signatureOf(view, entry, entries[index - 1]))]),
    size: entries.length,
    read: () => {
      const stretch = { paragraphs: entries.map((entry) => view.read(entry)) };
      return { case: "stretch", value: stretch as MessageInitShape<typeof StretchSchema> };
    },
  }));
}

/**
 * Cuts at paragraphs chosen by their ids, so that a new paragraph moves no cut. A row, or rows merged, stay together.
 */
function stretchesOf(entries: readonly ViewEntry[]): ViewEntry[][] {
  const merged = new Set(entries.flatMap(({ cells: [cell] }) => (cell?.isContinued ? [cell.rowId] : [])));
  const stretches: ViewEntry[][] = [];
  let isDue = true;
  entries.forEach((entry, index) => {
    const previous = entries[index - 1];
    const rowId = entry.cells[0]?.rowId;
    const isBound = rowId !== undefined && (rowId === previous?.cells[0]?.rowId || merged.has(rowId));
    if (!previous || (isDue && !isBound)) {
      stretches.push([]);
      isDue = false;
    }
    stretches.at(-1)?.push(entry);
    isDue ||= Math.imul(Number.parseInt(entry.block.id, 16), 0x9e37_79b1) >>> 0 < 2 ** 32 / STRETCH;
  });
  return stretches;
}

/** All that `View.read` makes a paragraph from. */
function signatureOf({ document, mode }: View, entry: ViewEntry, previous: ViewEntry | undefined): unknown {
  const { block, paragraphs, properties, number, cells, boxChanges, openThreads, note, cited } = entry;
  const isTracked = block.hasTrackedChanges || cells.some(({ changes }) => changes.length > 0);
  return [
    paragraphs.map((paragraph) => checksumOf(document, paragraph)),
    block.id,
    (isTracked || stylesAndListsIn(document, mode) !== document) && mode,
    fieldsOpenAt(document, paragraphs[0] as Paragraph, mode).map(({ code }) => code),
    number?.label,
    document.styles.paragraphStyle(properties.styleId).name,
    cells === previous?.cells || cells,
    boxChanges,
    openThreads,
    note,
    cited,
  ];
}

const checksumOf = remembered((document, paragraph) => crc32(document.elementOf(paragraph).parsedBytes));

/** Changes and threads by the place of their first block. Those with none come last. */
function annotationPiecesOf(document: Document, call: CallContext): Piece[] {
  const internal = internalIn(document, call.internalComments);
  const fingerprints = fingerprintsOf(document);
  const dependents = dependentChangesOf(document);
  const changes = changesOf(document).map((change) => {
    const [block] = change.blocks;
    const [fingerprint, causedBy] = [fingerprints.get(change.id), dependents.get(change.id)?.cause];
    const blocks = [...change.blocks];
    const around = blocks.flatMap((each) => [
      clauseOf(document, each),
      ...each.paragraphs.map((paragraph) => checksumOf(document, paragraph)),
    ]);
    // The names of a note's place and of a move's two ends also depend on blocks that the change does not touch.
    const isNamedFromAfar = change.type === ChangeType.MOVE || blocks.some(({ story }) => story !== Story.BODY);
    const names = isNamedFromAfar ? [placeOfChange(document, change).name, cardOf(document, change).movedFrom] : [];
    const place = [...around, ...names, change.date, change.subject, causedBy, ...change.blockIds];
    const read = (): Content => ({
      case: "change",
      value: {
        ...cardOf(document, change),
        change: {
          ...changeMessage(document, change, call),
          handle: undefined,
          place: placeOfChange(document, change),
          causedBy,
        },
        fingerprint,
      },
    });
    return { block, digest: `${fingerprint}${crc32(place.join()).toString(36)}`, size: 1, read };
  });
  const threads = threadsOf(document).map((thread) => {
    const value = withoutTargets(commentMessage(document, thread, internal));
    const read = (): Content => ({ case: "thread", value });
    return { block: anchorsOf(document).get(thread.id)?.block, digest: digestOf(value), size: 1, read };
  });
  const last = document.allBlocks.length;
  return [...changes, ...threads].sort((a, b) => (a.block?.order ?? last) - (b.block?.order ?? last));
}

type CommentMessage = ReturnType<typeof commentMessage>;

/** A target goes stale with any edit to its block, and a reader needs none. */
function withoutTargets(comment: CommentMessage): CommentMessage {
  const replies = (comment.replies as CommentMessage[]).map(withoutTargets);
  return { ...comment, target: undefined, handle: undefined, replies };
}
