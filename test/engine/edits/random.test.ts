// At length: SEED=7 PLAYS=200 EDITS=8 CORPUS=. npx vitest run test/engine/edits/random.test.ts
import { describe, it } from "vitest";
import { corpusNames, hasCorpus, readCorpus, readSample } from "../../support/corpus.js";
import { awkwardContract } from "./awkward-contract.js";
import { playAtRandom } from "./random-play.js";

const { SEED = "1", PLAYS = "6", EDITS = "4", CORPUS = "bonterms" } = process.env;
const seeds = Array.from({ length: Number(PLAYS) }, (_, i) => Number(SEED) * 100_003 + i * 7919);
// In these two, cells are being merged, which the current view shows only once that is accepted.
const names = (hasCorpus ? corpusNames("contracts", "variety", "revisions") : []).filter(
  (name) => !/RP03[46]/.test(name),
);

describe("random edits by three authors", { timeout: 600_000 }, () => {
  it.each(seeds)("keep every promise on an awkward contract, with seed %i", (seed) =>
    playAtRandom(awkwardContract, seed, Number(EDITS)),
  );

  it("keep every promise on the sample", () => playAtRandom(readSample(), Number(SEED), Number(EDITS)));

  it.for(names.filter((name) => new RegExp(CORPUS).test(name)))("keep every promise on %s", (name) =>
    playAtRandom(readCorpus(name), Number(SEED) * 7919 + name.length, Number(EDITS)),
  );
});
