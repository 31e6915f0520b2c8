// What a write costs in time after a long history, and in bytes sent to the store.
import { basename } from "node:path";
import { clientOf } from "../clients.js";
import { type BenchDocument, contract, withPictures } from "../documents.js";
import { fromFile } from "../from-file.js";
import { median, repeat, timed } from "../measure.js";
import { atMost, type Cell, noted, printTargets } from "../report.js";
import { Scene } from "../scene.js";
import { type StoreKind, usageOf, withServer } from "../servers.js";

const COMMITS = 1000;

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

/** The bytes that a word's change sends, and the time to reopen the document before and after many of them. */
function measureStorage(kind: StoreKind, document: BenchDocument): Promise<Cell[][]> {
  // With room for one warm document, reading another closes this one, and renews no checkpoint.
  return withServer(kind, { MORPH_MAX_WARM_HANDLES: "1" }, async (server, redis) => {
    const open = (opened: BenchDocument): Promise<Scene> => new Scene(clientOf(server, "REST"), opened).open();
    const [other, scene] = [await open(contract(1)), await open(document)];
    async function timeReopening(): Promise<number> {
      const times = await repeat(21, async () => {
        await other.call("listChanges");
        return timed(scene.prepare("query", { pattern: document.phrases[0], require: "any" }));
      });
      return median(times.slice(10));
    }
    const sent = async (): Promise<number> => (redis ? (await usageOf(redis)).bytes : Number.NaN);
    const before = await timeReopening();
    const start = await sent();
    await timeWrites(100, scene);
    const early = await sent();
    const times = await timeWrites(COMMITS - 100, scene);
    const end = await sent();
    const bytes = [
      atMost("KB sent for each of the first 100 writes", (early - start) / 100 / 1000, 25),
      atMost("KB sent for each of 1,000", (end - start) / COMMITS / 1000, 25),
    ];
    return [
      ...(redis ? bytes : []),
      noted(`A write on ${kind}, ms`, median(times)),
      noted(`Reopening from ${kind} after no commit, ms`, before),
      atMost("After 1,000, ms", await timeReopening(), 2 * before),
    ];
  });
}

export async function storage(paths: readonly string[]): Promise<void> {
  const documents: [string, BenchDocument][] =
    paths.length > 0
      ? paths.map((path) => [basename(path), fromFile(path)])
      : [
          ["75 pages", contract(75)],
          ["221 pages", contract(221)],
          ["20 MB of pictures", withPictures(20)],
        ];
  for (const [name, document] of documents) {
    const rows = [...(await measureStorage("redis", document)), ...(await measureStorage("file", document))];
    printTargets(`What a write stores: ${name}`, rows);
  }
}
