import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ReferenceRepairSchema } from "../../../../gen/morph/v1/references_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { rewrite, splice } from "../../edit/steps/rewrite.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { piecesOfNumber } from "../../index/outline/typed-numbers.js";
import { captionOf, type Reference } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import { relatedFilesOf } from "../../index/references/related.js";
import { Timeline } from "../../index/references/timeline.js";
import type { Block } from "../../model/records.js";
import { type TypedLabel, typedLabelOf } from "../../text/cues.js";
import { titleCase } from "../../text/labels.js";
import { requireEditable } from "../../wml/controls.js";
import { describeReference } from "./check-references.js";
import { relistContents } from "./contents.js";

const SHOWN = 20;

export function fixReferences(tx: Transaction): MessageInitShape<typeof ReferenceRepairSchema> {
  const { document } = tx;
  if (realignTypedNumbers(tx)) tx.flush();
  const timeline = new Timeline(document);
  const references = referencesIn(timeline, { related: relatedFilesOf(tx.call) });
  const struck = new Set(relistContents(tx, timeline, references));
  const fixed = [...struck];
  const leftAlone: Reference[] = [];
  references.forEach((reference, at) => {
    const { site, finding } = reference;
    if (struck.has(reference) || (finding.status !== "drifted" && finding.status !== "broken")) return;
    const reason = finding.reason ?? brokenRange(timeline, references, at) ?? lockOn(tx, reference);
    if (reason) leftAlone.push({ site, finding: { ...finding, reason } });
    else {
      repair(tx, reference);
      fixed.push(reference);
    }
  });
  return {
    fixedCount: fixed.length,
    fixed: fixed.slice(0, SHOWN).map((reference) => describeReference(document, reference)),
    leftAlone: leftAlone.map((reference) => describeReference(document, reference)),
  };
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
    const { start, number } = typedLabelOf(block.text) as TypedLabel;
    const text = lead.key + piecesOfNumber(number).slice(before.label.parts.length).join("");
    splice(tx, { blocks: [block], start, end: start + number.length }, [{ text }]);
  }
  return tx.touched.size > 0;
}

function repair(tx: Transaction, { site, finding: { currentLabel, currentCaption } }: Reference): void {
  const { block, start, end, caption } = site;
  if (currentLabel) splice(tx, { blocks: [block], start, end }, [{ text: currentLabel }], { isFieldUpdate: true });
  if (!caption || !currentCaption) return;
  const hasNoLowerCase = (text: string): boolean => !/\p{Ll}/u.test(text);
  // A heading may be typed in capitals that its captions do not share.
  const keepsCase = hasNoLowerCase(currentCaption) === hasNoLowerCase(captionOf(site) as string);
  const text = keepsCase
    ? currentCaption
    : hasNoLowerCase(currentCaption)
      ? titleCase(currentCaption)
      : currentCaption.toUpperCase();
  rewrite(tx, { blocks: [block], ...caption }, [{ text }]);
}

/** The ends of a range are repaired together, and only while they still enclose what lay between them. */
function brokenRange(timeline: Timeline, references: readonly Reference[], at: number): string | undefined {
  for (const closing of [at, at + 1]) {
    const [from, to] = [references[closing - 1], references[closing]];
    if (!from?.site.citation || to?.site.citation?.rangeFrom !== from.site.citation) continue;
    const ends = [from.finding, to.finding];
    if (ends.some(({ status }) => status === "broken")) return "The other end of its range is broken.";
    if (ends.some(({ meantId, targetId }) => meantId !== targetId)) return "An end of its range was moved.";
    const { original } = timeline;
    const [first, last] = ends.map(({ meantId }) => original.indexOf(meantId ?? "")) as [number, number];
    const between = first < 0 ? [] : original.clauses.filter(({ index }) => index > first && index < last);
    const isMoved = ({ id }: { id: string }): boolean => (timeline.clauseNow(id)?.id ?? id) !== id;
    if (between.some(isMoved)) return "A clause was moved out of its range.";
  }
  return undefined;
}

function lockOn(tx: Transaction, { site }: Reference): string | undefined {
  try {
    const slot = tx.draft(site.block).slots.findLast(({ start, text }) => text !== "" && start <= site.start);
    if (slot) requireEditable(slot.node);
    return undefined;
  } catch (error) {
    if (error instanceof MorphError) return error.message;
    throw error;
  }
}
