import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { loadConfig } from "../../src/config/config.js";
import { Sessions } from "../../src/sessions/sessions.js";
import { openStore } from "../../src/store/open-store.js";
import { scratchDirectory, silent } from "../store/fixtures.js";

export const anyone = { tenant: "" };
export const counsel = { userid: "buyer-counsel", username: "Buyer's counsel", email: "counsel@example.com" };

const scriptedEngine = new URL("scripted-engine.mjs", import.meta.url).href;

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
    async write(...parts) {
      const written = await send(...parts);
      written.acknowledge();
      return written;
    },
    upload: (content, { caller = anyone, ...fields } = {}) =>
      sessions.upload(caller, {
        sessionId: "deal",
        user: counsel,
        fileName: "deal.docx",
        docx: Buffer.from(content),
        ...fields,
      }),
    shown: async (fields?) => (await read("show", {}, fields)).response.text,
    exported: async (version?) => Buffer.from((await sessions.export(anyone, "deal", version)).docx).toString(),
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
