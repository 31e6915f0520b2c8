import { readFileSync } from "node:fs";
import type { Message } from "@bufbuild/protobuf";
import type { Outcome } from "../../engine/contract.js";
import { inOwnPages } from "../../ooxml/memory.js";
import type { Engine } from "./messages.js";

const SAMPLE = new URL("../../../samples/services-agreement.docx", import.meta.url);
const ROUNDS = 60;

/** Opens, searches and edits the sample, a round at each step, so that V8 has compiled the engine before it is needed. */
export function* rehearse(engine: Engine): Generator<void> {
  const call = { sessionId: "", revision: "1", nextRevision: "2", author: { name: "Morph" }, isReviewer: false };
  let docx: Uint8Array = readFileSync(SAMPLE);
  for (let round = 0; round < ROUNDS; round++) {
    const document = engine.openDocument({ docx: inOwnPages([docx]) });
    const run = (operation: string, request: object): Outcome =>
      document.run(operation, request as Message, { ...call, now: new Date() });
    while (document.prepare());
    run("query", { pattern: "days" });
    const { saved } = run("replace", { oldText: "days", occurrence: 1, newText: "“clear” & business days" });
    for (const word of ["Customer", "Supplier"])
      run("replace", { oldText: `the ${word}`, occurrence: 2, newText: `each ${word}` });
    // A thread's first transfer of a buffer makes V8 discard all the code that reads buffers, so it must come early.
    if (saved && round === 0) docx = structuredClone(saved.docx, { transfer: [saved.docx.buffer as ArrayBuffer] });
    yield;
  }
}
