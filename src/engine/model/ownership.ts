// Whose a tracked element or a `w:comment` is.
import type { Element } from "../../ooxml/element.js";
import { normalName } from "../text/signature.js";
import { authorOf, trackedIdOf } from "../wml/tracked-elements.js";
import type { CallContext } from "./call-context.js";
import type { Ledger } from "./ledger.js";
import { isSameMaker, type Maker, type Owner } from "./owners.js";

export function makerOf({ author: { name, userid = name }, isReviewer }: CallContext): Maker {
  return { role: isReviewer ? "reviewer" : "agent", userid, username: name };
}

/** A tracked element belongs to the owner of its change, even if another caller's edit split it off. */
export function ownerOf(ledger: Ledger, signed: Element): Owner {
  const stated = trackedIdOf(signed);
  const id = signed.name.startsWith("w:comment") ? stated : ledger.changeOf(stated);
  return id >= ledger.firstId && id < ledger.nextId ? ledger.owners.of(id) : "nobody";
}

/** Whether the caller made it in this session. Where no owner was recorded, only the signature can tell. */
export function isCallers(ledger: Ledger, signed: Element, call: CallContext): boolean {
  const owner = ownerOf(ledger, signed);
  if (owner === "nobody") return false;
  if (owner !== "unrecorded") return isSameMaker(owner, makerOf(call));
  const [author, { formerName = call.author.name }] = [authorOf(signed), call.author];
  return formerName !== null && (author === formerName || author.startsWith(`${formerName} <`));
}

/** Whether an agent must not sign with this name. For any other caller, no name is. */
export function isReviewersName(name: string, { reviewerNames }: CallContext): boolean {
  return reviewerNames?.includes(normalName(name)) ?? false;
}

/** Whether a reviewer made it or, if the ledger does not know who did, whether it bears a reviewer's name. */
export function isReviewers(ledger: Ledger, signed: Element, call: CallContext): boolean {
  const owner = ownerOf(ledger, signed);
  return typeof owner === "string" ? isReviewersName(authorOf(signed), call) : owner.role === "reviewer";
}
