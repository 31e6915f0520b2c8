import { expect, it } from "vitest";
import { untimedMethods } from "../../bench/cases.js";

it("the benchmark has a case for every RPC", () => {
  expect(untimedMethods()).toEqual([]);
});
