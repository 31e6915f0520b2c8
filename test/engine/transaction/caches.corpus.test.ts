// With other seeds: SEED=7 npm run test:corpus -- test/engine/transaction
import { expect, it } from "vitest";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { playOutlineChanges, playRewordings } from "./outline-changes.js";
import { playAgainstReopened } from "./structure.js";

const seed = Number(process.env.SEED ?? 1);
const sample = (names: string[], step: number) => names.filter((_, at) => (at + seed) % step === 0);
const names = [...sample(corpusNames("contracts", "drafters"), 3), ...sample(corpusNames("filings"), 20)].filter(
  (name) => name.endsWith(".docx"),
);

it.for(names)("keeps the structure of %s as a fresh reading gives it", { timeout: 300_000 }, (name) => {
  playAgainstReopened(readCorpus(name), seed * 100_003 + name.length, 10);
});

it("patches the outlines of real contracts as a whole reading gives them", { timeout: 600_000 }, () => {
  const all = sample(corpusNames("contracts", "drafters", "filings"), 2).filter((name) => name.endsWith(".docx"));
  const patched = all.map((name) => playOutlineChanges(readCorpus(name), seed, 60));
  expect(patched.reduce((a, b) => a + b)).toBeGreaterThan(100);
});

it("keeps the outlines of real contracts only through rewordings that leave them", { timeout: 600_000 }, () => {
  const kept = names.map((name) => playRewordings(readCorpus(name), seed, 40));
  expect(kept.reduce((a, b) => a + b)).toBeGreaterThan(100);
});
