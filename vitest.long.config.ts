import { defineConfig } from "vitest/config";
import config from "./vitest.config.js";

export default defineConfig({
  test: {
    ...config.test,
    include: ["test/**/*.long.test.ts", "test/engine/edits/random*.test.ts"],
    exclude: ["**/*.corpus.test.ts"],
    env: { PLAYS: "40", EDITS: "8" },
    // Some measure the memory of their own process.
    isolate: true,
    testTimeout: 180_000,
  },
});
