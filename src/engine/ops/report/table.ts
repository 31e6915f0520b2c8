// A report's rows, and the words of each cell. Markdown and DOCX only dress these.

import { PointStatus } from "../../../../gen/morph/v1/report_pb.js";
import { INTERNAL_MARK, withoutLeadingMark } from "../../index/comments/internal-mark.js";
import { type Comment, withReplies } from "../../index/comments/threads.js";
import type { Place } from "../../index/places/place.js";
import type { Stretch } from "../../index/places/sentence.js";
import { shownBlockOf } from "../../index/places/shown-text.js";
import type { Document } from "../../model/document.js";
import { derived } from "../../model/document.js";
import { type Block, isInComment } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { oneLine } from "../../text/one-line.js";
import { allOf, counted } from "../../text/phrasing.js";
import { dependentsMessage } from "../review/list-changes.js";
import type { History } from "./rounds.js";

/** As the message `Point`, but for its redline. */
export interface Row {
  readonly number: number;
  readonly place: Place;
  readonly redline: readonly Stretch[];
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
): Row {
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
  const lines = (commentBlocksOf(document).get(id) ?? []).map((block) => {
    const { text, runs } = shownBlockOf(document, block);
    return runs
      .map(({ start, end, deletedBy }) => (deletedBy ? "" : text.slice(start, end)))
      .join("")
      .replace(/¶$/, "")
      .trim();
  });
  return withoutLeadingMark(lines.filter(Boolean).join("\n")).trim();
}

function dependentsNote(dependents: Row["dependents"]): string[] {
  const { numbers = 0, references = 0, contents = 0 } = dependents ?? {};
  const parts = [
    numbers > 0 && counted(numbers, "clause number"),
    references > 0 && counted(references, "cross-reference"),
    contents > 0 && counted(contents, "contents entry", "contents entries"),
  ].filter((part) => part !== false);
  return parts.length > 0 ? [`Also updates ${allOf(parts)}.`] : [];
}

export function countsOf(rows: readonly Row[]): { status: PointStatus; count: number }[] {
  const groups = [...grouped(rows, ({ status }) => String(status)).values()];
  return groups
    .map((all) => ({ status: (all[0] as Row).status, count: all.length }))
    .sort((a, b) => a.status - b.status);
}

/** Words of a cell. `minor` is small print, and a new line in `text` starts another line. */
export interface Words {
  readonly text: string;
  readonly tag: Stretch["tag"] | "strong" | "minor";
}

/** A cell is paragraphs of words. */
export type Cell = readonly (readonly Words[])[];

export interface Column {
  readonly heading: string;
  /** Its share of the width. */
  readonly weight: number;
  readonly cellOf: (row: Row) => Cell;
}

export interface Table {
  readonly title: string;
  /** The lines between the title and the table. */
  readonly lead: readonly string[];
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
}

const STATUS_WORDS = new Map([
  [PointStatus.PROPOSED, "Proposed"],
  [PointStatus.PENDING, "Open"],
  [PointStatus.MODIFIED, "Modified"],
  [PointStatus.ACCEPTED, "Accepted"],
  [PointStatus.REJECTED, "Rejected"],
  [PointStatus.RESOLVED, "Resolved"],
  [PointStatus.UNTRACKED, "Changed without tracking"],
]);

let dayFormat: Intl.DateTimeFormat | undefined;

/** The format is made on first use, as it loads the calendar's data. */
function formatDay(time: Date | number): string {
  dayFormat ??= new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
  return dayFormat.format(time);
}

/** The day as the file states it. Word writes local time as if it were UTC. */
function dayOf(date: string | undefined): string {
  const time = Date.parse(date?.slice(0, 10) ?? "");
  return time > 0 ? formatDay(time) : "";
}

const plain = (text: string): Words => ({ text, tag: "" });
const strong = (text: string): Words => ({ text, tag: "strong" });
const minor = (text: string): Words => ({ text, tag: "minor" });

/** Struck wordings that follow each other are kept apart. */
const spaced = (redline: readonly Stretch[]): Words[] =>
  redline.flatMap((stretch, at) =>
    stretch.tag === "del" && redline[at - 1]?.tag === "del" ? [plain(" "), stretch] : stretch,
  );

/** A name that is made of a clause, a title and a label is set on as many lines. */
function placeCell({ place: { name, clause = "", title = "", label = "" } }: Row): Cell {
  const parts = [clause, clause.includes(title) ? "" : title, label].filter(Boolean);
  const [first = "", ...rest] = parts[0] && name.startsWith(parts[0]) ? parts : [name];
  return [[strong(first)], ...rest.map((text) => [plain(text)])];
}

function reasonCell({ comments, authors }: Row): Cell {
  const isOneVoice = comments.length === 1 && authors.length === 1 && comments[0]?.author === authors[0]?.name;
  return comments.map(({ author, text, internal }) => [
    ...(internal ? [strong(INTERNAL_MARK)] : []),
    ...(isOneVoice || !author ? [] : [strong(`${author}:`), plain(" ")]),
    plain(text),
  ]);
}

/** The status, and then each round in which something happened. */
function statusCell({ status, rounds }: Row): Cell {
  const told = rounds.filter((each, at) => at === 0 || each.status !== PointStatus.PENDING || each.authors.length > 0);
  return [
    [strong(STATUS_WORDS.get(status) as string)],
    ...told.map(({ title, status, authors }) => {
      const isComment = status === PointStatus.PENDING && authors.length > 0;
      const words = isComment
        ? "comment"
        : status === PointStatus.UNTRACKED
          ? "found"
          : STATUS_WORDS.get(status)?.toLowerCase();
      const isSigned = authors.length > 0 && (isComment || status === PointStatus.MODIFIED);
      return [minor(`${title}: ${words}${isSigned ? ` by ${authors.join(", ")}` : ""}`)];
    }),
  ];
}

export function tableOf(
  rows: readonly Row[],
  { title, coverage, now }: { title: string; coverage: string; now: Date },
): Table {
  const hasRounds = rows.some(({ rounds }) => rounds.length > 0);
  const counts = countsOf(rows).map(({ status, count }) => `${count} ${STATUS_WORDS.get(status)?.toLowerCase()}`);
  const total = counted(rows.length, "point") + (hasRounds ? ` (${counts.join(", ")})` : "");
  const isInternal = rows.some(({ comments }) => comments.some(({ internal }) => internal));
  const columns: (Column | false)[] = [
    { heading: "#", weight: 4, cellOf: ({ number }) => [[plain(String(number))]] },
    { heading: "Clause", weight: 14, cellOf: placeCell },
    {
      heading: "Wording",
      weight: 36,
      cellOf: ({ redline, notes }) =>
        [spaced(redline), ...notes.map((note) => [minor(note)])].filter(({ length }) => length > 0),
    },
    {
      heading: "By",
      weight: 11,
      cellOf: ({ authors }) =>
        authors.map(({ name, date }) => [plain(name), ...(dayOf(date) ? [minor(`\n${dayOf(date)}`)] : [])]),
    },
    { heading: "Reason", weight: 18, cellOf: reasonCell },
    hasRounds && { heading: "Status", weight: 14, cellOf: statusCell },
    { heading: "Response", weight: 17, cellOf: () => [] },
  ];
  return {
    title: oneLine(title),
    lead: [
      `${coverage}, as of ${formatDay(now)}: ${total}.`,
      ...(isInternal ? ["This list holds internal comments. Do not send it to the other side."] : []),
    ],
    columns: columns.filter((column) => column !== false),
    rows,
  };
}
