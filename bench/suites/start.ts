// From the start of the process to its first answers.
import { startServer } from "../../test/support/server.js";
import { clientOf } from "../clients.js";
import { contract } from "../documents.js";
import { median, repeat } from "../measure.js";
import { options } from "../options.js";
import { atMost, type Cell, printTargets } from "../report.js";
import { Scene } from "../scene.js";
import { type Env, withStore } from "../servers.js";

const document = contract(75);

async function timeStart(env: Env): Promise<{ health: number; search: number }> {
  const startedAt = performance.now();
  const server = await startServer(env);
  await server.get("/health");
  const health = performance.now() - startedAt;
  await (await new Scene(clientOf(server, "REST"), document).open()).spot();
  const search = performance.now() - startedAt;
  await server.stop();
  return { health, search };
}

export async function start(): Promise<void> {
  const rows: Cell[][] = [];
  for (const kind of ["file", "redis"] as const) {
    const starts = await withStore(kind, (env) => repeat(3, () => timeStart(env)));
    rows.push(atMost(`Health, ${kind} store, ms`, median(starts.map(({ health }) => health)), 1000));
    rows.push(
      atMost(`75 pages uploaded and searched, ${kind} store, ms`, median(starts.map(({ search }) => search)), 1000),
    );
  }
  printTargets("Start to first answer", rows);
}

/** Throws unless a new server takes an upload and an edit, stops with 0, and writes nothing to stderr. */
async function startAndEdit(env: Env): Promise<void> {
  const server = await startServer(env);
  const edit = async (): Promise<void> => {
    const scene = await new Scene(clientOf(server, "REST"), document).open();
    const { trackedChangeIds } = await scene.call("replace", scene.addition());
    if (trackedChangeIds.length === 0) throw new Error("The edit made no tracked change.");
  };
  const failure = await edit().catch(String);
  const code = await server.stop();
  if (failure || code !== 0 || server.stderr()) {
    throw new Error(`${failure ?? "It answered."} It ended with ${code}. ${server.stderr()}`);
  }
}

/** Starts a server so many times in a row, and fails if any start does. */
export async function starts(): Promise<void> {
  const count = Number(options.starts);
  if (!Number.isInteger(count) || count < 1) throw new Error(`--starts takes a count, not "${options.starts}".`);
  let failures = 0;
  await repeat(count, (round) =>
    withStore("file", startAndEdit).catch((error: Error) => {
      failures++;
      console.error(`Start ${round + 1} failed: ${error.message}`);
    }),
  );
  printTargets("Starts in a row", [atMost(`Failures in ${count} starts`, failures, 0)]);
  if (failures > 0) throw new Error(`${failures} of ${count} starts failed.`);
}
