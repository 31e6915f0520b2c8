// Comments are matched by their words, as programs renumber them and rename their authors.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { type AuditedCommentSchema, DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { internalIn, labelledText } from "../../index/comments/internal-comments.js";
import { type Comment, commentsOf } from "../../index/comments/threads.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { grouped } from "../../text/grouped.js";
import { oneLine } from "../../text/one-line.js";
import type { Difference } from "./differences.js";

export const commentWordsOf = (comment: Comment | undefined): string => oneLine(comment?.text ?? "");

/** Each comment of the second document, with the one in the first that says the same, if there is one. */
export function matchComments(old: Document, fresh: Document): Map<Comment, Comment | undefined> {
  const matches = new Map(
    [...commentsOf(fresh).values()].map((comment): [Comment, Comment | undefined] => [comment, undefined]),
  );
  const unmatched = new Set(commentsOf(old).values());
  const withPlace = (comment: Comment, document: Document): string =>
    `${commentWordsOf(comment)}\0${comment.parent ? commentWordsOf(comment.parent) : anchorsOf(document).get(comment.id)?.text}`;
  // "Agreed." may be said in many places, so the place decides first.
  for (const keyOf of [withPlace, commentWordsOf] as (typeof withPlace)[]) {
    // An empty key would be left out.
    const waiting = grouped([...unmatched].reverse(), (comment) => `=${keyOf(comment, old)}`);
    for (const [comment, known] of matches) {
      const counterpart = known ?? waiting.get(`=${keyOf(comment, fresh)}`)?.pop();
      matches.set(comment, counterpart);
      if (counterpart) unmatched.delete(counterpart);
    }
  }
  return matches;
}

function differenceAt(document: Document, comment: Comment, before: string, description: string): Difference {
  const block = anchorsOf(document).get(comment.id)?.block;
  const clause = block && clauseOf(document, block);
  return {
    kind: DifferenceKind.COMMENT,
    story: Story.COMMENT,
    blockId: block?.id,
    clause,
    before,
    description,
  };
}

/** The first document's comments that the second lacks, or has resolved. Internal ones were never sent. */
export function lostComments(old: Document, fresh: Document, call: CallContext): Difference[] {
  const counterparts = new Map([...matchComments(old, fresh)].map(([theirs, ours]) => [ours, theirs]));
  const [internal, returned] = [internalIn(old, call.internalComments), internalIn(fresh, call.internalComments)];
  return [...commentsOf(old).values()].flatMap((comment): Difference | [] => {
    const counterpart = counterparts.get(comment);
    if (!counterpart)
      return internal.has(comment)
        ? []
        : differenceAt(old, comment, comment.text, `The comment by ${comment.author} is gone.`);
    if (comment.parent || counterpart.isResolved === comment.isResolved) return [];
    return {
      ...differenceAt(
        old,
        comment,
        labelledText(comment, internal),
        `The thread was ${counterpart.isResolved ? "resolved" : "reopened"}.`,
      ),
      after: labelledText(counterpart, returned),
    };
  });
}

export function newComments(
  old: Document,
  fresh: Document,
  call: CallContext,
): Extract<MessageInitShape<typeof AuditedCommentSchema>, { $typeName?: undefined }>[] {
  const internal = internalIn(fresh, call.internalComments);
  return [...matchComments(old, fresh)].flatMap(([comment, counterpart]) => {
    const { id, author, date, text, parent } = comment;
    const anchor = anchorsOf(fresh).get(parent?.id ?? id);
    const clause = anchor && clauseOf(fresh, anchor.block);
    const place = { anchoredText: anchor?.text, inReplyTo: parent?.text, clause };
    return counterpart ? [] : { author, date, text, ...place, internal: internal.has(comment) };
  });
}
