import type { User as UserMessage } from "../../gen/morph/v1/session_pb.js";
import { MorphError } from "../errors/morph-error.js";
import type { User } from "../sessions/calls.js";

/** Control characters, and the two others that XML cannot hold. */
const UNPRINTABLE = /[\p{Cc}\uFFFE\uFFFF]/u;

function missingUser(field: string, problem: string): MorphError {
  return new MorphError("MISSING_USER", `${field} ${problem}.`, { detail: { field } });
}

/** The author that a write names. Its `userid` is optional. */
export function toAuthor(user: UserMessage | undefined): User {
  if (user === undefined) throw missingUser("user", "is required");
  const username = user.username.trim();
  const userid = user.userid.trim() || username;
  const email = user.email?.trim();
  if (!username) throw missingUser("user.username", "is required");
  if (userid.toLowerCase() === "anonymous") throw missingUser("user.userid", 'must not be "anonymous"');
  if (UNPRINTABLE.test(`${username}${email ?? ""}`)) throw missingUser("user", "must not hold control characters");
  return { userid, username, name: user.name.trim() || username, ...(email && { email }) };
}

export function toUploader(user: UserMessage | undefined): User {
  if (user && !user.userid.trim()) throw missingUser("user.userid", "is required");
  return toAuthor(user);
}
