import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { nearestPassages } from "../../../src/engine/text/nearest.js";

const texts = [
  "",
  "The Supplier shall perform the Services with reasonable skill and care.",
  "“Fees”…  The Customer shall pay each invoice within thirty (30) days of receiving it.",
  "A breach must be remedied within twenty (20) days.",
];

const nearest = (pattern: string, limit = 1) =>
  nearestPassages(texts, pattern, limit).map(({ index, start, end }) => texts[index]?.slice(start, end));

describe("the nearest passages", () => {
  it.each([
    ["a changed word", "pay every invoice within thirty", "pay each invoice within thirty"],
    ["a dropped word", "within thirty days of receiving", "within thirty (30) days of receiving"],
    ["a typing error", "resonable skil", "reasonable skill"],
    ["another case", "CUSTOMER", "Customer"],
  ])("forgive %s, and are whole words", (_, pattern, expected) => {
    expect(nearest(pattern)).toEqual([expected]);
  });

  it("come best first, up to the limit", () => {
    expect(nearestPassages(texts, "within twenty (30) days", 5).map(({ index }) => index)).toEqual([3, 2]);
    expect(nearest("within twenty (30) days", 1)).toHaveLength(1);
  });

  it.each(["force majeure", "", "  "])("are none for %j, which is like nothing", (pattern) => {
    expect(nearest(pattern)).toEqual([]);
  });

  it("always lie inside their text", () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab ’ﬁ…😀\u00ad\n"), maxLength: 30 });
    fc.assert(
      fc.property(fc.array(text), text, (all, pattern) =>
        nearestPassages(all, pattern, 3).every(
          ({ index, start, end }) =>
            start < end && end <= all[index].length && all[index].slice(start, end).isWellFormed(),
        ),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});
