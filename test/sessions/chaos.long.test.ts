import { expect, test } from "vitest";
import { runChaos } from "../support/chaos.js";
import { hasRedis } from "../support/redis.js";

// The short form of bench/chaos.ts, which also runs on a Cluster and with a sentinel.
const short = { hasKey: (write) => write % 4 < 2, writes: 120, faults: 2 };

test("on the file store, every acknowledged write survives kill -9, exactly once", async () => {
  expect(await runChaos({ ...short, store: "file" })).toMatchObject({ kills: 2, faulty: [] });
}, 180_000);

test.runIf(hasRedis)(
  "two replicas apply every write exactly once, while one is killed, and Redis is paused and then loses writes",
  async () => {
    const result = await runChaos({ ...short, store: "single", writes: 160, faults: 3 });
    expect(result).toMatchObject({ kills: 1, pauses: 1, losses: 1, faulty: [] });
    expect(result.lostWrites).toBeGreaterThan(0);
  },
  180_000,
);
