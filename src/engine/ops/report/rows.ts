// A report's rows: what it tells of each point.

import type { PointStatus } from "../../../../gen/morph/v1/report_pb.js";
import { withoutLeadingMark } from "../../index/comments/internal-mark.js";
import { type Comment, withReplies } from "../../index/comments/threads.js";
import type { Place } from "../../index/places/place.js";
import type { RedlineStretch } from "../../index/places/sentence.js";
import { shownBlockOf, textWithout } from "../../index/places/shown-text.js";
import type { Document } from "../../model/document.js";
import { derived } from "../../model/document.js";
import { type Block, isInComment } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { allOf, counted } from "../../text/phrasing.js";
import { dependentsMessage } from "../review/list-changes.js";
import type { History } from "./rounds.js";

/** As the message `Point`, but for its redline. */
export interface ReportRow {
  readonly number: number;
  readonly place: Place;
  readonly redline: readonly RedlineStretch[];
  readonly notes: string[];
  readonly authors: { name: string; date: string | undefined }[];
  readonly comments: { author: string; date: string | undefined; text: string; internal: true | undefined }[];
  readonly status: PointStatus;
  readonly rounds: { round: string; title: string; status: PointStatus; authors: string[] }[];
  readonly changeIds: string[];
  readonly dependents: ReturnType<typeof dependentsMessage>;
}

export function rowOf(
  { open, shown, place, now, fates }: History,
  number: number,
  { internal, hasRounds }: { internal: ReadonlySet<Comment>; hasRounds: boolean },
): ReportRow {
  const discussed = open?.threads.length ? open : shown;
  const comments = discussed.threads.flatMap(withReplies);
  const signed = shown.changes.length > 0 ? shown.changes : discussed.threads;
  const dependents = dependentsMessage(shown.document, shown.dependents);
  const isPending = open === shown;
  return {
    number,
    place,
    redline: shown.redline,
    notes: [...shown.notes, ...dependentsNote(dependents), ...(now ? [`It now reads “${now}”.`] : [])],
    authors: [...grouped<{ author: string; date: string | undefined }>(signed, ({ author }) => author)].map(
      ([name, all]) => ({
        name,
        date: all
          .flatMap(({ date }) => date ?? [])
          .sort()
          .at(-1),
      }),
    ),
    comments: comments.map((comment) => ({
      author: comment.author,
      date: comment.date,
      text: textOf(discussed.document, comment),
      internal: internal.has(comment) || undefined,
    })),
    status: (fates.at(-1) as History["fates"][number]).status,
    rounds: hasRounds
      ? fates.map(({ round, status, authors }) => ({
          round: round.name,
          title: round.title,
          status,
          authors: [...authors],
        }))
      : [],
    changeIds: isPending ? shown.changes.map(({ id }) => id) : [],
    dependents: dependents && { ...dependents, ids: isPending ? dependents.ids : [] },
  };
}

const commentBlocksOf = derived("wording", (document) =>
  grouped<Block>(document.allBlocks, ({ flow }) => (isInComment(flow) ? (flow.noteId ?? "") : "")),
);

/** A comment's words without hidden or struck ones. */
function textOf(document: Document, { id }: Comment): string {
  const lines = (commentBlocksOf(document).get(id) ?? []).map((block) =>
    textWithout(shownBlockOf(document, block), "deletedBy").replace(/¶$/, "").trim(),
  );
  return withoutLeadingMark(lines.filter(Boolean).join("\n")).trim();
}

function dependentsNote(dependents: ReportRow["dependents"]): string[] {
  const { numbers = 0, references = 0, contents = 0 } = dependents ?? {};
  const parts = [
    numbers > 0 && counted(numbers, "clause number"),
    references > 0 && counted(references, "cross-reference"),
    contents > 0 && counted(contents, "contents entry", "contents entries"),
  ].filter((part) => part !== false);
  return parts.length > 0 ? [`Also updates ${allOf(parts)}.`] : [];
}

export function statusCountsOf(rows: readonly ReportRow[]): { status: PointStatus; count: number }[] {
  const groups = [...grouped(rows, ({ status }) => String(status)).values()];
  return groups
    .map((all) => ({ status: (all[0] as ReportRow).status, count: all.length }))
    .sort((a, b) => a.status - b.status);
}
