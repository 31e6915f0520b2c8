// Times every operation under one set of conditions.
import type { TestServer } from "../test/support/server.js";
import { cases, rpcOf } from "./cases.js";
import { clientOf, methodNamed, Refusal } from "./clients.js";
import { type BenchDocument, contract } from "./documents.js";
import { median, memoryMb, timed } from "./measure.js";
import { options } from "./options.js";
import type { Cell } from "./report.js";
import { Scene } from "./scene.js";
import { type StoreKind, withDirectory, withServer } from "./servers.js";
import { type Surface, type SurfaceName, surfaces } from "./surfaces.js";

export interface Conditions {
  readonly document: BenchDocument;
  readonly surface?: SurfaceName;
  readonly store?: StoreKind;
  /** Whether the document must be reopened from the store for each call. */
  readonly isCold?: boolean;
}

export interface Column {
  /** By operation: the median, the error's code if it was refused, or NaN if the surface lacks it. */
  readonly ms: Record<string, Cell>;
  /** The server's peak resident memory, above what it held before it had the document. */
  readonly peakMb: number;
}

export const operations = Object.keys(cases).filter((name) => options.only?.split(",").includes(rpcOf(name)) ?? true);

const MS_PER_ROUND = 5;
const MOST_REFUSALS = 5;
/** After this long, a refused operation is not tried at another place. It may have run into the server's time limit. */
const PATIENCE_MS = 3000;

/** Fast operations get many rounds and slow ones few, so that each takes about the same share of the run. */
function wantsRound(rounds: number, mostRounds: number, spentMs: number): boolean {
  return rounds < mostRounds && spentMs < Math.max(rounds < 3 ? 1000 : 0, MS_PER_ROUND * mostRounds);
}

/** The median time of a call. A round whose place does not suit it, such as a join with a table, is left out. */
async function timeRounds(mostRounds: number, prepare: () => Promise<() => Promise<unknown>>): Promise<Cell> {
  const times: number[] = [];
  const startedAt = performance.now();
  const spentMs = (): number => performance.now() - startedAt;
  for (let refusals = 0; times.length === 0 || wantsRound(times.length, mostRounds, spentMs()); ) {
    try {
      times.push(await timed(await prepare()));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (options.verbose) console.error(error.message);
      if (++refusals === MOST_REFUSALS || spentMs() > PATIENCE_MS) return times.length > 0 ? median(times) : error.code;
    }
  }
  return median(times);
}

async function timeOn(server: TestServer, surface: Surface, { document, isCold }: Conditions): Promise<Column> {
  const { client, setUp = clientOf(server, "REST"), startsAfresh, offers = () => true } = surface;
  const offered = operations.filter((name) => offers(methodNamed(rpcOf(name))));
  const small = await new Scene(setUp, contract(5)).open();
  // The code is compiled on a small document first, as it would be in a server that has been running.
  for (const name of offered) {
    const call = async () => small.prepare(rpcOf(name), await cases[name](small), startsAfresh ? setUp : client)();
    await call().catch(() => undefined);
  }
  await small.open();

  const emptyMb = memoryMb(server);
  const scene = await new Scene(setUp, document).open();
  const ms: Column["ms"] = Object.fromEntries(operations.map((name) => [name, Number.NaN]));
  for (const name of offered) {
    ms[name] = await timeRounds(startsAfresh ? 1 : Number(options.rounds), async () => {
      const call = scene.prepare(rpcOf(name), await cases[name](scene), client);
      await surface.ready?.(scene);
      if (isCold) await small.spot();
      return call;
    });
    if (options.verbose) console.error(name, ms[name]);
  }
  return { ms, peakMb: memoryMb(server, "VmHWM") - emptyMb };
}

export function timeOperations(conditions: Conditions): Promise<Column> {
  // With room for one open document, a call on another session closes it.
  const env = conditions.isCold ? { MORPH_MAX_WARM_HANDLES: "1" } : {};
  return withDirectory((directory) =>
    withServer(conditions.store ?? "file", env, async (server) => {
      const surface: Surface = await surfaces[conditions.surface ?? "REST"](server, directory);
      return timeOn(server, surface, conditions).finally(() => surface.close?.());
    }),
  );
}
