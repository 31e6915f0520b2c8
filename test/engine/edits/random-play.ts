// Three authors edit a document at random, while every promise about tracked changes is checked.
import { expect } from "vitest";
import { ChangeMode } from "../../../gen/morph/v1/receipt_pb.js";
import { outlineOf } from "../../../src/engine/index/outline/outline.js";
import type { Document } from "../../../src/engine/model/document.js";
import { type Block, Cell } from "../../../src/engine/model/records.js";
import { fold } from "../../../src/engine/text/fold.js";
import { MorphError } from "../../../src/errors/morph-error.js";
import { open, type TestDocument } from "../../support/engine.js";
import { hasJudge, judgeEdit, judgeSame } from "../../support/judge.js";
import { randomOf } from "../../support/random.js";
import { changeIds, decided, revisionTags } from "../review/support.js";
import { type Changes, editsAt, JOIN, type RandomEdit } from "./random-edits.js";
import { readingOf, step } from "./support.js";

const AUTHORS = ["Buyer's counsel", "Seller's counsel", "Lender's counsel"];

/** How a random edit may be turned down. Any other error is a fault. */
const REFUSALS = /^(CAPABILITY_UN|WOULD_|INVALID_(ANCHOR|LEVEL)|NO_OP|VALIDATION)|^TARGET_NOT_FOUND.*No pending change/;

/** How often each kind of edit was applied, and each refusal given. */
export const tally: Record<string, number> = {};
const count = (key: string) => {
  tally[key] = (tally[key] ?? 0) + 1;
};

function idsOf(doc: TestDocument) {
  const { blocks, tables } = doc.run("inspect");
  const inTables = tables.map(({ tableNodeId, cells }) => [tableNodeId, cells.map(({ cellNodeId }) => cellNodeId)]);
  return [blocks.map(({ blockId }) => blockId), inTables, changeIds(doc)];
}

/** Without empty paragraphs: one may have to stay beside a table for as long as that is pending. */
const wordingOf = (doc: TestDocument) =>
  readingOf(doc, false).flatMap((line) => (/] {2}¶/.test(line) ? [] : line.replace("¶§", "¶")));

/** Whether every row of every table fills its grid. */
function isRegular({ model }: TestDocument) {
  return model.tables.every((table) => {
    const columns = model.elementOf(table).child("w:tblGrid")?.childrenNamed("w:gridCol").length;
    return table.rows.every(({ cells }) => cells.at(-1).column + cells.at(-1).span === columns);
  });
}

/** Holds the body against a plain list of paragraphs. Spacing and empty paragraphs are left to the other checks. */
function expectAsModelled(before: Document, after: Document, edits: RandomEdit[], blocks: Block[]) {
  const outline = outlineOf(before);
  const isModelled = ({ name }) => !/^(counter|withdraw)/.test(name);
  const isPlain = ({ flow }) => !(flow instanceof Cell && flow.row.cells.some(({ merge }) => merge));
  const rewrites = new Map(edits.flatMap((edit) => edit.rewrites ?? []));
  if (rewrites.size < edits.flatMap((edit) => edit.rewrites ?? []).length) return;
  const hasSideEffects = outline.contents.size > 0 || outline.clauses.some(({ isTyped }) => isTyped);
  const isBody = ({ story }) => story === before.blocks[0].story;
  if (hasSideEffects || !edits.every(isModelled) || !blocks.every(isBody) || ![...rewrites.keys()].every(isPlain))
    return;
  const squeezed = (texts: string[]) => texts.map((text) => fold(text).replace(/\s/g, "")).filter(Boolean);
  const texts = before.blocks.filter(isBody).map((block) => rewrites.get(block) ?? block.text);
  const expected = squeezed(texts.join("\n\n").replaceAll(`${JOIN}\n\n`, "").split("\n\n"));
  const actual = squeezed(after.blocks.filter(isBody).flatMap(({ text }) => text.split("\n\n")));
  const adds = squeezed(edits.flatMap((edit) => edit.adds ?? []).flatMap((text) => text.split("\n\n")));
  if (adds.length === 0) expect(actual, "as modelled").toEqual(expected);
  else expect(actual.sort(), "as modelled").toEqual([...expected, ...adds].sort());
  count("held against the plain model");
}

/** The same edits, untracked, on a copy in which nothing is pending. */
function expectSameUntracked(before: TestDocument, after: TestDocument, edits: RandomEdit[], author: string) {
  if (edits.some(({ name }) => /^(counter|withdraw)/.test(name))) return;
  const twin = decided(before, "accept");
  expect(readingOf(twin), "accepting gives the current view").toEqual(readingOf(before));
  const steps = edits.map(({ name, request }) => step(name, request));
  twin.run("applyPlan", { steps, changeMode: ChangeMode.DIRECT }, author);
  expect(revisionTags(twin.file), "untracked").toEqual([]);
  const mayBeSpaced =
    edits.some(({ name }) => name === "createTable" || name === "move") ||
    before.model.blocks.some(({ last }) => last.isMarkDeleted);
  const reading = (doc: TestDocument) => (mayBeSpaced ? wordingOf(doc) : readingOf(doc, false));
  expect(reading(decided(after, "accept")), "as untracked").toEqual(reading(twin));
}

