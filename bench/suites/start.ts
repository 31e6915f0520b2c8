// From the start of the process to its first answers.
import { startServer } from "../../test/support/server.js";
import { clientOf } from "../clients.js";
import { contract } from "../documents.js";
import { median, repeat } from "../measure.js";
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
