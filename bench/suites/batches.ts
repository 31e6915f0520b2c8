// Many edits in one write.
import { type Body, clientOf } from "../clients.js";
import { contract } from "../documents.js";
import { median, repeat, timed } from "../measure.js";
import { atMost, printTargets } from "../report.js";
import { Scene } from "../scene.js";
import { withServer } from "../servers.js";

const hundredSteps = (scene: Scene): Body => ({
  steps: Array.from({ length: 100 }, (_, index) => ({ id: `s${index}`, op: "replace", args: scene.addition() })),
});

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
