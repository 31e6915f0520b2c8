// Three authors edit a document at random, while every promise about tracked changes is checked.
import { expect } from "vitest";
import type { Document } from "../../../src/engine/model/document.js";
import { MorphError } from "../../../src/errors/morph-error.js";
import { differences, redlineFaults, structureFaults } from "../../checker/index.js";
import { open, type TestDocument } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { changeIds, decided, revisionTags } from "../review/support.js";
import { type AimedEdit, type Changes, editsAt } from "./random-edits.js";
import { expectAsModelled, expectCurrentView, expectSameUntracked } from "./random-models.js";
import { isFairRefusal } from "./random-refusals.js";
import { readingOf, step } from "./support.js";

export const AUTHORS = ["Buyer's counsel", "Seller's counsel", "Lender's counsel"];

function idsOf(doc: TestDocument) {
  const { blocks, tables } = doc.run("inspect");
  const inTables = tables.map(({ tableNodeId, cells }) => [tableNodeId, cells.map(({ cellNodeId }) => cellNodeId)]);
  return [blocks.map(({ blockId }) => blockId), inTables, changeIds(doc)];
}

export class Play {
  readonly doc: TestDocument;
  readonly log: string[] = [];
  readonly random: ReturnType<typeof randomOf>;
  /** Most edits go near the last, as faults lie where edits meet. */
  #focus: number | undefined;
  readonly #countered = new Set<string>();

  constructor(
    file: Uint8Array,
    readonly seed: number,
  ) {
    this.doc = open(file);
    this.random = randomOf(seed);
  }

  /** Makes one edit of a kind, or up to three of any. Says whether the file changed, and whether the plain model held it. */
  edit(author: string, kind?: string): { isApplied: boolean; isModelled: boolean } {
    const { doc, random } = this;
    const before = doc.fork();
    const { model } = before;
    const changes: Changes = { own: [], others: [] };
    for (const change of doc.run("listChanges").items)
      changes[change.author === author ? "own" : "others"].push(change.id);
    const length = kind ? 1 : random.pick([1, 1, 1, 2, 3]);
    const edits = Array.from({ length }, () => this.#choose(model, changes, kind));
    const steps = edits.map(({ name, request }) => step(name, request));
    this.log.push(`${author}: ${edits.map((edit) => `${edit.name} ${JSON.stringify(edit.request)}`).join(" + ")}`);
    let answer: object;
    try {
      answer =
        edits.length > 1 ? doc.run("applyPlan", { steps }, author) : doc.run(edits[0].name, edits[0].request, author);
    } catch (error) {
      if (!(error instanceof MorphError && isFairRefusal(error, edits))) throw error;
      expect(doc.file).toBe(before.file);
      this.log.pop();
      return { isApplied: false, isModelled: false };
    }
    // A change that is countered again reads as it did, and not as rejecting it would.
    const countered = edits.filter((edit) => edit.kind === "counter").map(({ request }) => request.changeId);
    const isRepeat = countered.some((id) => this.#countered.has(id));
    for (const id of countered) this.#countered.add(id);
    const isModelled = !isRepeat && expectAsModelled(before, model, doc, edits);
    expectSameUntracked(before, doc, edits, author, JSON.stringify(answer.warnings ?? answer.receipt?.warnings ?? []));
    return { isApplied: doc.file !== before.file, isModelled };
  }

  #choose(model: Document, changes: Changes, wanted?: string): AimedEdit {
    const { random } = this;
    const { length } = model.blocks;
    for (let tries = 0; tries < 1000; tries++) {
      if (this.#focus === undefined || random.chance(0.25)) this.#focus = random.below(length);
      const block = model.blocks[Math.max(0, Math.min(length - 1, this.#focus + random.below(5) - 2))];
      const makers = random.pick(editsAt(model, block, random, changes));
      const kind = wanted ?? random.pick(Object.keys(makers));
      const edit = makers[kind]?.();
      if (edit) return { ...edit, kind, block };
    }
    throw new Error(`No block takes an edit of the kind ${wanted}.`);
  }

  /** Runs checks, and adds to a failure what is needed to replay it. */
  async explaining(checks: () => unknown) {
    try {
      await checks();
    } catch (error) {
      error.message += `\nSeed ${this.seed}, after:\n${this.log.join("\n")}`;
      error.file = this.doc.file;
      throw error;
    }
  }
}

type Judge = (before: Uint8Array, after: Uint8Array, author?: string) => string[] | Promise<string[]>;

export async function playAtRandom(file: Uint8Array, seed: number, editsEach: number, judge: Judge = redlineFaults) {
  const play = new Play(file, seed);
  const { doc, random } = play;
  if (doc.texts.length === 0) return;
  const original = decided(doc, "reject");
  const redlines: Parameters<Judge>[] = [];
  await play.explaining(async () => {
    for (const author of AUTHORS) {
      const before = doc.fork();
      for (let i = 0; i < editsEach; i++) play.edit(author);
      const ids = idsOf(doc);
      expect(idsOf(doc.reopen()), "ids on reopening").toEqual(ids);
      const own = doc.run("listChanges").items.filter((change) => change.author === author);
      const undone = own.length > 0 ? decided(doc, "reject", ...own.map(({ id }) => id)) : doc;
      const isStacked = revisionTags(before.file).some((tag) => tag.includes("Change"));
      expect(readingOf(undone, !isStacked), "without the last author").toEqual(readingOf(before, !isStacked));
      redlines.push([before.file, doc.file, author]);
    }
    for (let i = 0; i < editsEach; i++) play.edit(random.pick(AUTHORS));
    redlines.push([file, doc.file]);
    expect((await Promise.all(redlines.map((each) => judge(...each)))).flat(), "a sound redline").toEqual([]);

    const [accepted, rejected] = [decided(doc, "accept"), decided(doc, "reject")];
    expect(readingOf(rejected), "all rejected").toEqual(readingOf(original));
    expectCurrentView(doc, accepted);
    expect([...revisionTags(accepted.file), ...revisionTags(rejected.file)]).toEqual([]);
    expect(differences(doc.file, accepted.file), "as the checker accepts").toEqual([]);
    expect(differences(original.file, rejected.file), "as the checker rejects").toEqual([]);
    for (const each of [accepted, rejected]) expect(structureFaults(each.file, file), "decided").toEqual([]);

    const some = changeIds(doc).filter(() => random.chance(0.5));
    for (const [verdict, whole] of some.length > 0 ? Object.entries({ accept: accepted, reject: rejected }) : []) {
      play.log.push(`${verdict} ${some}`);
      const partly = decided(doc, verdict, ...some);
      // A mark before a table cannot go until the table has, so only the words must agree.
      expect(decided(partly, verdict).texts.join(""), "decided in two goes").toEqual(whole.texts.join(""));
      const mixed = decided(partly, verdict === "accept" ? "reject" : "accept");
      // To keep two tables and not the paragraph between them is the reviewer's choice, as it is in Word.
      const faults = structureFaults(mixed.file, file).filter((fault) => !fault.includes("between two tables"));
      expect(faults, "partly accepted and partly rejected").toEqual([]);
    }
  });
}
