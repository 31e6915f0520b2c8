// What a session's history says of a write. It reads only what the transaction already holds.

import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { lastCommentId } from "../edit/steps/comment-parts.js";
import type { Transaction } from "../edit/transaction/transaction.js";
import { changeNamed, type PendingChange } from "../index/changes/changes.js";
import { commentsOf } from "../index/comments/threads.js";
import { clauseOf } from "../index/outline/clauses.js";
import type { FlushedState } from "../model/change-set.js";
import { clipText } from "../model/passage.js";
import { Block, isInComment } from "../model/records.js";
import type { Combined } from "../ops/combine/combine.js";
import { lastDecision } from "../ops/review/decide.js";
import { oneLine } from "../text/one-line.js";
import { counted } from "../text/phrasing.js";
import { wholeGap, withoutSameEnds } from "../text/sequence.js";

const LINE_LENGTH = 160;
const QUOTE_LENGTH = 48;
const MOST_LISTED_IDS = 300;
/** A number in brackets, as in "thirty (30)", is one word. */
const WORD = /[\p{L}\p{M}\p{N}]+|\(\d+\)|./gsu;

/** The operations that the words which they change do not explain, by the name in their receipt or its first part. */
const PHRASES: ReadonlyMap<string, string> = new Map([
  ["blocks.move", "Moved text"],
  ["blocks.copy", "Copied text"],
  ["schedules.create", "Added the title and content"],
  ["blocks.split", "Split a paragraph"],
  ["blocks.join", "Joined two paragraphs"],
  ["format", "Changed the formatting"],
  ["tables.create", "Inserted a table"],
  ["tables.insertRow", "Inserted a table row"],
  ["tables.deleteRow", "Deleted a table row"],
  ["tables.insertColumn", "Inserted a table column"],
  ["tables.deleteColumn", "Deleted a table column"],
  ["footnotes.insert", "Inserted a footnote"],
  ["trackChanges.counter", "Countered a change"],
  ["trackChanges.withdraw", "Withdrew a change"],
  ["references.fix", "Corrected references"],
  ["comments.reply", "Replied to a comment"],
  ["comments.edit", "Edited a comment"],
  ["comments.delete", "Deleted a comment"],
  ["comments.resolve", "Resolved a comment"],
  ["comments.reopen", "Reopened a comment"],
  ["comments.mark_internal", "Marked a comment as internal"],
  ["comments.mark_external", "Marked a comment as external"],
]);

const STORY_NAMES: ReadonlyMap<Story, string> = new Map([
  [Story.HEADER, "a header"],
  [Story.FOOTER, "a footer"],
  [Story.FOOTNOTE, "a footnote"],
  [Story.ENDNOTE, "an endnote"],
  [Story.TEXT_BOX, "a text box"],
]);

/** The words that a paragraph lost and gained. */
interface Rewording {
  readonly id: string;
  readonly removed: string;
  readonly inserted: string;
}

/** One line for a person. It never quotes a comment, which may be internal. */
export function summaryOf(tx: Transaction, name: string, response: { readonly operation?: string }): string {
  if (name === "combine") return clipText(printable(describeCombining(tx, response as Combined)), LINE_LENGTH);
  const lead = name === "compare" ? `Compared with a draft, as ${tx.call.author.name}: ` : "";
  return clipText(printable(lead + describe(tx, response.operation ?? "")), LINE_LENGTH);
}

/** The paragraphs and rows that a write changed, with the last paragraph of a comment that it acted on. */
export function touchedIdsOf(tx: Transaction): readonly string[] | undefined {
  const { changes, document } = tx;
  if (Math.max(changes.before.size, changes.after.size) > 4 * MOST_LISTED_IDS) return undefined;
  const ids = [...changes.removed, ...changes.added, ...changes.rewritten];
  const commentId = ids.length === 0 ? tx.get(lastCommentId) : undefined;
  const key = commentId && commentsOf(document).get(commentId)?.key;
  return listedIds(key ? [key] : ids);
}

export const listedIds = (ids: readonly string[]): readonly string[] | undefined =>
  ids.length > MOST_LISTED_IDS ? undefined : ids;

function describeCombining(
  { document }: Transaction,
  { summary, settledIds, trackedChangeIds = [] }: Combined,
): string {
  const changes = trackedChangeIds.flatMap((id) => changeNamed(document, id) ?? []);
  const brought = counted(changes.length, "change") + byWhom(changes);
  if (settledIds?.length) return `Settled ${counted(settledIds.length, "conflict")}, and brought in ${brought}`;
  return `Combined a copy: ${brought}${summary?.conflicts ? `, with ${counted(summary.conflicts, "conflict")}` : ""}`;
}

