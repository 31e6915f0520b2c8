import { expect, test } from "vitest";
import { RateLimit } from "../../src/rpc/rate-limit.js";

test("a caller gets one second's worth at once, and more as time passes", () => {
  const limit = new RateLimit(2);
  const admitted = [0, 0, 0, 400, 600, 600, 60_000, 60_000, 60_000].map((now) => limit.admits("a", now));
  expect(admitted).toEqual([true, true, false, false, true, false, true, true, false]);
});

test("callers do not share a limit", () => {
  const limit = new RateLimit(1);
  expect([limit.admits("a", 0), limit.admits("a", 0), limit.admits("b", 0)]).toEqual([true, false, true]);
});
