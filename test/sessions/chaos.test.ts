import { expect, test } from "vitest";
import { runChaos } from "../support/chaos.js";
import { hasRedis } from "../support/redis.js";

// The short form of bench/chaos.ts.
const short = { hasKey: (write) => write % 4 < 2, writes: 180, faults: 3 };

test("on the file store, every acknowledged write survives kill -9, exactly once", async () => {
  expect(await runChaos({ ...short, store: "file" })).toMatchObject({ kills: 3, faulty: [] });
}, 180_000);

test.runIf(hasRedis).each(["single", "cluster"] as const)(
  "two replicas that are killed while Redis (%s) is paused apply every write exactly once",
  async (store) => {
    expect(await runChaos({ ...short, store })).toMatchObject({ kills: 2, pauses: 1, faulty: [] });
  },
  180_000,
);
