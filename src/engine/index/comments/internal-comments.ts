// Which comments are internal. The file says so by a mark. The session also keeps keys, for when that mark is lost.
import { hash } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { containing } from "../../text/containing.js";
import { NEUTRAL_AUTHOR, stampOf } from "../../text/signature.js";
import { anchorsOf } from "./comment-anchors.js";
import { INTERNAL_MARK, withoutMarks } from "./internal-mark.js";
import { type Comment, commentsOf, threadRootOf, withReplies } from "./threads.js";

/** Short digests, which the host stores. None holds a comment's text. */
export type InternalKeys = readonly string[] | undefined;

/** Fewer letters than this, as in "Agreed.", are what anyone might write. */
const DISTINCTIVE_LETTERS = 16;
/** A comment this long is known inside a longer text too. A shorter one may be only the name of a topic. */
const QUOTABLE_LETTERS = 24;
/** A reworded comment on the same phrase is known by this many letters at either end. */
const END_LETTERS = 20;

interface Keys {
  /** Each names this very comment, whatever its text has become. All but the first were stored by format 1. */
  readonly identities: readonly [string, ...string[]];
  /** Each matches a comment that says much the same, whatever its ids have become. The first is of all its words. */
  readonly likenesses: readonly [string, ...string[]];
  /** Says that this comment is external in this wording, although it is like an internal one. */
  readonly exemption: string;
  /** Says that a reviewer made this comment internal, so that its writer cannot release it. */
  readonly hold: string;
}

const digest = (...parts: string[]): string => hash("sha256", parts.join("\0"), "base64url").slice(0, 8);

const lettersOf = (text: string): string =>
  withoutMarks(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** The key by which format 1 named a comment. */
export function commentKeyOf({ key, author, date }: Pick<Comment, "key" | "author" | "date">): string {
  return `${key}.${crc32(`${author} ${date}`).toString(36)}`;
}

function keysOf(document: Document, comment: Comment): Keys {
  const { id, key, author, date = "", text } = comment;
  const letters = lettersOf(text);
  const place = lettersOf(anchorsOf(document).get(threadRootOf(comment).id)?.text ?? "");
  const stamp = stampOf({ author, date });
  const scrubbed = commentKeyOf({ key, author: NEUTRAL_AUTHOR, date: undefined });
  return {
    identities: [digest("id", key, stamp), commentKeyOf(comment), `${id}.${scrubbed}`],
    likenesses: [
      digest("words", letters, letters.length < DISTINCTIVE_LETTERS ? stamp : ""),
      digest("end", place, letters.slice(0, END_LETTERS)),
      digest("end", place, letters.slice(-END_LETTERS)),
    ],
    exemption: digest("external", key, letters),
    hold: digest("hold", key, stamp),
  };
}

function threadsWhere(document: Document, test: (comment: Comment) => boolean): Set<Comment> {
  const roots = new Set([...commentsOf(document).values()].filter(test).map(threadRootOf));
  return new Set([...roots].flatMap(withReplies));
}

/** Every comment of each thread in which one has the mark, or is one that the keys name or are like. */
export function internalIn(document: Document, keys: InternalKeys): Set<Comment> {
  const known = new Set(keys);
  const isKnown = (key: string): boolean => known.has(key);
  return threadsWhere(document, (comment) => {
    if (comment.isMarked || known.size === 0) return comment.isMarked;
    const { identities, likenesses, exemption } = keysOf(document, comment);
    return identities.some(isKnown) || (likenesses.some(isKnown) && !isKnown(exemption));
  });
}

/** Whether a block is part of an internal comment's own text. */
export function liesInInternal(document: Document, block: Block | undefined, keys: InternalKeys): boolean {
  const unit = block?.first.unit;
  return unit?.name === "w:comment" && [...internalIn(document, keys)].some((comment) => comment.unit === unit);
}

/** Every comment of each thread in which the keys name one, whatever the file says. */
export function namedIn(document: Document, keys: InternalKeys): Set<Comment> {
  const known = new Set(keys);
  return threadsWhere(document, (comment) => keysOf(document, comment).identities.some((key) => known.has(key)));
}

/** The keys by which just these comments of the document are internal, and those that it no longer has stay so. */
export function keysWith(document: Document, keys: InternalKeys, internal: ReadonlySet<Comment>): string[] {
  const known = new Set(keys);
  for (const comment of internal) {
    const { identities, likenesses, exemption } = keysOf(document, comment);
    for (const key of [identities[0], ...likenesses]) known.add(key);
    known.delete(exemption);
  }
  for (const comment of known.size > 0 ? commentsOf(document).values() : []) {
    if (internal.has(comment)) continue;
    const { likenesses, exemption } = keysOf(document, comment);
    if (likenesses.some((key) => known.has(key))) known.add(exemption);
  }
  return [...known];
}

/** The keys less those of these comments as they are now. An earlier wording of one stays internal. */
export function keysWithout(document: Document, keys: InternalKeys, comments: readonly Comment[]): string[] {
  const gone = new Set(
    comments
      .map((each) => keysOf(document, each))
      .flatMap(({ identities, likenesses, hold }) => [...identities, ...likenesses, hold]),
  );
  return keys?.filter((key) => !gone.has(key)) ?? [];
}

/** The key that keeps an agent's comment internal until a reviewer releases it. */
export const holdKeyOf = (document: Document, comment: Comment): string => keysOf(document, comment).hold;

/** The keys with those of every comment that is internal in the document. */
export const keysLearntFrom = (document: Document, keys: InternalKeys): string[] =>
  keysWith(document, keys, internalIn(document, keys));

/** The new keys, or undefined if they are the old ones. */
export function ifChanged(old: InternalKeys, keys: readonly string[]): InternalKeys {
  const known = new Set(old);
  return keys.length === known.size && keys.every((key) => known.has(key)) ? undefined : keys;
}

/** The comments whose words one of the texts is or quotes, where those are more than a common phrase. */
export function repeatedIn(texts: readonly string[], comments: readonly Comment[]): Comment[] {
  const written = new Set(comments.length > 0 ? texts.map(lettersOf) : []);
  const isQuoted = containing([...written].join(" "), QUOTABLE_LETTERS);
  return comments.filter(({ text }) => {
    const letters = lettersOf(text);
    if (letters.length >= QUOTABLE_LETTERS) return isQuoted(letters);
    return letters.length >= DISTINCTIVE_LETTERS && written.has(letters);
  });
}

/** A comment's text, for an answer that has no other place to say that it is internal. */
export const labelledText = (comment: Comment, internal: ReadonlySet<Comment>): string =>
  internal.has(comment) ? INTERNAL_MARK + comment.text : comment.text;

/** Tells of the internal threads in a file that arrives, or that leaves with them. */
export function internalThreadsWarning(internal: ReadonlySet<Comment>): string[] {
  const count = [...internal].filter(({ parent }) => !parent).length;
  if (count === 0) return [];
  return [
    `The file holds internal comment threads (${count}), so do not send it to the other side. An export without includeInternal leaves them out.`,
  ];
}

/** Tells of the threads that only the session knows to be internal. */
export function unmarkedThreadsWarning(internal: ReadonlySet<Comment>): string[] {
  const ids = [...internal].filter((each) => !each.parent && !withReplies(each).some(({ isMarked }) => isMarked));
  if (ids.length === 0) return [];
  return [
    `Comment threads with no ${INTERNAL_MARK}mark are withheld, as this session knows them or their words as internal: ${clipText(ids.map(({ id }) => id).join(", "), 200)}. A reviewer can release one with the action markExternal.`,
  ];
}
