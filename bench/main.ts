// npm run bench -- [suite ...] [file.docx ...] [options], which bench/options.ts lists
import { cpus } from "node:os";
import { untimedMethods } from "./cases.js";
import { timed } from "./measure.js";
import { positionals } from "./options.js";
import { batches, edits } from "./suites/edits.js";
import { floods } from "./suites/floods.js";
import { neighbours, sustained } from "./suites/load.js";
import { conditions, files, matrix, shapes, surfaces, targets } from "./suites/operations.js";
import { soak } from "./suites/soak.js";
import { start, starts } from "./suites/start.js";
import { history, storage } from "./suites/writes.js";

const paths = positionals.filter((argument) => /\.docx$/i.test(argument));
const byDefault = {
  start,
  sustained,
  neighbours,
  floods,
  history,
  storage: () => storage(paths),
  edits,
  batches,
  surfaces: () => surfaces(paths),
  conditions,
  targets,
  shapes,
};
const suites: Record<string, () => Promise<void>> = { ...byDefault, matrix, soak, starts, files: () => files(paths) };

const named = positionals.filter((argument) => !paths.includes(argument));
const takesPaths = named.includes("storage") || named.includes("surfaces");
const chosen = paths.length > 0 && !takesPaths ? [...new Set([...named, "files"])] : named;
const unknown = chosen.find((name) => !suites[name]);
if (unknown) throw new Error(`There is no suite named ${unknown}. Choose from: ${Object.keys(suites).join(", ")}.`);

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of chosen.length > 0 ? chosen : Object.keys(byDefault)) {
  try {
    console.error(`\n${name} took ${Math.round((await timed(suites[name])) / 1000)} s`);
  } catch (error) {
    console.error(`\n${name} failed:`, error);
    process.exitCode = 1;
  }
}

const untimed = untimedMethods();
if (untimed.length > 0) throw new Error(`Add a case to bench/cases.ts for: ${untimed.join(", ")}.`);
