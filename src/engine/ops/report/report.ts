// An issues list. It is built only from what a reader of the files sees, and from comments that may leave.

import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type PointSchema,
  PointStatus,
  ReportFormat,
  type ReportRequest,
  type ReportResponseSchema,
} from "../../../../gen/morph/v1/report_pb.js";
import { DOCX_TYPE } from "../../../ooxml/content-types.js";
import { writeZip } from "../../../ooxml/zip/writer.js";
import { internalIn, repeatedIn } from "../../index/comments/internal-comments.js";
import type { Comment } from "../../index/comments/threads.js";
import { redlineHtmlOf } from "../../index/places/sentence.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { openOther } from "../../model/other-file.js";
import { clipText } from "../../model/passage.js";
import { firstFitting, offsetOf } from "../../text/paging.js";
import { requireWritable } from "../../text/writable.js";
import { docxOf } from "./docx.js";
import { markdownRowOf, reportMarkdownOf } from "./markdown.js";
import { inClauseOrder, pointsOf } from "./points.js";
import { follow, type History, type Round, startHistory } from "./rounds.js";
import { type ReportRow, rowOf, statusCountsOf } from "./rows.js";
import { reportTableOf } from "./table.js";
import { untrackedPointsOf } from "./untracked.js";

interface File extends Round {
  readonly bytes: () => Uint8Array;
  readonly internal: ReadonlySet<Comment>;
  readonly hiddenChanges: number;
  readonly isReturned: boolean;
}

/**
 * The call's attachments are the session's versions, oldest first. With a returned file and `since`, they end at that
 * version, and the session's document is no round.
 */
export function report(
  document: Document,
  request: ReportRequest,
  call: CallContext,
): MessageInitShape<typeof ReportResponseSchema> {
  requireWritable(request.title);
  const files = filesOf(document, request, call);
  const last = files.at(-1) as File;
  const isAudit = request.file.length > 0;
  const since = isAudit
    ? files.length - 2
    : files.findIndex(({ name }) => request.since !== "" && name === request.since);
  const later = new Set<Round>(since < 0 ? [] : files.slice(since + 1));
  const hasNews = ({ fates }: History): boolean => fates.some(({ round }) => later.has(round));
  const isOpen = ({ open }: History): boolean =>
    open !== undefined && (open.changes.length > 0 || open.threads.some(({ isResolved }) => !isResolved));
  const internal = new Set(files.flatMap((file) => [...file.internal]));
  const rows = historiesOf(files, later, call)
    .filter((history) => isOpen(history) || hasNews(history))
    .sort((a, b) => inClauseOrder({ ...a.shown, order: a.order }, { ...b.shown, order: b.order }))
    .map((history, at) => rowOf(history, at + 1, { internal, hasRounds: files.length > 1 }));
  const sent = files[since]?.name;
  const coverage = isAudit
    ? `What came back, against ${request.since ? `“${sent}”` : "the current draft"}`
    : sent === undefined
      ? "Pending changes and open comments"
      : `What is open, and what happened since “${sent}”`;
  const table = reportTableOf(rows, { title: request.title || "Issues list", coverage, now: call.now });
  const withheld = request.includeInternal ? [] : [...new Set([...(files[since]?.internal ?? []), ...last.internal])];
  const facts = {
    total: rows.length,
    counts: statusCountsOf(rows),
    revision: call.revision,
    withheldComments: request.includeInternal ? 0 : [...last.internal].filter(({ parent }) => !parent).length,
    warnings: warningsOf(rows, withheld, last),
  };
  if (request.format === ReportFormat.DOCX) return { ...facts, file: docxOf(table, document), contentType: DOCX_TYPE };
  const isMarkdown = request.format === ReportFormat.MARKDOWN;
  const { page, nextCursor } = pageOf(rows, request, call, (row) =>
    isMarkdown ? markdownRowOf(table, row).length : JSON.stringify(pointMessage(row)).length,
  );
  return {
    ...facts,
    nextCursor,
    ...(isMarkdown ? { content: reportMarkdownOf(table, page) } : { points: page.map(pointMessage) }),
  };
}

