import { readFileSync } from "node:fs";
import type { Message } from "@bufbuild/protobuf";
import type { Engine } from "./messages.js";

const SAMPLE = new URL("../../../samples/services-agreement.docx", import.meta.url);
const ROUNDS = 60;

/** Opens, searches and edits the sample, a round at each step, so that V8 has compiled the engine before it is needed. */
export function* rehearse(engine: Engine): Generator<void> {
  const sample = readFileSync(SAMPLE);
  const call = { sessionId: "", revision: "1", nextRevision: "2", author: { name: "Morph" }, isReviewer: false };
  for (let round = 0; round < ROUNDS; round++) {
    const document = engine.openDocument({ docx: sample });
    const run = (operation: string, request: object): unknown =>
      document.run(operation, request as Message, { ...call, now: new Date() });
    while (document.prepare());
    run("query", { pattern: "thirty (30) days" });
    run("replace", { oldText: "thirty (30) days", newText: "sixty (60) days" });
    yield;
  }
}
