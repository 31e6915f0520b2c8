// Lists a new schedule where the contract lists the others.

import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { insertBlocks } from "../../edit/steps/insert-blocks.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import { templateOf } from "../../edit/steps/paragraph-templates.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import { referencesIn } from "../../index/references/references.js";
import { Timeline } from "../../index/references/timeline.js";
import type { Block } from "../../model/records.js";
import { divisionLabelOf, gapAfter, isBlank, withoutPageNumber } from "../../text/cues.js";
import { keyOf } from "../../text/labels.js";
import { singularOf } from "../../text/outline-words.js";
import { listNewClauses } from "../contract/contents.js";
import { inCapitalsLike } from "./headings.js";
import { attachmentsOf } from "./schedule-names.js";

/** `title` is the schedule's first paragraph, flushed. */
export function listSchedule(tx: Transaction, title: Block): void {
  const { document } = tx;
  const outline = outlineOf(document);
  const schedule = outline.startingAt(title.index);
  if (schedule?.kind !== "division") return;
  const timeline = new Timeline(document);
  const references = referencesIn(timeline);
  const made = tx.newBlockIds.length;
  const entries = references.filter(({ site }) => site.kind === ReferenceKind.CONTENTS);
  if (entries.length > 0) listNewClauses(tx, timeline, entries, (clause) => clause === schedule);
  if (tx.newBlockIds.length === made) addToTypedList(tx, schedule);
  const citing = references.filter(
    ({ site, finding }) => finding.targetId === schedule.id && site.citation && !tx.touched.has(site.block.id),
  );
  if (citing.length > 0)
    tx.warn(
      `The contract already cites ${outline.labelOf(schedule)}, as in block ${citing[0]?.site.block.id}. Check that it means this one.`,
    );
}

/** A list of names with no page numbers, such as one under the heading "Exhibits", is no table of contents. */
function addToTypedList(tx: Transaction, schedule: Clause): void {
  const { document } = tx;
  const outline = outlineOf(document);
  const peers = attachmentsOf(outline).filter(({ word }) => word === schedule.word);
  const keyIn = ({ cell, index, text }: Block): string | undefined => {
    const label = cell || outline.startingAt(index) ? undefined : divisionLabelOf(text);
    return label?.number && singularOf(label.word ?? "") === schedule.word ? keyOf(label.number) : undefined;
  };
  const isAmongNames = ({ index }: Block): boolean =>
    [-2, -1, 1, 2].some((step) => divisionLabelOf(document.blocks[index + step]?.text ?? "") !== undefined);
  const entries = document.blocks.slice(0, peers[0]?.index).filter((block) => keyIn(block) && isAmongNames(block));
  const taken = entries.find((block) => keyIn(block) === schedule.key);
  const isLast = peers.at(-1) === schedule;
  if (taken && isLast) return;
  // Where later ones were renumbered, the list still has their old numbers.
  const previous = entries.find((block) => keyIn(block) === peers[peers.indexOf(schedule) - 1]?.key);
  const [entry, side] = taken
    ? [taken, "before" as const]
    : [(!isLast && previous) || entries.at(-1), "after" as const];
  const label = entry && divisionLabelOf(entry.text);
  if (!entry || !label) return;
  const { text } = entry;
  const gap = gapAfter(label, text);
  const words = withoutPageNumber(text).slice(label.textStart);
  const name = text.slice(0, label.start) + schedule.number;
  const titled = isBlank(words) ? [] : [{ text: gap }, ...inCapitalsLike(words, [{ text: outline.titleOf(schedule) }])];
  insertBlocks(
    tx,
    { beside: entry, side },
    newParagraphs(tx, [{ text: name }, ...titled], templateOf(tx, entry, true)),
  );
}
