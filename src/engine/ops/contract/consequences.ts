// What a write did to the rest of the agreement.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ConsequencesSchema } from "../../../../gen/morph/v1/references_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { numberingFaultsOf } from "../../index/outline/numbering-faults.js";
import type { Outline } from "../../index/outline/outline.js";
import { faultyAmong } from "../../index/references/faults.js";
import type { Reference, ReferenceHealth } from "../../index/references/reference.js";
import { describeFault, describeReference } from "./check-references.js";
import { lostTerms } from "./lost-terms.js";
import { outlineBefore } from "./outline-before.js";
import { type Retargeting, retargeting } from "./pinned-targets.js";

type Consequences = Exclude<MessageInitShape<typeof ConsequencesSchema>, { $typeName: string }>;

const SHOWN = 5;

/** As of the last flush. It changes nothing. A change of wording reads only the paragraphs that it touched. */
export function consequencesOf(tx: Transaction): Consequences | undefined {
  const moved = tx.get(retargeting);
  const undefinedTerms = lostTerms(tx.document, tx.changes);
  const consequences = {
    ...(moved && ofStructure(moved, tx.get(outlineBefore))),
    undefinedTerms: undefinedTerms.slice(0, 4 * SHOWN),
  };
  return Object.values(consequences).some((value) => Array.isArray(value) && value.length > 0)
    ? consequences
    : undefined;
}

function ofStructure({ timeline, renumbered, affected, references }: Retargeting, previous: Outline): Consequences {
  const { current, document } = timeline;
  const isCaused = ({ site, finding: { meantId = "", targetId = "", status } }: Reference): boolean =>
    affected.has(meantId) ||
    affected.has(targetId) ||
    (status === "broken" &&
      (previous.indexOf(meantId) >= 0 ||
        (previous.indexOf(site.block.id) < 0 && site.block.index < current.paragraphs.length)));
  const faulty = faultyAmong(references);
  const caused = (status: ReferenceHealth): Reference[] =>
    faulty.filter((each) => each.finding.status === status && isCaused(each));
  const [broken, drifted] = [caused("broken"), caused("drifted")];
  const outermost = [...renumbered].filter(([now]) => !now.parent || !renumbered.has(now.parent));
  const faults = current.clauses.some(({ isTyped }) => isTyped) ? numberingFaultsOf(current) : [];
  const ids = new Set(faults.map(({ clause }) => clause.id));
  const known = new Set(
    ids.size > 0 ? numberingFaultsOf(previous, ids).map(({ kind, clause }) => kind + clause.id) : [],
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
