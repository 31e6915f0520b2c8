import type { CallContext } from "../engine/model/call-context.js";
import { MorphError } from "../errors/morph-error.js";
import type { Meta } from "../store/meta.js";
import type { Committer } from "../store/records.js";
import type { Caller, User } from "./calls.js";

/** A session remembers this many reviewers' names, so that its meta stays small. */
const MAX_REVIEWER_NAMES = 200;

export function authorOf(
  meta: Pick<Meta, "user">,
  user: User | undefined,
  includesEmail: boolean,
): CallContext["author"] {
  const { username, email } = user ?? meta.user;
  return includesEmail && email ? { name: username, email } : { name: username };
}

export function committerOf(meta: Meta, { role }: Caller, user: User | undefined): Committer {
  const { userid, username } = user ?? meta.user;
  return { role, userid, username };
}

/** Under a reviewer's name, an agent could pass for them, and remove their pending text as its own. */
export function checkAuthor(meta: Meta, caller: Caller, user: User | undefined): void {
  const { username } = user ?? meta.user;
  if (caller.role !== "agent" || !meta.reviewerNames.includes(asRead(username))) return;
  throw new MorphError("FORBIDDEN", `A reviewer writes as ${JSON.stringify(username)} here, so an agent cannot.`, {
    detail: { field: "user" },
    nextAction: 'Send the same request with your own user: {"userid": "...", "username": "..."}.',
  });
}

/**
 * The reviewers' names once this write is committed. A reviewer who names nobody on an agent's upload, as when
 * accepting its changes, only borrows the agent's name, and does not lock the agent out.
 */
export function reviewerNamesAfter(meta: Meta, caller: Caller, user: User | undefined): readonly string[] {
  const own = user ?? (meta.uploadedByReviewer ? meta.user : undefined);
  if (caller.role !== "reviewer" || !own || meta.reviewerNames.includes(asRead(own.username)))
    return meta.reviewerNames;
  return [...meta.reviewerNames, asRead(own.username)].slice(-MAX_REVIEWER_NAMES);
}

/** Names that a reader would take for one another are one name. */
function asRead(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/[\s\p{Cc}\p{Cf}]/gu, "")
    .toLowerCase();
}
