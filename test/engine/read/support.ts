import fc from "fast-check";
import { expect } from "vitest";

const edits = [
  (blockId) => ["replace", { blockId, newText: "Other words." }],
  (blockId) => ["insert", { blockId, content: "A new clause." }],
  (blockId) => ["delete", { blockId }],
  (blockId) => ["format", { blockId, mark: 1 }],
  (blockId) => ["move", { blockId, position: 3 }],
  (blockId) => ["insertFootnote", { blockId, text: "A note." }],
  (blockId) => ["createComment", { blockId, text: "Why?" }],
  (blockId) => ["editRow", { blockId, action: 1 }],
  (blockId) => ["editRow", { blockId, action: 2 }],
];

/** Six steps, each a tracked edit or one of these other calls, at any block. */
export const randomSteps = (...others) =>
  fc.array(fc.tuple(fc.constantFrom(...edits, ...others), fc.nat()), { minLength: 6, maxLength: 6 });

/** Takes a step, unless the engine refuses it at that block. */
export function takeStep(doc, [edit, at]) {
  const { blocks } = doc.run("getStructure");
  try {
    doc.run(...edit(blocks[at % blocks.length].blockId));
  } catch (error) {
    expect(error.name).toBe("MorphError");
  }
}
