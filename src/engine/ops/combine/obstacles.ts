import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { CallContext } from "../../model/call-context.js";
import { isReviewersName } from "../../model/ownership.js";
import { lockOn } from "../../wml/controls.js";
import { authorOf, trackedElementsIn } from "../../wml/tracked-elements.js";
import { holdersIn, type Item } from "./items.js";
import type { Edit } from "./sequence.js";

export interface Obstacle {
  readonly kind: DifferenceKind;
  readonly description: string;
}

/** Why an edit of the copy's must stay out, if it must. */
export function obstacleTo(
  { record, hunks }: Edit,
  call: CallContext,
  { awaitsDecisions, isRestated }: { awaitsDecisions: boolean; isRestated: boolean },
): Obstacle | undefined {
  const open = hunks.filter(({ isShared }) => !isShared);
  const added = open.flatMap((hunk) => hunk.added);
  const changed = open.flatMap(({ sequence, from, to }) => sequence.base.slice(from, to));
  const kind = open.every(({ format }) => format) ? DifferenceKind.FORMATTING : DifferenceKind.TEXT;
  if (!record && [...added, ...changed].every(({ around }) => around?.isComputed))
    return {
      kind: DifferenceKind.FIELD_RESULT,
      description: "A field's result differs. Programs work these out afresh as they save.",
    };
  if (!record && isRestated && added.length === 0 && changed.every(({ key }) => key.startsWith("object")))
    return {
      kind,
      description: "The copy lacks a picture or a shape, which its program may have dropped as it saved.",
    };
  const name = [record, ...(call.reviewerNames?.length ? added.flatMap(recordsIn) : [])]
    .map((each) => each && authorOf(each))
    .find((each) => each && isReviewersName(each, call));
  if (name)
    return {
      kind,
      description: `The change by ${name} bears a reviewer's name, so only a reviewer's call brings it in.`,
    };
  if (awaitsDecisions && !call.isReviewer)
    return {
      kind,
      description:
        "The change fits its table only with the copy's decisions there, so only a reviewer's call brings it in.",
    };
  if (!isBalanced(added) || !isBalanced(open.flatMap(({ struck }) => struck)))
    return { kind, description: "The change takes a field apart, which has no tracked form." };
  const ours = open.flatMap(({ sequence: { base, ours }, from, to }) => {
    const items = (from < to ? base.slice(from, to) : [base[from - 1], base[from]]).map(
      (item) => item && ours.matches.later.get(item),
    );
    const locks = [...new Set(items.map((item) => item?.node))].map(lockOn);
    return from < to || locks.every(Boolean) ? locks : [];
  });
  const lock = ours.find(Boolean);
  return lock ? { kind, description: lock } : undefined;
}

function recordsIn(item: Item): Element[] {
  const { node, deletion } = item;
  const properties = node.name === "w:p" ? node.child("w:pPr") : node.parent?.child("w:rPr");
  return [
    ...[...holdersIn(item), properties ?? []].flat().flatMap((each) => trackedElementsIn(each)),
    ...(deletion ? [deletion] : []),
  ];
}

function isBalanced(items: readonly Item[]): boolean {
  const count = (part: string): number =>
    items.filter(({ kind, key }) => kind === "fieldPart" && key.startsWith(part)).length;
  return count("begin") === count("end");
}
