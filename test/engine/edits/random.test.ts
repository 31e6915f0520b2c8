// At length: SEED=7 PLAYS=200 EDITS=8 npx vitest run test/engine/edits/random.test.ts
import { describe, expect, it } from "vitest";
import { readSample } from "../../support/corpus.js";
import { open } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { awkwardContract } from "./awkward-contract.js";
import { editsAt } from "./random-edits.js";
import { AUTHORS, Play, playAtRandom } from "./random-play.js";

const { SEED = "1", PLAYS = "6", EDITS = "4" } = process.env;
const seedOf = (index: number) => Number(SEED) * 100_003 + index * 7919;

const seeds = Array.from({ length: Number(PLAYS) }, (_, index) => seedOf(index));

describe("random edits by three authors", { timeout: 600_000 }, () => {
  it.each(seeds)("keep every promise on an awkward contract, with seed %i", (seed) =>
    playAtRandom(awkwardContract, seed, Number(EDITS)),
  );

  it.each([147_517, 171_274, 218_788])(
    "keep every promise in a long play that moves and strikes tables, with seed %i",
    (seed) => playAtRandom(awkwardContract, seed, 8),
  );

  it("keep every promise on the sample", () => playAtRandom(readSample(), Number(SEED), Number(EDITS)));
});

describe("each kind of random edit", () => {
  const [FLOOR, TRIES] = [3, 30];
  const { model } = open(awkwardContract);
  const inCell = model.blocks.find(({ cell }) => cell);
  const kinds = editsAt(model, inCell, randomOf(0), { own: [], others: [] }).flatMap(Object.keys);

  it.each(kinds)(`%s is applied, as the plain model says, ${FLOOR} times in at most ${TRIES} tries`, async (kind) => {
    const [us, them] = AUTHORS;
    let applied = 0;
    for (let index = 0; index < TRIES && applied < FLOOR; index++) {
      const play = new Play(awkwardContract, seedOf(kinds.indexOf(kind) * TRIES + index));
      await play.explaining(async () => {
        play.doc.replace("Delivery", "Carriage", us);
        play.doc.replace("Gold", "Platinum", them);
        const before = play.doc.file;
        const { isApplied, isModelled } = play.edit(us, kind);
        await play.doc.expectSound(us, before);
        if (isApplied && isModelled) applied++;
      });
    }
    expect(applied).toBe(FLOOR);
  });
});
