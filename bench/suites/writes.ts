// What a write costs after a long history, and in a heavy file.
import { loadConfig } from "../../src/config/config.js";
import { openStore } from "../../src/store/open-store.js";
import type { Meta } from "../../src/store/store.js";
import { counsel } from "../../test/support/server.js";
import { clientOf } from "../clients.js";
import { contract, withPictures } from "../documents.js";
import { median, repeat, timed } from "../measure.js";
import { atMost, type Cell, noted, printTargets } from "../report.js";
import { Scene } from "../scene.js";
import { type StoreKind, withServer, withStore } from "../servers.js";

function timeWrites(count: number, scene: Scene): Promise<number[]> {
  return repeat(count, () => timed(scene.prepare("replace", scene.addition())));
}

/** Every write leaves one more change pending, so the document grows as it would in use. */
export function history(): Promise<void> {
  return withServer("file", {}, async (server) => {
    const open = (): Promise<Scene> => new Scene(clientOf(server, "REST"), contract(75)).open();
    // Otherwise the first writes would be slow only because the code is not compiled yet.
    await timeWrites(500, await open());
    const times = await timeWrites(5000, await open());
    const [first, last] = [median(times.slice(0, 50)), median(times.slice(-50))];
    printTargets("5,000 writes to one session, 75 pages", [
      noted("The first 50, ms", first),
      atMost("The last 50, ms", last, 2 * first),
    ]);
  });
}

/** The median time that a store takes to commit these bytes, with no server and no engine. */
function timeStore(kind: StoreKind, docx: Uint8Array): Promise<number> {
  return withStore(kind, async (env) => {
    const store = await openStore(loadConfig(env), { info() {}, warn() {} });
    const now = new Date().toISOString();
    const metaAt = (revision: number): Meta => ({
      ...{ format: 1, tenant: "", sessionId: "bare", user: counsel, fileName: "bare.docx", contentType: "" },
      ...{ lastGoodAt: now, createdAt: now, ttlSeconds: 60, size: docx.length, uploadRevision: "0", reviewerNames: [] },
      lastGoodRevision: `${revision}`,
    });
    await store.replace({ meta: metaAt(0), docx });
    const times = await repeat(11, (round) => {
      const receipt = { id: `${round}`, commitId: `${round}`, requestHash: "", at: Date.now(), response: "" };
      return timed(async () => {
        const isStored = await store.commit({ meta: metaAt(round + 1), docx, expectedRevision: `${round}`, receipt });
        if (!isStored) throw new Error("The store refused the commit.");
      });
    });
    await store.close();
    return median(times);
  });
}

export async function pictures(): Promise<void> {
  const document = withPictures(20);
  const rows: Cell[][] = [];
  for (const kind of ["file", "redis"] as const) {
    const storeMs = await timeStore(kind, document.docx);
    const times = await withServer(kind, {}, async (server) =>
      timeWrites(15, await new Scene(clientOf(server, "REST"), document).open()),
    );
    rows.push(noted(`The ${kind} store alone, ms`, storeMs));
    rows.push(atMost(`A write on the ${kind} store, ms`, median(times), 2 * storeMs));
  }
  printTargets("A write to a contract with 20 MB of pictures", rows);
}
