import { expect } from "vitest";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { originalOutlineOf } from "../../../src/engine/index/outline/original-outline.js";
import { outlineOf } from "../../../src/engine/index/outline/outline.js";
import { MorphError } from "../../../src/errors/morph-error.js";
import type { TestDocument } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { editsAt } from "../edits/random-edits.js";
import { decided } from "../review/support.js";
import { viewOf } from "./support.js";

/** A line for each paragraph, with its story, depth in tables, heading level, label, and text with its formatting. */
const linesOf = (doc: TestDocument, mode: ReviewMode) =>
  viewOf(doc, mode).map(({ story, cells, headingLevel, label, spans }) => {
    const text = spans.map(({ text, marks, note, field }) => `<${marks}${field}>${text}${note?.label ?? ""}`);
    return [story, cells.length, headingLevel, label, text.join("")].join("|");
  });

const clausesOf = (outline) => outline.clauses.map((clause) => `${outline.labelOf(clause)} ${outline.textOf(clause)}`);

/** The original view and the original outline must be what rejecting every change gives. */
export function expectOriginalAsRejected(doc: TestDocument) {
  const rejected = decided(doc, "reject");
  expect(linesOf(doc, ReviewMode.ORIGINAL)).toEqual(linesOf(rejected, ReviewMode.FINAL));
  expect(clausesOf(originalOutlineOf(doc.model))).toEqual(clausesOf(outlineOf(rejected.model)));
}

/** Tries random edits of any kind, close together, by two authors. Returns the kinds that were applied. */
export function editAtRandom(doc: TestDocument, seed: number, count: number): string[] {
  const random = randomOf(seed);
  const applied: string[] = [];
  let focus = 0;
  for (let i = 0; i < count; i++) {
    const { model } = doc;
    if (model.blocks.length === 0) break;
    if (i % 4 === 0) focus = random.below(model.blocks.length);
    const block = model.blocks[Math.min(focus + random.below(3), model.blocks.length - 1)];
    const author = random.pick(["Ann", "Bob"]);
    const changes = { own: [], others: [] };
    for (const change of doc.run("listChanges").items)
      changes[change.author === author ? "own" : "others"].push(change.id);
    const [kind, make] = random.pick(Object.entries(random.pick(editsAt(model, block, random, changes))));
    const edit = make();
    if (!edit) continue;
    try {
      doc.run(edit.name, edit.request, author);
      applied.push(kind);
    } catch (error) {
      if (!(error instanceof MorphError) || error.code === "STRUCTURE_VIOLATION") throw error;
    }
  }
  return applied;
}
