import { expect, test } from "vitest";
import { runChaos } from "../support/chaos.js";
import { hasRedis } from "../support/redis.js";

// The short form of bench/chaos.ts, which `npm run test:long` runs, on a Cluster too.
const short = { hasKey: (write) => write % 4 < 2, writes: 120, faults: 2 };

test("on the file store, every acknowledged write survives kill -9, exactly once", async () => {
  expect(await runChaos({ ...short, store: "file" })).toMatchObject({ kills: 2, faulty: [] });
}, 180_000);

test.runIf(hasRedis)(
  "two replicas apply every write exactly once, while one is killed and Redis is paused",
  async () => {
    expect(await runChaos({ ...short, store: "single" })).toMatchObject({ kills: 1, pauses: 1, faulty: [] });
  },
  180_000,
);
