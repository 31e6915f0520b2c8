// Holds what a warm document has kept up to date against what a fresh reading of its file gives.
import { expect, vi } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { outlineOf } from "../../../src/engine/index/outline/outline.js";
import { Disturbance } from "../../../src/engine/index/references/disturbance.js";
import { referencesIn } from "../../../src/engine/index/references/references.js";
import { Timeline } from "../../../src/engine/index/references/timeline.js";
import { Document } from "../../../src/engine/model/document.js";
import { inlineNumbersOf, itemNumberOf } from "../../../src/engine/model/traits.js";
import { open, type TestDocument } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { answerTo, randomPreview, randomWrite, type Write } from "./random-writes.js";

/** The index that a document answers from. */
export function indexOf(doc: TestDocument): Document {
  const spy = vi.spyOn(Document.prototype, "releaseXml");
  doc.run("listComments");
  const index = spy.mock.contexts.at(-1) as Document;
  spy.mockRestore();
  return index;
}

/** One line for each block, table, number, clause and reference. */
function structureOf(document: Document): string[] {
  const outline = outlineOf(document);
  const lines = [
    ...document.allBlocks.map((block) => {
      const { index, order, isStruck, paragraphs, cell } = block;
      const ids = paragraphs.map(({ id }) => [id, document.find(id) === block, outline.indexOf(id)]);
      const nodes = cell && [cell, cell.row, cell.row.table].map((node) => [node.id, document.find(node.id) === node]);
      return [index, order, isStruck, ids, nodes, itemNumberOf(document, block)];
    }),
    ...document.tables.map(({ id, ordinal, rows }) => [id, ordinal, rows.map((row) => [row.id, row.index])]),
    ...[...inlineNumbersOf(document)].map(([{ id }, numbers]) => [id, numbers]),
    ...outline.paragraphs.map(({ record, number, headingLevel }, index) => [
      [record.id, record.text, number, headingLevel],
      [outline.contents.has(index), outline.isFrontMatter(index), outline.ownerOf(index)?.index],
    ]),
    ...outline.clauses.map((clause) => {
      const { id, kind, index, end, number, key, counting, count, parent, label } = clause;
      const namesakes = outline
        .numbered(key)
        .slice(0, 5)
        .map((each) => each.index);
      return [
        id,
        kind,
        index,
        end,
        number,
        key,
        counting,
        count,
        parent?.index,
        label.index,
        namesakes,
        outline.labelOf(clause),
      ];
    }),
    ...referencesIn(new Timeline(document)).map(({ site, finding }) => [
      site.block.id,
      site.start,
      site.label,
      finding,
    ]),
  ];
  document.releaseXml();
  return lines.map((line) => JSON.stringify(line));
}

export function expectSameStructure(warm: TestDocument, story: string) {
  const [kept, fresh] = [structureOf(indexOf(warm)), structureOf(warm.model)];
  const at = fresh.findIndex((line, i) => line !== kept[i]);
  expect([kept[at], kept.length], story).toEqual([fresh[at], fresh.length]);
}

export const TEXTS = [
  "The Supplier shall keep records, as clause 3.2 and clause 5 say.",
  "The following applies:",
  "and so on.",
  "GENERAL",
  "IN WITNESS WHEREOF the parties have signed.",
  "SCHEDULE 9",
  "Contents",
  "1.\tFirst",
  "2.1\tNext",
  "(b)\tanother",
];

/** A write that adds, strikes or rewords a paragraph in a way that bears on the outline. */
function structuralWrite(doc: TestDocument, random: ReturnType<typeof randomOf>): Write {
  const { id: blockId, text } = random.pick(indexOf(doc).blocks);
  const place = { blockId, position: random.pick([Position.BEFORE, Position.AFTER]) };
  const content = random.pick([TEXTS[0], random.pick(TEXTS)]);
  const [name, request] = random.pick<[string, object]>([
    ["insert", { ...place, content }],
    ["insertListItem", { ...place, content, listLevel: random.pick([undefined, undefined, 0, 1, 2]) }],
    ["delete", { blockId, withSubclauses: random.chance(0.5) }],
    ["replace", { blockId, newText: random.pick([content, `${text.slice(0, -1)}:`]) }],
  ]);
  return [name, request, "Buyer"];
}

/** The answer with every reference resolved. */
export function fullAnswerTo(doc: TestDocument, write: Write) {
  const { mayReach } = Disturbance.prototype;
  Disturbance.prototype.mayReach = () => true;
  try {
    return answerTo(doc, write);
  } finally {
    Disturbance.prototype.mayReach = mayReach;
  }
}

/** Plays random writes, and compares each answer, the saved state and the whole structure with a reopened document's. */
export function playAgainstReopened(file: Uint8Array, seed: number, writes: number) {
  const [warm, random] = [open(file), randomOf(seed)];
  const log: string[] = [];
  for (let i = 0; i < writes; i++) {
    const write = random.pick([structuralWrite, structuralWrite, structuralWrite, randomWrite, randomPreview])(
      warm,
      random,
    );
    log.push(JSON.stringify(write));
    const [reopened, story] = [warm.fork(), log.join("\n")];
    expect(answerTo(warm, write), story).toEqual(fullAnswerTo(reopened, write));
    expect(warm.saved.state, story).toBe(reopened.saved.state);
    if (random.chance(0.8)) expectSameStructure(warm, story);
  }
}
