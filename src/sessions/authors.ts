// Who a call is by: the one identity behind its signature, what is its own, and the commits that it may undo.
import type { Author, CallContext } from "../engine/model/call-context.js";
import { normalName } from "../engine/text/signature.js";
import { MorphError } from "../errors/morph-error.js";
import type { Meta } from "../store/meta.js";
import type { Committer } from "../store/records.js";
import type { Caller, User } from "./calls.js";

/** A session remembers this many reviewers' names, so that its meta stays small. */
const MAX_REVIEWER_NAMES = 200;

/** Who a call is by if it names nobody, and the uploader has the other role. */
const AGENT: User = { userid: "Agent", username: "Agent" };
const REVIEWER: User = { userid: "Reviewer", username: "Reviewer" };

export function toEngineAuthor({ userid, username: name, email }: User, includesEmail: boolean): Author {
  return { name, userid, ...(includesEmail && email && { email }) };
}

/** The user that a call names or, failing that, the uploader, unless the caller would then pass for the other role. */
function userOf(meta: Meta, { role }: Caller, named: User | undefined): User {
  if (named) return named;
  if (role === "reviewer") return meta.uploadedByReviewer ? meta.user : REVIEWER;
  if (meta.uploadedByReviewer) return AGENT;
  return isReviewersName(meta, meta.user.username) ? { ...AGENT, userid: meta.user.userid } : meta.user;
}

export function committerOf(meta: Meta, caller: Caller, named: User | undefined): Committer {
  const { userid, username } = userOf(meta, caller, named);
  return { role: caller.role, userid, username };
}

/** What the engine is told of the caller. */
export function identityOf(
  meta: Meta,
  caller: Caller,
  named: User | undefined,
  includesEmail: boolean,
): Pick<CallContext, "author" | "isReviewer" | "reviewerNames"> {
  const author = toEngineAuthor(userOf(meta, caller, named), includesEmail);
  const isAgent = caller.role === "agent";
  // In format 1, a name was any caller's until a reviewer wrote under it.
  const { username } = named ?? meta.user;
  const isTaken = isAgent && meta.reviewerNames.map(normalName).includes(normalName(username));
  const formerName = isTaken ? null : username;
  return {
    author: formerName === author.name ? author : { ...author, formerName },
    isReviewer: !isAgent,
    reviewerNames: isAgent ? reviewerNamesOf(meta) : undefined,
  };
}

/** Under a reviewer's name, an agent could pass for her. */
export function checkAuthor(meta: Meta, caller: Caller, named: User | undefined): void {
  const { username } = userOf(meta, caller, named);
  if (caller.role !== "agent" || !isReviewersName(meta, username)) return;
  throw new MorphError("FORBIDDEN", `A reviewer writes as ${JSON.stringify(username)} here, so an agent cannot.`, {
    detail: { field: "user" },
    nextAction: 'Send the same request with your own user: {"userid": "...", "username": "..."}.',
  });
}

/** The reviewers' names once this write or upload is committed. */
export function reviewerNamesAfter(meta: Meta, caller: Caller, named: User | undefined): readonly string[] {
  if (caller.role !== "reviewer") return meta.reviewerNames;
  const names = new Set(reviewerNamesOf(meta)).add(normalName(userOf(meta, caller, named).username));
  return [...names].slice(-MAX_REVIEWER_NAMES);
}

/** Format 1 kept the email in a name, and left out a reviewer who had only uploaded. */
function reviewerNamesOf({ reviewerNames, uploadedByReviewer, user }: Meta): string[] {
  return [...new Set([...reviewerNames, ...(uploadedByReviewer ? [user.username] : [])].map(normalName))];
}

const isReviewersName = (meta: Meta, name: string): boolean =>
  reviewerNamesOf(meta).some((reviewer) => reviewer === normalName(name));
