// Checks that no write that the store kept is lost or repeated, while servers are killed and Redis pauses or fails over.
//
//   npm run build && npx tsx bench/chaos.ts [--writes 2000] [--faults 12] [file] [single] [cluster] [sentinel]
import { parseArgs } from "node:util";
import { type Chaos, runChaos } from "../test/support/chaos.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { writes: { type: "string", default: "2000" }, faults: { type: "string", default: "12" } },
});
const stores = (positionals.length > 0 ? positionals : ["file", "single", "cluster", "sentinel"]) as Chaos["store"][];

for (const store of stores) {
  for (const keys of [true, false]) {
    const startedAt = performance.now();
    const size = { writes: Number(values.writes), faults: Number(values.faults) };
    const result = await runChaos({ store, hasKey: () => keys, ...size });
    console.log(
      JSON.stringify({ store, keys, seconds: Math.round((performance.now() - startedAt) / 1000), ...result }),
    );
    if (result.faulty.length > 0) process.exitCode = 1;
  }
}
