import { expect, it } from "vitest";
import { openDocument } from "../../src/engine/open-document.js";
import { rehearse } from "../../src/sessions/threads/rehearsal.js";

it("rehearses with calls that the engine really answers", () => {
  const outcomes = [];
  const watched = (saved) => {
    const document = openDocument(saved);
    return { prepare: () => document.prepare(), run: (...call) => outcomes.push(document.run(...call)) };
  };
  rehearse({ openDocument: watched }).next();
  expect(outcomes.slice(0, 2)).toMatchObject([
    { response: { total: expect.toSatisfy((total) => total > 0) } },
    { saved: { docx: expect.any(Uint8Array) } },
  ]);
});
