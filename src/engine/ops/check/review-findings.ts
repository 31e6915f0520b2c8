import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { FindingKind } from "../../../../gen/morph/v1/check_pb.js";
import { changesOf, type PendingChange } from "../../index/changes/changes.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { conflictIdOf } from "../../index/comments/conflict-comments.js";
import { type InternalKeys, internalIn } from "../../index/comments/internal-comments.js";
import { groupChanges } from "../../index/dependents/dependents.js";
import { placeOfChange } from "../../index/places/place.js";
import type { Document } from "../../model/document.js";
import { isBlank } from "../../text/cues.js";
import { counted } from "../../text/phrasing.js";
import { threadsOf } from "../comments/list-comments.js";
import { ERROR, type Finding, passageIn, quoted, WARNING } from "./finding.js";

const NOUNS: Partial<Record<ChangeType, string>> = {
  [ChangeType.INSERT]: "An insertion",
  [ChangeType.DELETE]: "A deletion",
  [ChangeType.REPLACEMENT]: "A replacement",
  [ChangeType.MOVE]: "A move",
};

const by = (author: string): string => (author ? ` by ${author}` : "");

/** A change within a comment goes with its thread, and renumbering with the change that caused it. */
export function changeFindings(document: Document): Finding[] {
  const changes = changesOf(document).filter(({ story }) => story !== Story.COMMENT);
  const { leading, dependents } = groupChanges(document, changes);
  return leading.map((change) => {
    const following = dependents.get(change.id) ?? [];
    const more = following.length > 0 ? `, with ${counted(following.length, "change")} of numbers or references` : "";
    return {
      kind: FindingKind.PENDING_CHANGE,
      severity: ERROR,
      message: `${NOUNS[change.type] ?? "A change of formatting"}${by(change.author)} is pending${wordsOf(change)}${more}.`,
      passages: [change, ...following].flatMap(({ blocks }) => [...blocks].map((block) => passageIn(block, 0, 0))),
      place: change.blocks.size === 0 ? placeOfChange(document, change) : undefined,
      text: `${change.type} ${change.author} ${change.before} ${change.after}`,
      isPrivate: true,
      id: change.id,
    };
  });
}

function wordsOf({ before, after }: PendingChange): string {
  const words = [...new Set([before, after])].filter((text) => !isBlank(text)).map(quoted);
  return words.length > 0 ? `: ${words.join(" to ")}` : "";
}

/** An answer may be passed on, so it has neither the words nor the author of an internal thread. */
export function commentFindings(document: Document, keys: InternalKeys): Finding[] {
  const threads = threadsOf(document);
  const internal = threads.length > 0 ? internalIn(document, keys) : undefined;
  return threads.map((thread) => {
    const { id, author, text, isResolved } = thread;
    const anchor = anchorsOf(document).get(id);
    const conflictId = conflictIdOf(thread);
    const state = isResolved ? "is resolved, and still in the file" : "is open";
    return {
      kind: FindingKind.COMMENT,
      severity: isResolved ? WARNING : ERROR,
      message: internal?.has(thread)
        ? conflictId && !isResolved
          ? `The conflict ${conflictId} between combined copies is open. Settle it with /document/combine.`
          : `An internal comment ${state}.`
        : `A comment${by(author)} ${state}: ${quoted(text)}.`,
      passages: anchor ? [anchor.passage ?? passageIn(anchor.block, 0, 0)] : [],
      place: anchor ? undefined : { name: "Comments" },
      text: id,
      isPrivate: true,
      id,
    };
  });
}
