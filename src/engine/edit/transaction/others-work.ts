// The last guard on other people's changes and comments. It reads only the units that a write changed.
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { INTERNAL_MARK } from "../../index/comments/internal-mark.js";
import type { Ledger } from "../../model/ledger.js";
import { nameIn } from "../../text/signature.js";
import { atomsOf, wholeTextOf } from "../../wml/atoms.js";
import { authorOf } from "../../wml/tracked-elements.js";
import { TRACKED_ELEMENTS } from "../../wml/vocabulary.js";

/** A change, a comment, or a comment's place in the text. */
interface Work {
  readonly name: string;
  /** A tracked element, a `w:comment` or a `w:commentReference`. */
  readonly element: Element;
  /** How many characters a change covers. */
  length: number;
  readonly wording?: string;
}

export interface Units {
  readonly units: readonly Element[];
  readonly ledger: Ledger;
}

export interface Protection {
  mustStay(element: Element): boolean;
  mustKeepWording(comment: Element): boolean;
}

/** Refuses a write that removes protected work, or a part of it, or rewords it. */
export function requireOthersWork(before: Units, after: Units, protection: Protection): void {
  const was = workIn(before);
  if (was.size === 0) return;
  const now = workIn(after, (id) => was.has(id));
  for (const [key, { name, element, length, wording }] of was) {
    const left = now.get(key);
    if (!left || left.length < length) {
      if (protection.mustStay(element)) throw wouldDamage("remove", name, element);
    } else if (!keepsWording(wording, left.wording) && protection.mustKeepWording(element))
      throw wouldDamage("alter", name, element);
  }
}

/** A comment that was internal by its key alone gains the visible mark with the next write to its thread. */
const keepsWording = (was: string | undefined, now: string | undefined): boolean =>
  now === was || now === INTERNAL_MARK + was;

function wouldDamage(verb: string, name: string, element: Element): MorphError {
  const author = nameIn(authorOf(element)) || "someone else";
  return new MorphError("WOULD_DAMAGE_TRACKED_CHANGE", `This would ${verb} ${name}, which is by ${author}.`, {
    nextAction: "Leave it to a reviewer, and say what you want with /document/comments.",
  });
}

function workIn({ units, ledger }: Units, isWanted = (_changeId: string): boolean => true): Map<string, Work> {
  const found = new Map<string, Work>();
  function visit(element: Element): void {
    const { name } = element;
    if (name === "mc:Fallback") return;
    if (name === "w:comment" || name === "w:commentReference") {
      const id = element.attribute("w:id");
      found.set(`${name} ${id}`, { name: `comment ${id}`, element, length: 0, wording: wholeTextOf(element) });
      return;
    }
    const id = TRACKED_ELEMENTS.has(name) && changeIdOf(ledger, element);
    if (id && isWanted(id) && authorOf(element) !== "" && !holdsOnlyAnchors(element)) {
      const work = found.get(id) ?? { name: id, element, length: 0 };
      const run = name === "w:rPrChange" && element.parent?.parent?.name === "w:r" ? element.parent.parent : undefined;
      work.length += wholeTextOf(run ?? element).length;
      found.set(id, work);
    }
    // A record of old properties holds only copies.
    if (!(id && name.endsWith("Change"))) for (let child = element.first; child; child = child.next) visit(child);
  }
  for (const unit of units) visit(unit);
  return found;
}

/** Word tracks the insertion of a comment's reference. That is no change apart from the comment. */
function holdsOnlyAnchors(tracked: Element): boolean {
  return tracked.child("w:r") !== undefined && atomsOf(tracked).every(({ kind }) => kind === "anchor");
}
