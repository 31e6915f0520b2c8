import { MorphError } from "../../../errors/morph-error.js";
import { partFor } from "../../edit/steps/parts.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import type { Comment } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { stablePairs } from "../../text/sequence.js";
import { commentOnPassage } from "../comments/attach.js";
import { reply } from "../comments/edit-comments.js";
import { matchComments } from "./comment-differences.js";

/** Adds the comments and replies that only the revised file has, under new ids. The two must already read alike. */
export function importComments(tx: Transaction, revised: Document): void {
  const { document } = tx;
  const missing = (): [Comment, Comment | undefined][] => {
    const matches = matchComments(document, revised);
    return [...matches].flatMap(([theirs, ours]) =>
      ours ? [] : [[theirs, theirs.parent && matches.get(theirs.parent)]],
    );
  };
  const roots = missing().filter(([{ parent }]) => !parent);
  const texts = ({ blocks }: Document): string[] => blocks.map(({ text }) => text);
  const counterparts = new Map(roots.length > 0 ? stablePairs(texts(revised), texts(document)) : []);
  for (const [comment] of roots) {
    const passage = anchorsOf(revised).get(comment.id)?.passage;
    const blocks = passage?.blocks.map(({ index }) => document.blocks[counterparts.get(index) ?? -1]) ?? [];
    if (passage && blocks.every(Boolean))
      addAs(tx, comment, () => commentOnPassage(tx, { ...passage, blocks: blocks as Block[] }, comment.text));
  }
  tx.flush();
  for (const [comment, thread] of missing()) if (thread) addAs(tx, comment, () => reply(tx, thread, comment.text));
  tx.flush();
}

/** One that Word would not allow where it is stays out, and is reported with the other differences. */
function addAs(tx: Transaction, { unit }: Comment, add: () => unknown): void {
  try {
    add();
  } catch (error) {
    if (error instanceof MorphError) return;
    throw error;
  }
  const added = partFor(tx.document, "comments").root.last;
  for (const name of ["w:author", "w:date", "w:initials"]) added?.set(name, unit.attribute(name));
}
