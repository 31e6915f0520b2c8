// At length: SEED=7 PLAYS=50 STEPS=60 npx vitest run test/engine/history/random.test.ts -t memory
import { describe, expect, it, onTestFinished } from "vitest";
import { scratchDirectory } from "../../store/fixtures.js";
import { hasRedis, startRedis } from "../../support/redis.js";
import { awkwardContract } from "../edits/awkward-contract.js";
import { HistoryPlay } from "./random-history.js";
import { Deal, startHost } from "./support.js";

const { SEED = "1", PLAYS = "1", STEPS = "25" } = process.env;

async function play(env: object, offset: number) {
  const host = await startHost(env);
  onTestFinished(host.close);
  let undos = 0;
  for (let index = 0; index < Number(PLAYS); index++) {
    const seed = Number(SEED) * 100_003 + index * 7919 + offset;
    const counts = await new HistoryPlay(new Deal(host), seed).run(awkwardContract, Number(STEPS));
    undos += counts.undone + counts.undoneEarlier;
  }
  expect(undos).toBeGreaterThan(0);
}

describe("a random history keeps every revision, stays sound and uses no id twice", { timeout: 600_000 }, () => {
  it("in memory", () => play({}, 0));

  it("in files", () => play({ MORPH_STORE: "file", MORPH_DATA_DIR: scratchDirectory() }, 1));

  it.skipIf(!hasRedis)("in Redis", async () => {
    const redis = await startRedis();
    onTestFinished(redis.stop);
    await play({ MORPH_STORE: "redis", ...redis.env }, 2);
  });
});