function filesOf(
  current: Document,
  { file, fileName, since, includeInternal }: ReportRequest,
  call: CallContext,
): File[] {
  const read = (name: string, title: string, document: Document, bytes: () => Uint8Array, isReturned = false): File => {
    const internal = internalIn(document, call.internalComments);
    return {
      name,
      title,
      document,
      bytes,
      isReturned,
      internal,
      ...pointsOf(document, (thread) => includeInternal || !internal.has(thread)),
    };
  };
  const files = (call.attachments ?? []).map((version) =>
    read(
      version.name,
      version.name === "original" ? "As uploaded" : version.name,
      openOther(version, `The version "${version.name}"`),
      () => version.docx,
    ),
  );
  if (file.length === 0 || !since)
    files.push(read("current", "Current draft", current, () => writeZip(current.pkg.entries())));
  if (file.length > 0)
    files.push(
      read(
        "returned",
        "Returned draft",
        openOther({ docx: file }, fileName || "The file that came back"),
        () => file,
        true,
      ),
    );
  return files;
}

/** What changed with no tracked change is looked for only in the `audited` rounds. */
function historiesOf(files: readonly File[], audited: ReadonlySet<Round>, call: CallContext): History[] {
  const [first] = files as [File];
  let histories = first.points.map((point) =>
    startHistory(point, first, files.length > 1 ? PointStatus.PROPOSED : PointStatus.PENDING),
  );
  for (const [at, to] of files.slice(1).entries()) {
    const from = files[at] as File;
    const untracked = audited.has(to) ? untrackedPointsOf(from.document, to, call) : [];
    const found = untracked.map((point) => ({ ...startHistory(point, to, PointStatus.UNTRACKED), open: undefined }));
    histories = follow([...histories, ...found], from, to, call);
  }
  return histories;
}

function pointMessage({ redline, rounds, ...row }: ReportRow): MessageInitShape<typeof PointSchema> {
  return { ...row, redline: redlineHtmlOf(redline), rounds: rounds.map(({ title, ...round }) => round) };
}

/** Rows have no ids, so a cursor holds for one revision. */
function pageOf(
  rows: readonly ReportRow[],
  { cursor, limit = rows.length, maxChars }: ReportRequest,
  { revision }: CallContext,
  lengthOf: (row: ReportRow) => number,
): { page: ReportRow[]; nextCursor: string | undefined } {
  const keyOf = ({ number }: ReportRow): string => `${revision}-${number}`;
  const start = offsetOf(rows, cursor, keyOf);
  const rest = rows.slice(start, start + limit);
  const page = maxChars === undefined ? rest : firstFitting(rest, maxChars, lengthOf);
  const next = rows[start + page.length];
  return { page, nextCursor: next && keyOf(next) };
}

function warningsOf(rows: readonly ReportRow[], withheld: readonly Comment[], { hiddenChanges }: File): string[] {
  const texts = rows.flatMap(({ redline, comments }) => [
    ...redline.flatMap(({ text, tag }) => (tag === "ins" ? text : [])),
    ...comments.map(({ text }) => text),
  ]);
  const repeated = [...new Set(repeatedIn(texts, withheld).map(({ id }) => id))];
  return [
    rows.some(({ comments }) => comments.some(({ internal }) => internal)) &&
      "The report holds internal comments, so do not send it to the other side.",
    repeated.length > 0 &&
      `A change or a comment in the report repeats the words of internal comments: ${clipText(repeated.join(", "), 200)}. Read it before you send it.`,
    hiddenChanges > 0 &&
      `Changes to hidden text are left out (${hiddenChanges}). GET /document/track-changes lists them.`,
  ].filter((warning) => warning !== false);
}
