import { expect, test } from "vitest";
import { RateLimit } from "../../src/rpc/rate-limit.js";

test("a caller gets one minute's worth at once, and is then told how long to wait", () => {
  const limit = new RateLimit(2);
  const waits = [0, 0, 0, 15, 30, 30, 600, 600, 600].map((seconds) => limit.spend("a", seconds * 1000));
  expect(waits).toEqual([0, 0, 30, 15, 0, 30, 0, 0, 30]);
});

test("callers do not share a limit", () => {
  const limit = new RateLimit(1);
  expect([limit.spend("a", 0), limit.spend("a", 0), limit.spend("b", 0)]).toEqual([0, 60, 0]);
});
