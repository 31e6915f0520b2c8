// The words of each cell of a report. Markdown and DOCX only dress these.

import { PointStatus } from "../../../../gen/morph/v1/report_pb.js";
import { INTERNAL_MARK } from "../../index/comments/internal-mark.js";
import type { RedlineStretch } from "../../index/places/sentence.js";
import { oneLine } from "../../text/one-line.js";
import { counted } from "../../text/phrasing.js";
import { type ReportRow, statusCountsOf } from "./rows.js";

/** Words of a cell. `minor` is small print, and a new line in `text` starts another line. */
export interface Words {
  readonly text: string;
  readonly tag: RedlineStretch["tag"] | "strong" | "minor";
}

/** A cell is paragraphs of words. */
export type ReportCell = readonly (readonly Words[])[];

export interface Column {
  readonly heading: string;
  /** Its share of the width. */
  readonly weight: number;
  readonly cellOf: (row: ReportRow) => ReportCell;
}

export interface ReportTable {
  readonly title: string;
  /** The lines between the title and the table. */
  readonly lead: readonly string[];
  readonly columns: readonly Column[];
  readonly rows: readonly ReportRow[];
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
const spaced = (redline: readonly RedlineStretch[]): Words[] =>
  redline.flatMap((stretch, at) =>
    stretch.tag === "del" && redline[at - 1]?.tag === "del" ? [plain(" "), stretch] : stretch,
  );

/** A name that is made of a clause, a title and a label is set on as many lines. */
function placeCell({ place: { name, clause = "", title = "", label = "" } }: ReportRow): ReportCell {
  const parts = [clause, clause.includes(title) ? "" : title, label].filter(Boolean);
  const [first = "", ...rest] = parts[0] && name.startsWith(parts[0]) ? parts : [name];
  return [[strong(first)], ...rest.map((text) => [plain(text)])];
}

function reasonCell({ comments, authors }: ReportRow): ReportCell {
  const isOneVoice = comments.length === 1 && authors.length === 1 && comments[0]?.author === authors[0]?.name;
  return comments.map(({ author, text, internal }) => [
    ...(internal ? [strong(INTERNAL_MARK)] : []),
    ...(isOneVoice || !author ? [] : [strong(`${author}:`), plain(" ")]),
    plain(text),
  ]);
}

/** The status, and then each round in which something happened. */
function statusCell({ status, rounds }: ReportRow): ReportCell {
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

export function reportTableOf(
  rows: readonly ReportRow[],
  { title, coverage, now }: { title: string; coverage: string; now: Date },
): ReportTable {
  const hasRounds = rows.some(({ rounds }) => rounds.length > 0);
  const counts = statusCountsOf(rows).map(({ status, count }) => `${count} ${STATUS_WORDS.get(status)?.toLowerCase()}`);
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
