// At length: SEED=7 PLAYS=50 npx vitest run test/engine/transaction

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { contract } from "../../../bench/documents.js";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { contractLook } from "../../../samples/contract-look.js";
import { outlineOf } from "../../../src/engine/index/outline/outline.js";
import { basicNumbering, bookmark, docx, field, p, table } from "../../support/docx.js";
import { open, type TestDocument } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { step } from "../edits/support.js";
import { playOutlineChanges, playRewordings } from "./outline-changes.js";
import { answerTo, plays, randomPreview, randomWrite, seeds } from "./random-writes.js";
import { expectSameStructure, fullAnswerTo, indexOf, playAgainstReopened } from "./structure.js";

const READS: [string, object?][] = [
  ["inspect"],
  ["project"],
  ["project", { reviewMode: ReviewMode.ORIGINAL }],
  ["listChanges"],
  ["listComments"],
  ["listTerms"],
  ["listBlanks"],
  ["check"],
  ["checkReferences"],
  ["getReview"],
];

const STEPS = [
  ...["clause-labels", "front-matter", "contents-lists", "sequences", "label-evidence", "nesting", "roles"],
  ...["divisions", "extents", "endings", "clause-tree", "patched-tree"],
];

const answersOf = (doc: TestDocument) => READS.map(([operation, request]) => doc.run(operation, request));

