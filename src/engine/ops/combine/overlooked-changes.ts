import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import { changesOf, elementsOf, type PendingChange } from "../../index/changes/changes.js";
import { clipText } from "../../model/passage.js";
import { grouped } from "../../text/grouped.js";
import { stampOf } from "../../text/signature.js";
import type { Difference } from "../compare/differences.js";
import type { ThreeWay } from "./three-way.js";

/**
 * The copy's tracked changes of a kind that no edit stands for, such as a merge of cells or a change to a style. Call it
 * once the edits are flushed, as those that lie inside new content come with that.
 */
export function overlookedChanges({ base, ours, theirs }: ThreeWay): Difference[] {
  const wordingOf = ({ before, after, description }: PendingChange): string =>
    JSON.stringify([before, after, description]);

  const candidates = changesOf(theirs.reader.document).filter(
    (change) => !theirs.has(change.id) && (change.type !== ChangeType.FORMAT || change.description),
  );
  if (candidates.length === 0) return [];
  const earlier = changesOf(base.document).flatMap((change) => [wordingOf(change), stampOf(change)]);
  const known = new Set([...earlier, ...changesOf(ours.reader.document).map(wordingOf)]);
  const stamps = new Set(changesOf(ours.reader.document).map(stampOf));
  const present = [base.document, ours.reader.document].map((each) => grouped(changesOf(each), wordingOf));
  const unwritable = new Set(
    [...elementsOf(theirs.reader.document, candidates)].flatMap(([{ name }, change]) =>
      name === "w:cellMerge" || change.isToDefinition ? change : [],
    ),
  );
  const hasCome = (change: PendingChange): boolean => {
    // A stamp tells of text that was regrouped. A merge or a definition has come only if its like is here.
    if (unwritable.has(change)) return present.map((each) => each.get(wordingOf(change))?.pop()).some(Boolean);
    return (
      known.has(wordingOf(change)) ||
      known.has(stampOf(change)) ||
      (change.type !== ChangeType.FORMAT && stamps.has(stampOf(change)))
    );
  };
  return candidates.flatMap((change) => {
    if (hasCome(change) || change.story === Story.COMMENT) return [];
    const [before, after] = [change.before, change.after].map((text) => clipText(text, 200));
    const what = change.description ? ` (${change.description})` : "";
    const kind = change.type === ChangeType.FORMAT ? DifferenceKind.FORMATTING : DifferenceKind.TEXT;
    return {
      kind,
      story: change.story,
      before,
      after,
      description: `A tracked change by ${change.author}${what} did not come in.`,
    };
  });
}
