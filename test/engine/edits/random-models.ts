// Two other accounts of what random edits should give: a plain list of paragraphs, and the same edits untracked.
import { expect } from "vitest";
import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { ChangeMode } from "../../../gen/morph/v1/receipt_pb.js";
import { outlineOf } from "../../../src/engine/index/outline/outline.js";
import type { Document } from "../../../src/engine/model/document.js";
import type { Block } from "../../../src/engine/model/records.js";
import { fold } from "../../../src/engine/text/fold.js";
import { hasPendingMerge } from "../../../src/engine/wml/table-geometry.js";
import type { TestDocument } from "../../support/engine.js";
import { decided, revisionTags } from "../review/support.js";
import { type AimedEdit, JOIN, type Rewrite } from "./random-edits.js";
import { readingOf, step } from "./support.js";

const answersChange = ({ kind }: AimedEdit) => kind === "counter" || kind === "withdraw";

/** Notes and text boxes go, or are copied, with the text that they hang from. */
const hangs = ({ story }: Block) => [Story.FOOTNOTE, Story.ENDNOTE, Story.TEXT_BOX].includes(story);

/** A block's text after its rewrites, or nothing if two of them meet, as their order is then the engine's choice. */
function rewritten(block: Block, rewrites: Rewrite[]): string | undefined {
  const own = rewrites.filter(([each]) => each === block).sort((a, b) => (b[2] ?? 0) - (a[2] ?? 0));
  let { text } = block;
  let limit = Infinity;
  for (const [, becomes, start = 0, end = block.text.length] of own) {
    if (end >= limit) return undefined;
    text = text.slice(0, start) + becomes + text.slice(end);
    limit = start;
  }
  return text;
}

/** Typed numbers, and references to them, change as clauses come and go. */
const withoutNumbers = (text: string) => text.replace(/\(\w{1,4}\)|\b([A-Za-z]|[IVXL]+|[ivxl]+)\b|[\d.)]/g, "");

/**
 * Holds the edits against a plain list of paragraphs, and says whether it could. Spacing, empty paragraphs and where
 * new paragraphs go are left to the other checks.
 */
export function expectAsModelled(before: TestDocument, model: Document, after: TestDocument, edits: AimedEdit[]) {
  const [{ block: first, request }] = edits;
  const isOneStory = edits.every(({ block }) => block.story === first.story);
  if (edits.length > 1 && edits.some((edit) => answersChange(edit) || (hangs(edit.block) && !isOneStory))) return false;
  const isHeld = (block: Block) => !hangs(block) || block.story === first.story;
  const renumbers =
    edits.some(({ name }) => /^(move|insertHeading|insertListItem)$/.test(name)) &&
    outlineOf(model).clauses.some(({ isTyped }) => isTyped);
  const paragraphs = (texts: string[]) =>
    texts
      .join("\n\n")
      .replaceAll(`${JOIN}\n\n`, "")
      .split("\n\n")
      .map((text) => fold(renumbers ? withoutNumbers(text) : text).replace(/\s/g, ""))
      .filter(Boolean);

  // To counter or withdraw a change gives the wording that rejecting it would.
  const { blocks } = answersChange(edits[0]) ? decided(before, "reject", request.changeId).model : model;
  const rewrites = edits.flatMap((edit) => edit.rewrites ?? []);
  const texts = blocks.filter(isHeld).map((block) => rewritten(block, rewrites));
  if (texts.includes(undefined)) return false;
  const expected = paragraphs(texts);
  const adds = paragraphs(edits.flatMap((edit) => edit.adds ?? []));
  const actual = paragraphs(after.model.blocks.filter(isHeld).map(({ text }) => text));
  expect(actual.toSorted(), "as modelled").toEqual([...expected, ...adds].sort());
  const isOld = (text: string) => !adds.includes(text);
  expect(actual.filter(isOld), "in the modelled order").toEqual(expected.filter(isOld));
  return true;
}

const tablesIn = ({ xml }: TestDocument) => xml.split(/<\w+:tbl[ >]/).length;

const isEmptyLine = (line: string) => /] {2}¶/.test(line);

/** A reading without the empty paragraphs that lie next to a table. */
function withoutSpacers(doc: TestDocument) {
  const { blocks } = doc.model;
  const isEmpty = readingOf(doc, false).map(isEmptyLine);
  const meetsTable = (at: number, by: number) =>
    blocks[at + by] !== undefined &&
    (blocks[at + by].flow !== blocks[at].flow
      ? Boolean(blocks[at + by].cell)
      : isEmpty[at + by] && meetsTable(at + by, by));
  return readingOf(doc, false).filter((_, at) => !(isEmpty[at] && (meetsTable(at, -1) || meetsTable(at, 1))));
}

/** Accepting gives the current view, except that a cell takes the room of those merged into it only then. */
export function expectCurrentView(pending: TestDocument, accepted: TestDocument) {
  const { model } = pending;
  const isMerging = model.tables.some((table) => hasPendingMerge(model.elementOf(table)));
  const reading = (doc: TestDocument) =>
    readingOf(doc).map((line) => (isMerging ? line.replace(/\d+(?=,(true|false)])/, "") : line));
  expect(reading(accepted), "accepting gives the current view").toEqual(reading(pending));
}

/** The same edits, untracked, on a copy in which nothing is pending. */
export function expectSameUntracked(
  before: TestDocument,
  after: TestDocument,
  edits: AimedEdit[],
  author: string,
  warnings: string,
) {
  if (edits.some(answersChange)) return;
  const twin = decided(before, "accept");
  expectCurrentView(before, twin);
  // A struck table may come back, so an empty paragraph must keep it apart from others. The copy has no such table.
  const hasStruckTable = tablesIn(before) > tablesIn(twin);
  const steps = edits.map(({ name, request }) => step(name, request));
  twin.run("applyPlan", { steps, changeMode: ChangeMode.DIRECT }, author);
  expect(revisionTags(twin.file), "untracked").toEqual([]);
  // A struck mark that ends text before a table stays in the copy, but goes once the table has gone from the original.
  const hasHeldMark = before.model.blocks.some(({ last }) => last.isMarkDeleted);
  const reading = (doc: TestDocument) => {
    // The copy has nobody's pending formatting for which an empty paragraph must stay, as the answer says it did.
    if (hasHeldMark || warnings.includes("An empty paragraph"))
      return readingOf(doc, false).filter((line) => !isEmptyLine(line));
    return hasStruckTable ? withoutSpacers(doc) : readingOf(doc, false);
  };
  expect(reading(decided(after, "accept")), "as untracked").toEqual(reading(twin));
}