describe("a warm document", { timeout: 120_000 }, () => {
  it.for(plays)("writes and answers as a reopened one does, on the $name contract with seed $seed", (play) => {
    const [warm, random] = [open(play.file), randomOf(play.seed)];
    const log: string[] = [];
    for (let i = 0; i < 20; i++) {
      const [reopened, write] = [warm.fork(), randomWrite(warm, random)];
      log.push(JSON.stringify(write));
      const story = log.join("\n");
      expect(answerTo(warm, write), story).toEqual(fullAnswerTo(reopened, write));
      expect(warm.saved.state, story).toBe(reopened.saved.state);
      expect(Buffer.compare(warm.file, reopened.file), story).toBe(0);
      if (random.chance(0.15)) warm.engine.trim();
      expect(answersOf(warm), story).toEqual(answersOf(warm.fork()));
      expectSameStructure(warm, story);
    }
    expect(warm.revision).toBeGreaterThan(1008);
  });

  it.for(plays)("is left as it was by previews, on the $name contract with seed $seed", (play) => {
    const [warm, random] = [open(play.file), randomOf(play.seed)];
    const log: string[] = [];
    for (let i = 0; i < 12; i++) {
      const [reopened, write] = [warm.fork(), randomWrite(warm, random)];
      const previews = [randomPreview(warm, random), randomPreview(warm, random)];
      log.push(JSON.stringify([previews, write]));
      const story = log.join("\n");
      for (const preview of previews) answerTo(warm, preview);
      if (random.chance(0.5)) expect(answersOf(warm), story).toEqual(answersOf(reopened));
      expect(answerTo(warm, write), story).toEqual(answerTo(reopened, write));
      expect(warm.saved.state, story).toBe(reopened.saved.state);
      expect(Buffer.compare(warm.file, reopened.file), story).toBe(0);
    }
  });

  it.for(seeds)("keeps the structure of a long contract as a fresh reading gives it, with seed %i", (seed) => {
    playAgainstReopened(contract(30, seed).docx, seed, 12);
  });

  it.for(seeds)("patches most changes into an outline, as a whole reading gives them, with seed %i", (seed) => {
    expect(playOutlineChanges(contract(15, seed).docx, seed, 200)).toBeGreaterThan(50);
  });

  it.for(plays)("keeps the outline of the $name contract only if it holds, with seed $seed", ({ file, seed }) => {
    expect(playRewordings(file, seed, 200)).toBeGreaterThan(20);
  });

  it.for(STEPS)("reads a paragraph's text in %s.ts only by questions that the paragraph notes", (name) => {
    const source = readFileSync(new URL(`../../../src/engine/index/outline/${name}.ts`, import.meta.url), "utf8");
    expect(source).not.toMatch(/[.{,] ?record\b|wordsAfter/);
  });

  it("finds an item that a rewording starts within a long clause with an automatic number", () => {
    const words = "supplier shall send to the customer each of these things within ten days of the end of every month:";
    const clause = `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Reports. The ${words}</w:t></w:r></w:p>`;
    const warm = open(docx([clause, p("(i)\tan invoice; and"), p("(ii)\ta report.")], contractLook("Terms")));
    warm.replace("Reports. The", "Reports. (a) The");
    expect(warm.run("replace", { oldText: "a report", newText: "a note" }).redline[0].clause).toBe("1(a)(ii)");
  });

  it("has its outline back after a preview that rewords, adds and strikes clauses", () => {
    const { docx: file, phrases } = contract(5);
    const warm = open(file);
    const outline = outlineOf(indexOf(warm));
    const [anchor, struck] = outline.clauses.filter(({ key }) => /^[13]\.2$/.test(key));
    const steps = [
      step("replace", { oldText: phrases[0], newText: "soon" }),
      step("insertListItem", { blockId: anchor.id, content: "The Supplier shall keep records." }),
      step("delete", { blockId: struck.id }),
    ];
    for (const each of steps) {
      warm.run("previewPlan", { steps: [each] });
      expect(outlineOf(indexOf(warm)) === outline).toBe(true);
    }
    expectSameStructure(warm, "after the previews");
  });

  it("ends a clause at a line that a write makes a title, as its preview did before", () => {
    const lines = ["1.\tGoods", "They are sold as they are.", "Money matters", "2.\tPrice", "It is fixed."];
    const warm = open(docx(lines));
    const request = { oldText: "Money matters", newText: "MONEY MATTERS" };
    warm.run("previewPlan", { steps: [step("replace", request)] });
    warm.run("replace", request);
    expect(outlineOf(indexOf(warm)).clauses[0].end).toBe(2);
  });

  it("lists a change of a table's grid at the row that is now its first", () => {
    const warm = open(docx([table([["Item", "Fee"]]), "End"]));
    const [{ id: blockId }] = warm.model.blocks;
    warm.run("editColumn", { blockId, position: Position.BEFORE, cells: ["Number"] }, "Buyer");
    warm.run("listChanges");
    warm.run("editRow", { blockId, position: Position.BEFORE, cells: ["Prices"] }, "Seller");
    expect(warm.run("listChanges")).toEqual(warm.fork().run("listChanges"));
  });

  it("keeps nothing that a preview's later step first read from what an earlier one had edited", () => {
    const clause = (...content) => p({ numId: 1, level: 0 }, ...content);
    const citing = clause(
      "Subject always to clause ",
      field("REF _Ref1 \\r \\h", "2"),
      ", pay up with 2 days of notice.",
    );
    const body = [clause("Supply."), clause(bookmark("_Ref1", "Pay.")), ...Array(3).fill("Words."), citing];
    const first = open(docx([...body, ...Array(3).fill("More."), clause("Law.")], { numbering: basicNumbering }));
    first.run("insertListItem", { clause: "1", content: "A new clause." });
    const [warm, untouched] = [first.fork(), first.fork()];
    const steps = [
      step("replace", { oldText: "always", newText: "always and in writing" }),
      step("copy", { clause: "1", anchorId: first.idOf("Law.") }),
    ];
    expect(warm.run("previewPlan", { steps }).preview.valid).toBe(true);
    for (const doc of [warm, untouched]) doc.run("fixReferences");
    expect(warm.texts).toContain("Subject always to clause 3, pay up with 2 days of notice.");
    expect(warm.xml).toBe(untouched.xml);
  });

  it("finds a word that an edit has disguised, beside a plain one", () => {
    const warm = open(docx(Array.from({ length: 30 }, (_, i) => `Clause ${i} on payment.`)));
    warm.replace("Clause 7 on", "Clause 7 about");
    warm.replace("Clause 9 on", "Clause 7 ab\u200bout");
    expect(warm.run("query", { select: { pattern: "7 about" } }).total).toBe(2);
  });

  it("follows the quotes of the text as an edit tips their balance", () => {
    const warm = open(docx([p("The “Goods” and the “Fees”."), p('The "Site" is here.'), p("One"), p("Two")]));
    warm.replace("One", 'One "x"');
    warm.replace(" and the “Fees”", "");
    warm.replace("One “x”", "One");
    const reopened = warm.fork();
    for (const doc of [warm, reopened]) doc.replace("Two", 'Two "x"');
    expect(warm.texts.at(-1)).toBe('Two "x"');
    expect(warm.xml).toBe(reopened.xml);
  });

  it("counts less memory once it is trimmed, and answers the same", () => {
    const warm = open(plays[0].file);
    warm.replace("thirty", "sixty");
    const [answers, { retainedBytes }] = [answersOf(warm), warm.engine];
    warm.engine.trim();
    expect(warm.engine.retainedBytes).toBeLessThan(retainedBytes);
    expect(answersOf(warm)).toEqual(answers);
  });

  it("lets go of the uploaded file once it is edited and trimmed, and saves the same bytes", () => {
    const [warm, untrimmed] = [open(contract(30).docx), open(contract(30).docx)];
    const upload = warm.engine.snapshot.file.buffer;
    const blockId = warm.idOf(" the ");
    for (const text of ["“Größe” 中文 😀 ", "second "]) {
      warm.engine.trim();
      for (const doc of [warm, untrimmed])
        doc.run("replace", { blockId, oldText: " the ", occurrence: 1, newText: ` the ${text}` });
    }
    warm.engine.trim();
    const held = warm.engine.snapshot.entries.flatMap(({ rawName, chunks }) => [rawName, ...chunks]);
    expect(held.filter(({ buffer }) => buffer === upload)).toEqual([]);
    expect(Buffer.compare(warm.file, untrimmed.file)).toBe(0);
    expect(answersOf(warm)).toEqual(answersOf(untrimmed));
  });
});
