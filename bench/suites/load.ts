// A server that has several callers at once.
import { setTimeout as sleep } from "node:timers/promises";
import { clientOf } from "../clients.js";
import { contract } from "../documents.js";
import { percentile, repeat, timed } from "../measure.js";
import { atLeast, atMost, noted, printTargets } from "../report.js";
import { Scene } from "../scene.js";
import { usageOf, withServer } from "../servers.js";

const CALLERS = 8;
const WARM_UP_SECONDS = 3;
const SECONDS = 8;

/** Each caller writes to its own session, without a pause. Returns the time of every write. */
async function writeFor(seconds: number, scenes: readonly Scene[]): Promise<number[]> {
  const times: number[] = [];
  const endsAt = performance.now() + 1000 * seconds;
  const caller = async (scene: Scene): Promise<void> => {
    while (performance.now() < endsAt) times.push(await timed(scene.prepare("replace", scene.addition())));
  };
  await Promise.all(scenes.map(caller));
  return times;
}

export function sustained(): Promise<void> {
  return withServer("redis", {}, async (server, redis) => {
    const document = contract(75);
    const scenes = await repeat(CALLERS, () => new Scene(clientOf(server, "REST"), document).open());
    await writeFor(WARM_UP_SECONDS, scenes);
    const before = await usageOf(redis);
    const times = await writeFor(SECONDS, scenes);
    const after = await usageOf(redis);
    const rate = times.length / SECONDS;
    const [bytes, cpuMs] = [(after.bytes - before.bytes) / times.length, (after.cpuMs - before.cpuMs) / times.length];
    printTargets(`Sustained saved writes: 75 pages, Redis, ${CALLERS} callers`, [
      atLeast("Writes a second", rate, 500),
      atMost("99% within, ms", percentile(times, 0.99), 50),
      noted("The uploaded file, KB", document.docx.length / 1000),
      noted("Sent to Redis for each write, KB", bytes / 1000),
      noted("Redis's processor time for each write, µs", 1000 * cpuMs),
      noted("Replicas at this rate that fill one Redis core", 1000 / cpuMs / rate),
      noted("Replicas at this rate that fill 10 Gbit/s", 1.25e9 / bytes / rate),
    ]);
  });
}

export function neighbours(): Promise<void> {
  return withServer("file", {}, async (server) => {
    const [client, large] = [clientOf(server, "REST"), contract(750)];
    const neighbour = await new Scene(client, contract(75)).open();
    const uploads = await repeat(3, async () => new Scene(client, large));
    await neighbour.change();
    let isUploading = true;
    const probe = async (call: () => Promise<unknown>): Promise<number[]> => {
      const times: number[] = [];
      while (isUploading) await sleep(10, times.push(await timed(call)));
      return times;
    };
    const probes = [probe(() => server.get("/health")), probe(() => neighbour.call("replace", neighbour.addition()))];
    await repeat(6, () => Promise.all(uploads.map((scene) => scene.open().then(() => scene.spot())))).finally(() => {
      isUploading = false;
    });
    const [health, writes] = await Promise.all(probes);
    printTargets("While 750-page uploads arrive, three at a time", [
      atMost("The slowest health check, ms", percentile(health, 1), 50),
      atMost("99% of another session's writes within, ms", percentile(writes, 0.99), 250),
    ]);
  });
}
