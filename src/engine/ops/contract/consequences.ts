// What a write did to the rest of the agreement.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ConsequencesSchema } from "../../../../gen/morph/v1/references_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import { numberingFaultsOf } from "../../index/outline/numbering-faults.js";
import type { Outline } from "../../index/outline/outline.js";
import type { Reference, Status } from "../../index/references/reference.js";
import { Timeline } from "../../index/references/timeline.js";
import { describeFault, describeReference } from "./check-references.js";
import { lostTerms } from "./lost-terms.js";
import { hasNotedTargets, pinTargets } from "./pinned-targets.js";

type Consequences = Exclude<MessageInitShape<typeof ConsequencesSchema>, { $typeName: string }>;

const SHOWN = 5;

/** Call it once, after a transaction's last commit. A change of wording costs a look at the blocks that it touched. */
export function consequencesOf(tx: Transaction): Consequences | undefined {
  const { before, document } = tx;
  if (!before) return undefined;
  const timeline = new Timeline(document, before.outline);
  const undefinedTerms = lostTerms(document, before);
  const consequences = {
    ...(timeline.current !== before.outline || hasNotedTargets(tx) ? ofStructure(tx, timeline, before.outline) : {}),
    undefinedTerms: undefinedTerms.slice(0, 4 * SHOWN),
  };
  return Object.values(consequences).some((value) => Array.isArray(value) && value.length > 0)
    ? consequences
    : undefined;
}

function ofStructure(tx: Transaction, timeline: Timeline, previous: Outline): Consequences {
  const { current, document } = timeline;
  const renumbered = new Map<Clause, Clause>();
  /** The paragraphs whose clause has another number now, or none. */
  const affected = new Set<string>();
  for (const was of previous.clauses) {
    if (was.kind === "series") continue;
    const now = timeline.clauseNow(was.id);
    if (now?.id === was.id && now.key === was.key) continue;
    affected.add(was.id).add(now?.id ?? was.id);
    if (now && now.key !== was.key) renumbered.set(now, was);
  }
  const isSameNumbering = affected.size === 0 && previous.clauses.length === current.clauses.length;
  const hasLostLines = current.lines.length < previous.lines.length;
  if (isSameNumbering && !hasLostLines && !hasNotedTargets(tx)) return {};
  const references = pinTargets(tx, timeline);
  const isCaused = ({ site, finding: { meantId = "", targetId = "", status } }: Reference): boolean =>
    affected.has(meantId) ||
    affected.has(targetId) ||
    (status === "broken" &&
      (previous.indexOf(meantId) >= 0 ||
        (previous.indexOf(site.block.id) < 0 && site.block.index < current.lines.length)));
  const caused = (status: Status): Reference[] =>
    references.filter((each) => each.finding.status === status && isCaused(each));
  const [broken, drifted] = [caused("broken"), caused("drifted")];
  const outermost = [...renumbered].filter(([now]) => !now.parent || !renumbered.has(now.parent));
  const faults = current.clauses.some(({ isTyped }) => isTyped) ? numberingFaultsOf(current) : [];
  const known = new Set(
    faults.length > 0 ? numberingFaultsOf(previous).map(({ kind, clause }) => kind + clause.id) : [],
  );
  return {
    renumbered: outermost
      .slice(0, SHOWN)
      .map(([now, was]) => ({ blockId: now.id, before: previous.labelOf(was), after: current.labelOf(now) })),
    renumberedCount: renumbered.size || undefined,
    broken: broken.slice(0, SHOWN).map((reference) => describeReference(document, reference)),
    brokenCount: broken.length || undefined,
    drifted: drifted.slice(0, SHOWN).map((reference) => describeReference(document, reference)),
    driftedCount: drifted.length || undefined,
    numbering: faults
      .filter(({ kind, clause }) => !known.has(kind + clause.id))
      .slice(0, SHOWN)
      .map((fault) => describeFault(current, fault)),
  };
}
