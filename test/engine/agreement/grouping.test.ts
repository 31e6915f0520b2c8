import { expect, test } from "vitest";
import { docx } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { changeIds, decided, summaryOf } from "../review/support.js";

/** The same rewording, made by replace and by compare. */
function reworded(before: string, after: string) {
  const [replaced, compared] = [open(docx([before])), open(docx([before]))];
  replaced.run("replace", { blockId: replaced.idOf(before), newText: after });
  compared.run("compare", { file: docx([after]) });
  return [replaced, compared];
}

test("a number in words and in figures is one change, by replace or by compare", () => {
  for (const doc of reworded("Pay within thirty (30) days.", "Pay within sixty (60) days.")) {
    const ids = changeIds(doc);
    expect(ids).toHaveLength(1);
    expect(decided(doc, "accept", ids[0]).texts).toEqual(["Pay within sixty (60) days."]);
  }
});

test("replace and compare make the same changes of a random rewording", () => {
  const words =
    "the Supplier shall pay within thirty (30) days, of any invoice; and £1,000.50 a non-refundable fee".split(" ");
  const counts = new Set<number>();
  for (let seed = 1; seed <= 60; seed++) {
    const random = randomOf(seed);
    const before = Array.from({ length: 20 }, () => random.pick(words));
    const after = before.flatMap((word) =>
      random.chance(0.15) ? random.pick([[], [random.pick(words)], [word, "new"]]) : word,
    );
    const [replaced, compared] = reworded(`${before.join(" ")} now.`, `${after.join(" ")} today.`).map((doc) =>
      summaryOf(doc),
    );
    expect(compared, `seed ${seed}`).toEqual(replaced);
    counts.add(replaced.length);
  }
  expect(counts.size).toBeGreaterThan(2);
});
