import fc from "fast-check";
import { expect, test } from "vitest";
import { readSnapshot } from "../../src/engine/model/snapshot.js";
import { applyDeltas, deltaBetween } from "../../src/store/delta.js";
import { applyListDiff, applyTextDiff, diffLists, diffTexts } from "../../src/store/diffs.js";
import { docx, p, unzip, zip } from "../support/docx.js";
import { open } from "../support/engine.js";
import { randomOf } from "../support/random.js";

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const comparable = ({ docx: file, state }) => ({ file: Buffer.from(file).toString("base64"), state });

test("a difference of two texts or two lists gives the second from the first", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "😀", "😁") });
  fc.assert(
    fc.property(text, text, (from, to) => {
      expect(applyTextDiff(from, throughJson(diffTexts(from, to)))).toBe(to);
      const rules = { keyOf: (item) => item.length, isSame: Object.is, describe: (item) => ({ item }) };
      const diff = throughJson(diffLists([...from], [...to], rules));
      expect(applyListDiff([...from], diff, ({ item }) => item)).toEqual([...to]);
    }),
    { seed: 1 },
  );
});

test("deltas lead between any two states byte for byte, and a word's change costs one segment", () => {
  const random = randomOf(1);
  const noise = () => Array.from({ length: 40 }, () => random.below(1e9).toString(36)).join(" ");
  const document = open(docx(Array.from({ length: 600 }, (_, i) => p(`Clause ${i}: ${noise()}`))));
  const states = [document.saved];
  for (const clause of [5, 300, 599]) {
    document.replace(`Clause ${clause}:`, "Term:");
    states.push(document.saved);
  }
  const delta = (from, to) => deltaBetween(readSnapshot(from), readSnapshot(to));
  for (const from of states)
    for (const to of states) expect(comparable(applyDeltas(from, [delta(from, to)]))).toEqual(comparable(to));
  const back = [3, 2, 1].map((i) => delta(states[i], states[i - 1]));
  expect(comparable(applyDeltas(states[3], back))).toEqual(comparable(states[0]));
  expect(back[0].length).toBeLessThan(states[3].docx.length / 5);
});

test("a picture that two files share is in no delta, under any name", () => {
  const random = randomOf(2);
  const picture = Uint8Array.from({ length: 50_000 }, () => random.below(256));
  const [from, to] = ["one", "two"].map((name) => ({
    docx: zip({ ...unzip(docx(p(name))), [`${name}.png`]: picture }),
  }));
  const delta = deltaBetween(readSnapshot(from), readSnapshot(to));
  expect(delta.length).toBeLessThan(5000);
  expect(comparable(applyDeltas(from, [delta]))).toEqual(comparable(to));
});
