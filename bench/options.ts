// The benchmark's command line. docs/performance.md describes it.
import { parseArgs } from "node:util";

export const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    columns: { type: "string" },
    pages: { type: "string", default: "75" },
    rounds: { type: "string", default: "15" },
    minutes: { type: "string", default: "15" },
    starts: { type: "string", default: "100" },
    verbose: { type: "boolean" },
  },
});