function describe(tx: Transaction, operation: string): string {
  const place = (word: string, ids: Iterable<string> = [...tx.touched, ...tx.changes.after.keys()]): string => {
    const name = placeOf(tx, ids);
    return name ? ` ${word} ${name}` : "";
  };
  const decision = tx.get(lastDecision);
  if (decision) {
    const { verdict, changes } = decision;
    const verb = verdict === "accept" ? "Accepted" : "Rejected";
    return `${verb} ${counted(changes.length, "change")}${byWhom(changes)}${changes.length === 1 ? place("in") : ""}`;
  }
  if (operation === "comments.create") return `Commented${place("on")}`;
  const phrase = PHRASES.get(operation) ?? PHRASES.get(operation.split(".")[0] as string);
  if (phrase) return phrase + place("in");
  const [first, ...others] = rewordingsOf(tx);
  if (!first) return tx.get(lastCommentId) ? `Worked on comments${place("in")}` : `Made a change${place("in")}`;
  const isRepeated = others.every(({ removed, inserted }) => removed === first.removed && inserted === first.inserted);
  if (others.length > 0 && isRepeated) return `${wordingOf(first)} in ${counted(others.length + 1, "paragraph")}`;
  const more = others.length > 0 ? `, and changed ${counted(others.length, "more paragraph")}` : "";
  return wordingOf(first) + place("in", [first.id]) + more;
}

function rewordingsOf({ changes }: Transaction): Rewording[] {
  return [...changes.reworded, ...changes.added, ...changes.removed].flatMap((id) => {
    const [was, now] = differingWords(textOf(changes.before.get(id)), textOf(changes.after.get(id)));
    const gap = withoutSameEnds(wholeGap(was, now), (i, j) => was[i] === now[j]);
    const removed = was.slice(gap.from, gap.to).join("").trim();
    const inserted = now.slice(gap.freshFrom, gap.freshTo).join("").trim();
    return removed || inserted ? { id, removed, inserted } : [];
  });
}

function textOf(version: FlushedState | undefined): string {
  const { flow, text = "" } = version?.paragraph ?? {};
  return flow && !isInComment(flow) ? text : "";
}

/** The words of two texts, and each character between them, from the space before they differ to the one after. */
function differingWords(was: string, now: string): [string[], string[]] {
  if (was === "" || now === "") return [[was], [now]];
  const { from, to } = withoutSameEnds(wholeGap(was, now), (i, j) => was[i] === now[j]);
  const start = was.slice(0, from).lastIndexOf(" ") + 1;
  const space = was.indexOf(" ", to);
  const sameEnd = space < 0 ? 0 : was.length - space - 1;
  const wordsOf = (text: string): string[] => text.slice(start, text.length - sameEnd).match(WORD) ?? [];
  return [wordsOf(was), wordsOf(now)];
}

function wordingOf({ removed, inserted }: Rewording): string {
  if (removed && inserted) return `Replaced ${quoted(removed)} with ${quoted(inserted)}`;
  return removed ? `Deleted ${quoted(removed)}` : `Inserted ${quoted(inserted)}`;
}

/** The clause or story of the first of these blocks that is left. */
function placeOf({ document }: Transaction, ids: Iterable<string>): string | undefined {
  for (const id of ids) {
    const block = document.find(id);
    if (!(block instanceof Block) || isInComment(block.flow)) continue;
    const clause = clauseOf(document, block);
    if (clause) return /^\p{L}{4}/u.test(clause) ? clause : `clause ${clause}`;
    return STORY_NAMES.get(block.story) ?? (block.text.trim() ? `the paragraph ${quoted(block.text, 24)}` : undefined);
  }
  return undefined;
}

function byWhom(changes: readonly PendingChange[]): string {
  const authors = [...new Set(changes.map(({ author }) => author))].filter(Boolean);
  if (authors.length === 0) return "";
  return ` by ${authors.length > 2 ? `${authors.length} authors` : authors.join(" and ")}`;
}

const quoted = (text: string, length = QUOTE_LENGTH): string => `"${clipText(printable(text), length)}"`;
const printable = (text: string): string => oneLine(text.replace(/\p{Cc}/gu, " "));
