import { describe, expect, it } from "vitest";
import { targetOf } from "../../../src/engine/model/passage.js";
import { fold } from "../../../src/engine/text/fold.js";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { open } from "../../support/engine.js";
import { judgeEdit } from "../../support/judge.js";
import { randomOf } from "../../support/random.js";

const SEED = Number(process.env.SEED ?? 1);
const EDITS = Number(process.env.EDITS ?? 6);
const NEW_TEXTS = ["", "zebra", "two zebras", " & <more> ", "a\tb", "line\nbreak", "first\n\nsecond", "ζέβρα 🦓"];

/** Locked and bound controls, and a paragraph break inside a control, are refused on purpose. */
function unlessRefused(doc, request, author) {
  try {
    return doc.run("replace", request, author);
  } catch (error) {
    if (["CAPABILITY_UNAVAILABLE", "WOULD_SPLIT_BLOCK"].includes(error.code)) return undefined;
    throw new Error(`${JSON.stringify(request)}: ${error.stack}`);
  }
}

/** Replaces random stretches, and checks after each that the document reads as asked. */
function replaceAtRandom(doc, author, random, favourites) {
  for (let i = 0; i < EDITS; i++) {
    const blocks = doc.model.blocks;
    const awkward = blocks.filter(
      ({ id, hasTrackedChanges, first }) => favourites.has(id) || hasTrackedChanges || first.hasReferences,
    );
    const block = random.pick(awkward.length > 0 && random.chance(0.6) ? awkward : blocks);
    if (!block) return;
    const offsets = [0, ...[...block.text.matchAll(/./gsu)].map((match) => match.index + match[0].length)];
    const [start, end] = [random.pick(offsets), random.pick(offsets)].sort((a, b) => a - b);
    const newText = random.pick(NEW_TEXTS);
    const receipt = unlessRefused(doc, { target: targetOf({ blocks: [block], start, end }), newText }, author);
    if (!receipt) continue;
    favourites.add(block.id);
    const after = doc.model;
    const written = new Set(
      [...block.paragraphs.map(({ id }) => id), ...receipt.newBlockIds]
        .map((id) => after.find(id))
        .sort((a, b) => a?.order - b?.order),
    );
    const text = [...written].map((each) => each?.text ?? "").join("\n\n");
    expect(fold(text).trim()).toBe(fold(block.text.slice(0, start) + newText + block.text.slice(end)).trim());
  }
}

describe.concurrent.each(corpusNames("contracts", "variety", "revisions"))("%s", (name) => {
  it("takes no revision from its own text, and stays sound under two authors' replacements", async () => {
    const doc = open(readCorpus(name));
    const steps = doc.model.blocks.map(({ id, text }) => ({
      op: { case: "replace", value: { blockId: id, newText: text } },
    }));
    for (let at = 0; at < steps.length; at += 2000)
      expect(doc.run("applyPlan", { steps: steps.slice(at, at + 2000) }).trackedChangeIds).toEqual([]);
    expect(doc.file).toBe(doc.original);
    const [random, favourites] = [randomOf(SEED + name.length), new Set()];
    replaceAtRandom(doc, "First author", random, favourites);
    const between = doc.file;
    replaceAtRandom(doc.reopen(), "Second author", random, favourites);
    const verdicts = [judgeEdit(doc.original, between, "First author"), judgeEdit(between, doc.file, "Second author")];
    expect(await Promise.all(verdicts)).toEqual([[], []]);
  }, 300_000);
});