class Play {
  readonly doc: TestDocument;
  readonly log: string[] = [];
  readonly random: ReturnType<typeof randomOf>;
  /** Most edits go near the last, as faults lie where edits meet. */
  #focus: number | undefined;

  constructor(file: Uint8Array, seed: number) {
    this.doc = open(file);
    this.random = randomOf(seed);
  }

  edit(author: string) {
    const { doc, random } = this;
    const before = doc.fork();
    const { model } = before;
    const changes: Changes = { own: [], others: [] };
    for (const change of doc.run("listChanges").items)
      changes[change.author === author ? "own" : "others"].push(change.id);
    const chosen = Array.from({ length: random.pick([1, 1, 1, 2, 3]) }, () => this.#choose(model, changes));
    const edits = chosen.map(({ edit }) => edit);
    const steps = edits.map(({ name, request }) => step(name, request));
    this.log.push(
      `${author}: ${chosen.map(({ kind, edit }) => `${kind} ${JSON.stringify(edit.request)}`).join(" + ")}`,
    );
    try {
      if (edits.length > 1) doc.run("applyPlan", { steps }, author);
      else doc.run(edits[0].name, edits[0].request, author);
    } catch (error) {
      if (!(error instanceof MorphError && REFUSALS.test(`${error.code} ${error.message}`))) throw error;
      expect(doc.file).toBe(before.file);
      this.log.pop();
      count(`refused: ${error.message.replace(/^Step .*applied\. |\w*\d\w*/g, "").slice(0, 70)}`);
      return;
    }
    for (const { kind } of chosen) count(kind);
    const blocks = chosen.map(({ block }) => block);
    expectAsModelled(model, doc.model, edits, blocks);
    expectSameUntracked(before, doc, edits, author);
  }

  #choose(model: Document, changes: Changes) {
    const { random } = this;
    const { length } = model.blocks;
    if (this.#focus === undefined || random.chance(0.25)) this.#focus = random.below(length);
    const block = model.blocks[Math.max(0, Math.min(length - 1, this.#focus + random.below(5) - 2))];
    const [kind, make] = random.pick(Object.entries(editsAt(model, block, random, changes)));
    const edit = make();
    return edit ? { kind, edit, block } : this.#choose(model, changes);
  }
}

export async function playAtRandom(file: Uint8Array, seed: number, editsEach: number) {
  const play = new Play(file, seed);
  const { doc, random } = play;
  if (doc.texts.length === 0) return;
  const original = decided(doc, "reject");
  const verdicts: (() => Promise<string[]>)[] = [];
  try {
    for (const author of AUTHORS) {
      const before = doc.fork();
      for (let i = 0; i < editsEach; i++) play.edit(author);
      const ids = idsOf(doc);
      expect(idsOf(doc.reopen()), "ids on reopening").toEqual(ids);
      const own = doc.run("listChanges").items.filter((change) => change.author === author);
      const undone = own.length > 0 ? decided(doc, "reject", ...own.map(({ id }) => id)) : doc;
      const isStacked = revisionTags(before.file).some((tag) => tag.includes("Change"));
      expect(readingOf(undone, !isStacked), "without the last author").toEqual(readingOf(before, !isStacked));
      const after = doc.file;
      verdicts.push(() => judgeEdit(before.file, after, author));
    }
    for (let i = 0; i < editsEach; i++) play.edit(random.pick(AUTHORS));
    const [accepted, rejected] = [decided(doc, "accept"), decided(doc, "reject")];
    expect(readingOf(rejected), "all rejected").toEqual(readingOf(original));
    expect(readingOf(accepted), "all accepted").toEqual(readingOf(doc));
    expect([...revisionTags(accepted.file), ...revisionTags(rejected.file)]).toEqual([]);
    const some = changeIds(doc).filter(() => random.chance(0.5));
    for (const [verdict, whole] of some.length > 0
      ? ([
          ["accept", accepted],
          ["reject", rejected],
        ] as const)
      : []) {
      play.log.push(`${verdict} ${some}`);
      const partly = decided(doc, verdict, ...some);
      // A mark before a table cannot go until the table has, so only the words must agree.
      expect(decided(partly, verdict).texts.join(""), "decided in two goes").toEqual(whole.texts.join(""));
      const mixed = decided(partly, verdict === "accept" ? "reject" : "accept");
      if (isRegular(original)) expect(isRegular(mixed), "tables in shape").toBe(true);
      verdicts.push(async () =>
        (await judgeEdit(file, mixed.file)).filter((fault) => !/^(rejecting|lost)|part lost/.test(fault)),
      );
    }
    verdicts.push(
      () => judgeEdit(file, doc.file),
      // The judge does not take a struck column out of the grid.
      () => judgeSame(doc.file, accepted.file, { formatting: !revisionTags(doc.file).join().includes("cellDel") }),
      () => judgeSame(original.file, rejected.file),
    );
    if (hasJudge && !process.env.NO_JUDGE)
      expect((await Promise.all(verdicts.map((ask) => ask()))).flat(), "the judge's verdict").toEqual([]);
  } catch (error) {
    error.message += `\nSeed ${seed}, after:\n${play.log.join("\n")}`;
    error.file = doc.file;
    throw error;
  }
}
