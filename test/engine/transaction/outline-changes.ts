// Changes an outline's paragraphs directly, which tries far more changes in a second than writes can.
import { expect, vi } from "vitest";
import { Outline, outlineOf } from "../../../src/engine/index/outline/outline.js";
import { OutlineParagraph } from "../../../src/engine/index/outline/outline-paragraphs.js";
import * as patching from "../../../src/engine/index/outline/patched-tree.js";
import { isInCapitals } from "../../../src/engine/text/letter-case.js";
import { open } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { TEXTS } from "./structure.js";

const linesOf = (outline: Outline) => [
  ...outline.clauses.map(
    ({ id, kind, index, end, order, number, key, counting, count, parent, label, runInItem }) =>
      `${[id, kind, index, end, order, number, key, counting, count, parent?.order, parent?.end, label.index, runInItem]}`,
  ),
  outline.paragraphs.map((_, index) => outline.ownerOf(index)?.order).join(),
];

const withNext = (number: string) => number.replace(/\d+(?=\D*$)/, (count) => String(Number(count) + 1));

type Traits = Pick<OutlineParagraph, "flow" | "number" | "headingLevel" | "styleId" | "endsSection" | "hasEntryStyle">;

const copyOf = (
  { flow, number, headingLevel, styleId, endsSection, hasEntryStyle }: Traits,
  id: string,
  text: string,
) => new OutlineParagraph({ id, text }, flow, number, headingLevel, styleId, endsSection, hasEntryStyle);

/** Holds each patched outline against a whole reading, and says how many were patched. */
export function playOutlineChanges(file: Uint8Array, seed: number, changes: number): number {
  const [random, start] = [randomOf(seed), outlineOf(open(file).model).paragraphs];
  const spy = vi.spyOn(patching, "patchedTree");
  const read = (paragraphs: readonly OutlineParagraph[], outline?: Outline) =>
    new Outline(
      paragraphs,
      (at) => isInCapitals(paragraphs[at].record.text),
      undefined,
      outline && { outline, written: [] },
    );
  let [outline, patched] = [read(start), 0];
  for (let i = 0; i < changes && outline.paragraphs.length > 0; i++) {
    const { paragraphs } = outline;
    const at = random.below(paragraphs.length);
    const like = (model: OutlineParagraph, text = model.record.text, number = model.number) =>
      copyOf({ ...model, number }, `N${i}`, text);
    const [own, above] = [paragraphs[at], paragraphs[Math.max(0, at - 1 - random.below(3))]];
    const next = above.number
      ? like(above, undefined, { ...above.number, label: withNext(above.number.label) })
      : like(above, above.record.text.replace(/^\D{0,9}[\d.]+/, withNext));
    const headingLevel = random.pick([undefined, undefined, 1]);
    const plain = copyOf({ ...own, number: undefined, headingLevel }, `N${i}`, random.pick([...TEXTS, ""]));
    const [removed, added] = random.pick<[number, OutlineParagraph[]]>([
      [0, [plain]],
      [0, [next]],
      [0, [like(random.pick(paragraphs))]],
      [1, [like(own, `${own.record.text}:`)]],
      [1, [plain]],
      [1 + random.below(4), []],
    ]);
    const before = linesOf(outline);
    const changed = read(paragraphs.toSpliced(at, removed, ...added), outline);
    if (!spy.mock.results.at(-1)?.value) continue;
    spy.mockClear();
    patched++;
    const [kept, fresh] = [linesOf(changed), linesOf(read(changed.paragraphs))];
    const differs = fresh.findIndex((line, place) => line !== kept[place]);
    expect([kept[differs], kept.length], `change ${i} at ${at}`).toEqual([fresh[differs], fresh.length]);
    expect(linesOf(outline).join() === before.join(), "the former outline stays").toBe(true);
    outline = changed;
  }
  spy.mockRestore();
  return patched;
}

const ENDINGS = [":", ".", " and", " 12", "\t3", " (a) each", " as in clause", " is amended to read:", " (Reserved)"];

/** Rewords paragraphs in place. Each time that one answers as before, the outline must be what a fresh reading gives. */
export function playRewordings(file: Uint8Array, seed: number, changes: number): number {
  const [random, start] = [randomOf(seed), outlineOf(open(file).model).paragraphs];
  const read = (models: readonly OutlineParagraph[]) =>
    new Outline(
      models.map((each) => copyOf(each, each.record.id, each.record.text)),
      (at) => start[at].headingLevel !== undefined,
    );
  let [outline, kept] = [read(start), 0];
  for (let i = 0; i < changes && start.length > 0; i++) {
    const paragraph = random.pick(outline.paragraphs);
    const [was, other] = [paragraph.record.text, random.pick(start).record.text];
    const cut = random.pick([random.below(20), random.below(was.length + 1)]);
    const text = random.pick([
      was.slice(0, cut),
      was.slice(0, cut) + other,
      was.slice(0, cut) + random.pick(["Fees. (a) The ", "(Title) ", "to Schedule 1 "]) + was.slice(cut),
      was + random.pick(ENDINGS),
    ]);
    Object.assign(paragraph.record, { text });
    const fresh = read(outline.paragraphs);
    if (!paragraph.answersAsFor(was)) outline = fresh;
    else {
      kept++;
      const shapeOf = (each: Outline) => [...linesOf(each), ...each.contents, "|", ...each.contentsLists].join();
      expect(shapeOf(outline) === shapeOf(fresh), `"${was}" to "${text}"`).toBe(true);
    }
  }
  return kept;
}
