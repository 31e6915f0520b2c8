import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type FixReferencesRequest,
  ReferenceFault,
  ReferenceKind,
  type ReferenceRepairSchema,
} from "../../../../gen/morph/v1/references_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { rewrite } from "../../edit/steps/rewrite.js";
import { splice } from "../../edit/steps/splice.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { outlineOf } from "../../index/outline/outline.js";
import { piecesOfNumber } from "../../index/outline/typed-numbers.js";
import { type FaultyReference, faultyAmong } from "../../index/references/faults.js";
import { captionOf, isCertain, type Reference, type Site } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import { relatedFilesOf } from "../../index/references/related.js";
import { Timeline } from "../../index/references/timeline.js";
import { notCheckedIn } from "../../model/languages.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { numberSpanOf, type TypedLabel, typedLabelOf } from "../../text/cues.js";
import { isInCapitals, titleCase } from "../../text/letter-case.js";
import { lockOn } from "../../wml/controls.js";
import { type Described, describeReference } from "./check-references.js";
import { hasStaleContents, listNewClauses, strikeEntry } from "./contents.js";
import { pinTargetsSoFar } from "./pinned-targets.js";

type Repair = Exclude<MessageInitShape<typeof ReferenceRepairSchema>, { $typeName: string }>;

const SHOWN = 20;
const MOST_LEFT_ALONE = 100;
const LEFT_ALONE =
  "The references in references.leftAlone are still wrong or doubtful. Send the ids of the proposals that are right as " +
  "proposalIds, and reword or strike the others in their fromBlockId.";
const STALE_CONTENTS =
  "The contents list still has the old numbers, as its entries share paragraphs or cells. Reword them.";
const NOT_ASKED = "It was not among proposalIds. A call without them repairs it.";

/** What the write has done to references so far. */
interface Progress {
  /** As they were, by id. */
  readonly fixed: Map<string, Described>;
  /** Why a reference could not be written, by id. */
  readonly locked: Map<string, string>;
  /** Whether the certain repairs have been asked for. */
  isSwept: boolean;
}

const progress: FeatureState<Progress | undefined> = { initial: () => undefined };

/** The references as of the last flush. The steps of a plan that fix references share one reading. */
interface Survey {
  readonly timeline: Timeline;
  readonly references: readonly Reference[];
  /** By id. Each has a `reason` unless its repair is certain. */
  readonly faulty: ReadonlyMap<string, FaultyReference>;
}

const surveyed: FeatureState<Survey> = {
  initial: (tx) => {
    pinTargetsSoFar(tx);
    const timeline = new Timeline(tx.document);
    const references = referencesIn(timeline, { related: relatedFilesOf(tx.call) });
    return { timeline, references, faulty: new Map(faultyAmong(references).map((each) => [each.id, each])) };
  },
  endsAtFlush: true,
};

/** Makes the certain repairs or, given ids, applies those proposals alone. */
export function fixReferences(tx: Transaction, { proposalIds }: FixReferencesRequest): void {
  const done = tx.get(progress) ?? { fixed: new Map(), locked: new Map(), isSwept: false };
  tx.set(progress, done);
  for (const id of proposalIds) applyProposal(tx, done, id);
  if (proposalIds.length === 0 && !done.isSwept) repairCertain(tx, done);
}

/** What a write that fixed references did, and what is left after its last flush. It warns of that. */
export function reportRepair(tx: Transaction): Repair | undefined {
  const done = tx.get(progress);
  if (!done) return undefined;
  const faulty = [...tx.get(surveyed).faulty.values()];
  // What this session's edits caused matters most, so it is cut last.
  const isOld = ({ finding }: FaultyReference): number => Number(finding.fault !== ReferenceFault.MOVED);
  const kept = new Set(faulty.toSorted((a, b) => isOld(a) - isOld(b)).slice(0, MOST_LEFT_ALONE));
  const leftAlone = faulty
    .filter((each) => kept.has(each))
    .map((reference): Described => {
      const described = describeReference(tx.document, reference);
      const lock = done.locked.get(reference.id);
      return {
        ...described,
        reason: described.reason ?? lock ?? NOT_ASKED,
        proposal: lock ? undefined : reference.proposal,
      };
    });
  for (const warning of notCheckedIn(tx.document, "Typed references")) tx.warn(warning);
  if (hasStaleContents(tx.get(surveyed).timeline)) tx.warn(STALE_CONTENTS);
  if (leftAlone.length > 0) tx.warn(LEFT_ALONE);
  if (faulty.length > leftAlone.length)
    tx.warn(`leftAlone holds ${leftAlone.length} of ${faulty.length}. /document/check-references lists them all.`);
  const fixed = [...done.fixed.values()].slice(0, SHOWN);
  return { fixedCount: done.fixed.size, fixed, leftAlone, leftAloneCount: faulty.length };
}

