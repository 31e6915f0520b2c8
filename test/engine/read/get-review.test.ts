import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contract } from "../../../bench/documents.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { Decision, DecisionScope } from "../../../gen/morph/v1/review_pb.js";
import { readSample } from "../../support/corpus.js";
import { docx, ins, p, row, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { randomSteps, takeStep } from "./support.js";

const digestsOf = ({ text, margin }) => [...text, ...margin];

describe("getReview", () => {
  it("sends only what an edit touched, whichever replica is asked", () => {
    const { docx: file, phrases } = contract(30, 1);
    const doc = open(file);
    const known = digestsOf(doc.run("getReview"));
    doc.replace(phrases[0], "at once");
    for (const replica of [doc, doc.fork()]) {
      const { pieces } = replica.run("getReview", { known });
      expect(pieces.map(({ content }) => content.case)).toEqual(["stretch", "change"]);
    }
  });

  it("sends a long document a part at a time", () => {
    const doc = open(contract(30, 1).docx);
    const first = doc.run("getReview", { limit: 50 });
    const rest = doc.run("getReview", { known: first.pieces.map(({ digest }) => digest) });
    expect(first.pieces.length).toBeLessThan(rest.pieces.length);
    expect([...first.pieces, ...rest.pieces]).toEqual(doc.run("getReview").pieces);
  });

  it("never gives one digest to two contents, through any edits and in any view", () => {
    const steps = randomSteps(
      () => ["acceptAll", {}],
      () => ["rejectAll", {}],
    );
    fc.assert(
      fc.property(steps, (chosen) => {
        const doc = open(readSample());
        const seen = new Map();
        for (const step of chosen) {
          takeStep(doc, step);
          for (const reviewMode of [ReviewMode.REDLINE, ReviewMode.FINAL, ReviewMode.ORIGINAL]) {
            for (const { digest, content } of doc.run("getReview", { reviewMode }).pieces) {
              if (!seen.has(digest)) seen.set(digest, JSON.stringify(content));
              expect(JSON.stringify(content)).toBe(seen.get(digest));
            }
          }
        }
      }),
      { seed: 3, numRuns: 15 },
    );
  });
});

describe("decideSeen", () => {
  const shown = (doc) =>
    doc.run("getReview").pieces.flatMap(({ content }) => (content.case === "change" ? [content.value] : []));
  const request = (changes, target, decision = Decision.ACCEPT) => ({
    decision,
    target,
    seen: changes.map(({ fingerprint }) => fingerprint),
  });
  const file = docx(["Pay in thirty days.", "Notice is oral."]);

  it("decides a change that is as it was shown, whatever else has happened", () => {
    const doc = open(file);
    doc.replace("thirty", "sixty");
    const changes = shown(doc);
    doc.replace("Pay", "Settle");
    doc.reopen().run("decideSeen", request(changes, { id: changes[0].change.id }));
    expect(doc.run("listChanges").items).toMatchObject([{ after: "Settle" }]);
  });

  it("refuses all changes, or an author's, once there is one more, and decides none", () => {
    const doc = open(file);
    doc.replace("thirty", "sixty");
    const changes = shown(doc);
    doc.replace("oral", "written");
    for (const target of [{ kind: DecisionScope.ALL }, { author: changes[0].change.author }]) {
      expect(doc.failure("decideSeen", request(changes, target)).code).toBe("PRECONDITION_FAILED");
    }
    expect(doc.run("listChanges").total).toBe(2);
  });

  it.each(["Our counsel", "Another agent"])("refuses a change that %s has altered", (author) => {
    const doc = open(file);
    doc.replace("thirty", "a hundred working");
    const changes = shown(doc);
    doc.replace("hundred", "thousand", author);
    expect(doc.failure("decideSeen", request(changes, { id: changes[0].change.id })).code).toBe("PRECONDITION_FAILED");
  });

  it("refuses a decision that would sweep away a change that was not shown", () => {
    const doc = open(docx([table([["kept", "row"], row({ props: ins() }, p(ins("new")), p())]), "End"]));
    const changes = shown(doc);
    doc.run("setCell", { rowIndex: 1, columnIndex: 1, text: "filled in" });
    const failure = doc.failure("decideSeen", request(changes, { id: changes[0].change.id }, Decision.REJECT));
    expect([failure.code, doc.texts.includes("filled in")]).toEqual(["PRECONDITION_FAILED", true]);
  });
});
