// Single edits against a replace, and many edits in one write.
import { singleEdits } from "../cases.js";
import { type Body, clientOf, Refusal } from "../clients.js";
import { contract } from "../documents.js";
import { median, repeat, timed } from "../measure.js";
import { atMost, printTargets } from "../report.js";
import { Scene } from "../scene.js";
import { withServer } from "../servers.js";

const hundredSteps = (scene: Scene): Body => ({
  steps: Array.from({ length: 100 }, (_, index) => ({ id: `s${index}`, op: "replace", args: scene.addition() })),
});

const ROUNDS = 40;

/** The edits take turns, so that all meet the same conditions. The first half of the rounds only warms up. */
export function edits(): Promise<void> {
  return withServer("file", {}, async (server) => {
    const scene = new Scene(clientOf(server, "REST"), contract(75));
    const times = new Map(Object.keys(singleEdits).map((name) => [name, [] as number[]]));
    for (let round = 0; round < ROUNDS; round++) {
      if (round % 10 === 0) await scene.open();
      for (const [name, own] of times) {
        try {
          const ms = await timed(scene.prepare(name, await singleEdits[name](scene)));
          if (round >= ROUNDS / 2) own.push(ms);
        } catch (error) {
          // The place may not suit the edit, as in a join with a table.
          if (!(error instanceof Refusal)) throw error;
        }
      }
    }
    const mostMs = 2 * median(times.get("replace") ?? []);
    const rows = [...times].map(([name, own]) => atMost(`${name}, ms`, median(own), mostMs));
    printTargets("Each single edit against twice a replace, 75 pages", rows);
  });
}

export function batches(): Promise<void> {
  return withServer("file", {}, async (server) => {
    const scene = new Scene(clientOf(server, "REST"), contract(75));
    const time = async (name: string, body: Body): Promise<number> => {
      const round = (): Promise<number> =>
        scene
          .open()
          .then(() => scene.change())
          .then(() => timed(scene.prepare(name, body)));
      return median(await repeat(9, round));
    };
    // Every phrase of the contract has this word.
    const search = { search: "within", replace: "inside", wholeWord: true };
    const hits = scene.document.phrases.length;
    printTargets("Many edits in one write, 75 pages", [
      atMost("A plan of 100 steps, ms", await time("applyPlan", hundredSteps(scene)), 100),
      atMost(`A replace-all with ${hits} hits, ms`, await time("replaceAll", search), 100),
    ]);
  });
}