function repairCertain(tx: Transaction, done: Progress): void {
  done.isSwept = true;
  const sweep = (isWanted: (site: Site) => boolean): void => {
    for (const reference of tx.get(surveyed).faulty.values()) {
      if (!isCertain(reference.finding) || !isWanted(reference.site)) continue;
      const lock = lockOnReference(tx, reference);
      if (lock) done.locked.set(reference.id, lock);
      else repair(tx, done, reference);
    }
  };
  // References follow the numbers of clauses, so those that are typed or counted by a field come first.
  if (realignTypedNumbers(tx)) tx.flush();
  const outline = outlineOf(tx.document);
  sweep(
    ({ kind, field, block }) => kind === ReferenceKind.FIELD && !field && outline.startingAt(block.index) !== undefined,
  );
  if (done.fixed.size > 0) tx.flush();
  const { timeline, references } = tx.get(surveyed);
  listNewClauses(tx, timeline, references);
  sweep(() => true);
}

function applyProposal(tx: Transaction, done: Progress, id: string): void {
  if (done.fixed.has(id)) return;
  const reference = tx.get(surveyed).faulty.get(id);
  if (!reference) {
    throw new MorphError(
      "TARGET_NOT_FOUND",
      `No faulty reference has the id "${clipText(id, 80)}". It may be repaired or reworded already.`,
      {
        detail: { field: "proposalIds" },
        nextAction: "Call /document/check-references, and send the ids that it gives now.",
      },
    );
  }
  if (!reference.proposal) {
    throw new MorphError("VALIDATION", `The reference ${id} has no proposal. ${reference.finding.reason}`, {
      detail: { field: "proposalIds" },
      nextAction: `Leave it out of proposalIds, and reword or strike it in block ${reference.site.block.id}.`,
    });
  }
  repair(tx, done, reference);
}

/** A number that was typed among automatic ones takes its parent's new number. Returns whether there was any. */
function realignTypedNumbers(tx: Transaction): boolean {
  const timeline = new Timeline(tx.document);
  for (const clause of timeline.current.clauses) {
    let lead = clause.isTyped && clause.kind === "numbered" ? clause.parent : undefined;
    while (lead?.isTyped) lead = lead.parent;
    if (lead?.kind !== "numbered" || clause.key.startsWith(`${lead.key}.`)) continue;
    const before = timeline.clauseIn(timeline.original, lead);
    if (!before || !clause.key.startsWith(`${before.key}.`)) continue;
    const block = tx.document.blocks[clause.index] as Block;
    const label = typedLabelOf(block.text) as TypedLabel;
    const text = lead.key + piecesOfNumber(label.number).slice(before.label.parts.length).join("");
    splice(tx, { blocks: [block], ...numberSpanOf(label) }, [{ text }]);
  }
  return tx.touched.size > 0;
}

function repair(tx: Transaction, { fixed }: Progress, reference: FaultyReference): void {
  const { id, site, finding } = reference;
  fixed.set(id, describeReference(tx.document, reference));
  if (finding.isUnlisted) tx.asOneChange(() => strikeEntry(tx, site));
  else reword(tx, reference);
}

function reword(
  tx: Transaction,
  { site, finding: { currentLabel, currentCaption, currentDirection } }: Reference,
): void {
  const { block, start, end, caption, direction } = site;
  // A direction changes with the move itself. A number may have other causes, so it stays a change of its own.
  const options = { isFieldUpdate: true, isRenumbering: site.kind === ReferenceKind.FIELD };
  if (direction && currentDirection)
    splice(tx, { blocks: [block], ...direction }, [{ text: currentDirection }], options);
  if (currentLabel) splice(tx, { blocks: [block], start, end }, [{ text: currentLabel }], { isFieldUpdate: true });
  if (!caption || !currentCaption) return;
  // A heading may be typed in capitals that its captions do not share.
  const keepsCase = isInCapitals(currentCaption) === isInCapitals(captionOf(site) as string);
  const text = keepsCase
    ? currentCaption
    : isInCapitals(currentCaption)
      ? titleCase(currentCaption)
      : currentCaption.toUpperCase();
  rewrite(tx, { blocks: [block], ...caption }, [{ text }]);
}

function lockOnReference(tx: Transaction, { site }: Reference): string | undefined {
  return lockOn(tx.draft(site.block).slots.findLast(({ start, text }) => text !== "" && start <= site.start)?.node);
}
