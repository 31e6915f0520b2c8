import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { loadConfig } from "../../src/config/config.js";
import { newEntry } from "../../src/ooxml/zip/entry.js";
import { writeZip } from "../../src/ooxml/zip/writer.js";
import { Sessions } from "../../src/sessions/sessions.js";
import { openStore } from "../../src/store/open-store.js";
import { scratchDirectory, silent } from "../store/fixtures.js";
import { SCRIPTED_ENGINE } from "../support/build.js";
import { partText } from "../support/docx.js";

export const anyone = { tenant: "" };
export const counsel = { userid: "buyer-counsel", username: "Buyer's counsel", email: "counsel@example.com" };

const scriptedEngine = pathToFileURL(SCRIPTED_ENGINE).href;

/** A document of the scripted engine. The padding makes room for some forward deltas between two checkpoints. */
export const textFile = (text) =>
  writeZip([newEntry("text.xml", Buffer.from(text)), newEntry("padding", Buffer.alloc(20_000))]);

async function delivered(write) {
  const written = await write;
  written.acknowledge();
  return written;
}

/** A host on the scripted engine, with short calls for the session "deal". It closes when the test ends. */
export async function replica(env = {}) {
  const config = loadConfig({ MORPH_STORE: env.REDIS_URI ? "redis" : "memory", ...env });
  const store = await openStore(config, silent);
  const sessions = new Sessions(config, silent, store, scriptedEngine);
  onTestFinished(() => sessions.close());

  const call =
    (kind) =>
    (operation, request = {}, { caller = anyone, ...fields } = {}) =>
      sessions[kind](caller, { sessionId: "deal", operation, request, ...fields });
  const [read, send] = [call("read"), call("write")];
  return {
    sessions,
    store,
    read,
    /** A write whose answer never arrives. */
    send,
    write: (...parts) => delivered(send(...parts)),
    upload: (content, { caller = anyone, ...fields } = {}) =>
      sessions.upload(caller, {
        sessionId: "deal",
        user: counsel,
        fileName: "deal.docx",
        docx: textFile(content),
        ...fields,
      }),
    shown: async (fields?) => (await read("show", {}, fields)).response.text,
    restore: (fields?) => delivered(call("restore")("restoreVersion", {}, fields)),
    undo: (fields?) => delivered(call("undo")("undo", {}, fields)),
    /** The text of the current document, a version by name, or `{ revision }`. */
    async exported(choice?) {
      const { docx } = await sessions.export(anyone, "deal", typeof choice === "string" ? { version: choice } : choice);
      return partText(docx, "text.xml");
    },
    /** Keeps the current document under this name. */
    async saveAs(name) {
      const { session, ...file } = await sessions.export(anyone, "deal");
      await sessions.saveVersion(anyone, "deal", name, { ...session, ...file });
    },
    openCount: () => sessions.capacity().documents.openCount,
  };
}

/** Holds an operation inside the engine: put `gate` in its request, wait until it is `reached`, then `open` it. */
export function aGate() {
  const gate = join(scratchDirectory(), "gate");
  return {
    gate,
    reached: () => eventually(() => existsSync(`${gate}.reached`)).toBe(true),
    open: () => writeFileSync(gate, ""),
  };
}

export const eventually = (look) => expect.poll(look, { timeout: 30_000, interval: 10 });

/** The error that a call fails with. */
export const failure = (call) =>
  call.then(
    () => expect.unreachable("The call succeeded."),
    (error) => error,
  );
