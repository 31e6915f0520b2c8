// Holds a reference's "above" or "below" against where its target is.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReferenceFault } from "../../../../gen/morph/v1/references_pb.js";
import { type Direction, directionOf } from "../../text/citation-words.js";
import { inCaseOf } from "../../text/letter-case.js";
import type { Outline } from "../outline/outline.js";
import { directionWordOf, type ReferenceFinding, type Site } from "./reference.js";
import type { Timeline } from "./timeline.js";

/** Nothing if a view lacks one of the two, or the reference stands in what it cites. */
function liesAbove(view: Outline, targetId: string | undefined, blockId: string): boolean | undefined {
  const [target, citing] = [view.indexOf(targetId ?? ""), view.indexOf(blockId)];
  if (target < 0 || citing < 0 || target === citing || view.startingAt(target)?.contains(citing)) return undefined;
  return target < citing;
}

/** A finding with what is wrong about its direction. `listed` are those of the earlier numbers that share the word. */
export function withDirection(
  timeline: Timeline,
  site: Site,
  finding: ReferenceFinding,
  listed: readonly ReferenceFinding[],
): ReferenceFinding {
  const word = directionWordOf(site);
  if (!word || !finding.targetId || finding.relatedSessionId || site.block.story !== Story.BODY) return finding;
  const { isAbove, opposite } = directionOf(word) as Direction;
  const isWrong = (view: Outline, id: string | undefined): boolean => liesAbove(view, id, site.block.id) === !isAbove;
  const wrong = [finding, ...listed].filter(({ targetId }) => isWrong(timeline.current, targetId));
  if (wrong.length === 0) return finding;
  const key = `${site.block.id} ${word}`;
  const isStale = timeline.isStale(
    key,
    () => !site.isDirectionWritten && wrong.some(({ meantId }) => isWrong(timeline.original, meantId)),
  );
  // A lone `(a)` is too often an item of some list that the outline lacks.
  if (isStale && site.citation?.number.startsWith("(")) return { ...finding, staleKeys: [key] };
  const isSplit = wrong.length <= listed.length;
  const currentDirection = isSplit ? undefined : inCaseOf(word, opposite);
  if (isStale) {
    const staleKeys = [...(finding.staleKeys ?? []), key];
    if (finding.status !== "sound") return { ...finding, staleKeys };
    const reason = `It says "${word}", but what its number names is not. The number may be what is wrong.`;
    return { ...finding, status: "doubtful", fault: ReferenceFault.DISAGREES, currentDirection, staleKeys, reason };
  }
  if (isSplit && finding.status !== "sound") return finding;
  const reason = isSplit ? `Only some of the clauses in its list are still "${word}".` : finding.reason;
  return { ...finding, status: "drifted", fault: finding.fault ?? ReferenceFault.MOVED, currentDirection, reason };
}
