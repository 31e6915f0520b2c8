// Keeps a table of contents in step with the clauses that it lists.

import { Side } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { insertBlocks } from "../../edit/steps/insert-blocks.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import { insertRow } from "../../edit/steps/new-rows.js";
import { templateOf } from "../../edit/steps/paragraph-templates.js";
import { splice } from "../../edit/steps/splice.js";
import { strikeBlocks } from "../../edit/steps/strike-blocks.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { blocksOf } from "../../index/locate/nodes.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import { type ContentsRow, contentsRowsOf } from "../../index/references/contents-rows.js";
import type { Reference, Site } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import { Timeline } from "../../index/references/timeline.js";
import { currentCells } from "../../model/cells.js";
import type { Block, Cell, Row } from "../../model/records.js";
import { gapAfter, isBlank, pageNumberAt, typedLabelOf } from "../../text/cues.js";
import { keyOf } from "../../text/labels.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { plainCopy } from "../../wml/properties.js";

/** Strikes the entries that list any of these blocks. */
export function strikeContentsEntries(tx: Transaction, blocks: readonly Block[]): void {
  if (outlineOf(tx.document).contentsLists.size === 0) return;
  const ids = new Set(blocks.map(({ id }) => id));
  for (const { site, finding } of referencesIn(new Timeline(tx.document), { only: ReferenceKind.CONTENTS })) {
    if (ids.has(finding.targetId ?? "") && !ids.has(site.block.id)) strikeEntry(tx, site);
  }
}

export function strikeEntry(tx: Transaction, { block, row }: Site): void {
  const own = row && block.cell?.row;
  if (own) strikeBlocks(tx, blocksOf(tx.document, own), { from: own.table.flow });
  else strikeBlocks(tx, [block]);
}

/** Whether a contents list cites a number that has changed, in an entry that cannot be rewritten. */
export function hasStaleContents(timeline: Timeline): boolean {
  const { current } = timeline;
  const inRows = new Set(contentsRowsOf(timeline.document, current).map(({ number }) => number.block.index));
  const numbers = [...current.contentsLists].flatMap((index) => {
    const label =
      current.contents.has(index) || inRows.has(index)
        ? undefined
        : typedLabelOf(current.paragraphs[index]?.record.text ?? "");
    return label && !label.isBare ? [keyOf(label.number)] : [];
  });
  return numbers.some((key) =>
    timeline.original.numbered(key).some(({ id }) => (timeline.clauseNow(id)?.key ?? key) !== key),
  );
}

const rankOf = ({ kind, label: clauseLabel, scope, paragraph }: Clause): string =>
  `${kind} ${kind === "division" && clauseLabel.word} ${clauseLabel.parts.length} ${scope === undefined} ${paragraph.styleId}`;

/** Adds entries for the clauses that pending changes have added or moved. */
export function listNewClauses(
  tx: Transaction,
  timeline: Timeline,
  references: readonly Reference[],
  isWanted = (_: Clause): boolean => true,
): void {
  const entries = references.filter(({ site }) => site.kind === ReferenceKind.CONTENTS);
  const listed = new Map<Clause, Site>();
  const models = new Map<string, Site>();
  for (const entry of entries) {
    const clause = entry.finding.targetId ? timeline.clauseNow(entry.finding.targetId) : undefined;
    if (clause && !entry.finding.isUnlisted) listed.set(clause, entry.site);
    if (clause && !models.has(rankOf(clause))) models.set(rankOf(clause), entry.site);
  }
  const [first] = listed.values();
  let above: Site | undefined;
  for (const clause of first ? timeline.current.clauses : []) {
    above = listed.get(clause) ?? above;
    const model = models.get(rankOf(clause));
    if (
      !model ||
      !isWanted(clause) ||
      listed.has(clause) ||
      timeline.original.indexOf(clause.id) >= 0 ||
      clause.kind === "series"
    )
      continue;
    const title = timeline.current.titleOf(clause);
    const beside = above ?? (first as Site);
    if ((title === "" && !clause.isScope) || Boolean(model.row) !== Boolean(beside.row)) continue;
    const text = entryText(model, clause.number, title);
    if (model.row) addRow(tx, beside, above ? Side.AFTER : Side.BEFORE, model.row, clause.number, title);
    // Above the first entry it would lie outside the field.
    else if (!above)
      splice(tx, { blocks: [(first as Site).block], start: 0, end: 0 }, [{ text: text + PARAGRAPH_BREAK }], {
        bias: "after",
      });
    else addEntry(tx, above.block, model, text);
    tx.warn(
      model.row
        ? "A new row of the contents has no page number. Type it in once the pages are final."
        : "A new contents entry has no page number until the table of contents is updated in Word.",
    );
  }
}

function entryText({ block: { text }, start, end, caption }: Site, number: string, title: string): string {
  const label = start < end ? text.slice(0, start) + number + text.slice(end, caption?.start ?? end) : "";
  return label + title + (pageNumberAt(text) < 0 ? "" : "\t");
}

/** Its cells are filled as those of `model` are. */
function addRow(tx: Transaction, beside: Site, side: Side, model: ContentsRow, number: string, title: string): void {
  const { label, text } = model;
  const lead = text.slice(0, label.start) + number + gapAfter(label, text);
  const texts = (lead + title.replaceAll("\t", " ")).split("\t");
  const [row, like] = [beside.block, model.number.block].map(({ cell }) => (cell as Cell).row) as [Row, Row];
  const filled = new Set(model.blocks.filter((block) => !isBlank(block.text)).map(({ cell }) => cell));
  const cells = currentCells(like).map((cell) => (filled.has(cell) && texts.shift()) || "");
  const last = cells.findLastIndex(Boolean);
  cells[last] = [cells[last], ...texts].join("\t");
  const isAlike = currentCells(row).length === cells.length;
  const content = isAlike ? cells : [cells.filter(Boolean).join(" ")];
  tx.asOneChange(() =>
    insertRow(
      tx,
      row,
      side,
      content.map((each) => (each ? [{ text: each }] : [])),
    ),
  );
}

function addEntry(tx: Transaction, above: Block, model: Site, text: string): void {
  const titleRun = tx.draft(model.block).beside(model.caption?.start ?? 0, "after")?.node.parent;
  const properties = titleRun?.child("w:rPr");
  const template = { ...templateOf(tx, model.block), model: undefined, run: properties && plainCopy(properties) };
  tx.asOneChange(() => insertBlocks(tx, { beside: above, side: "after" }, newParagraphs(tx, [{ text }], template)));
}
