import { describe, expect, test } from "vitest";
import { MIB } from "../../src/ooxml/limits.js";
import { collectGarbage } from "../../src/sessions/heap.js";
import { failure, replica } from "./replica.js";

describe("the memory guard", () => {
  async function guardAbove(mb) {
    await collectGarbage(); // Earlier tests' garbage would be room that the guard can win back.
    return { MEMORY_GUARD_RSS_MB: String(Math.ceil(process.memoryUsage.rss() / MIB) + mb) };
  }

  test("refuses what cannot fit, unless it is turned off", async () => {
    const guarded = await replica({ MEMORY_GUARD_RSS_MB: "1" });
    expect(await failure(guarded.upload("draft"))).toMatchObject({
      code: "ADMISSION",
      retryAfter: 15,
      detail: { error: "memory_guard", memory: { limitMb: 1 } },
    });
    const { upload } = await replica({ MEMORY_GUARD_RSS_MB: "1", ENABLE_MEMORY_GUARD: "false" });
    await upload("draft");
  });

  test("evicts warm documents before it refuses", async () => {
    const { sessions, upload, shown } = await replica(await guardAbove(200));
    const ids = Array.from({ length: 10 }, (_, index) => `large ${index}`);
    for (const sessionId of ids) await upload("ballast 48", { sessionId });
    for (const sessionId of ids) expect(await shown({ sessionId })).toBe("ballast 48");
    expect(sessions.capacity().documents.warmNow).toBeLessThan(ids.length);
  });

  test("leaves an admitted body room to be opened, however many more arrive", async () => {
    const { sessions } = await replica(await guardAbove(1000));
    await expect(async () => {
      for (;;) await sessions.reserve().grow(10 * MIB);
    }).rejects.toThrow("MEMORY_GUARD_RSS_MB");
    const { processLimitMb, rssMb, pendingMb } = sessions.capacity().budget;
    expect(processLimitMb - rssMb - pendingMb).toBeGreaterThan(processLimitMb / 5);
  });

  test("leaves room for another tenant, however much one sends", async () => {
    const MORPH_TOKENS = "north:agent:north-secret-0123456789,south:agent:south-secret-0123456789";
    const { sessions } = await replica({ ...(await guardAbove(3000)), MORPH_TOKENS });
    await expect(async () => {
      for (;;) await sessions.reserve("north").grow(10 * MIB);
    }).rejects.toThrow("this tenant's share");
    await sessions.reserve("south").grow(50 * MIB);
  });

  test("counts bodies that are arriving, and has room again once they are released", async () => {
    const { sessions } = await replica(await guardAbove(1000));
    const [first, second] = [sessions.reserve(), sessions.reserve()];
    first.grow(250 * MIB);
    await expect(second.grow(250 * MIB)).rejects.toThrow("MEMORY_GUARD_RSS_MB");
    first.release();
    second.release();
    await sessions.reserve().grow(250 * MIB);
    expect(sessions.capacity().refusals.memory).toBe(1);
  });
});
