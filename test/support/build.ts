import { execFileSync } from "node:child_process";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");

/** Bundled, a thread loads it in a tenth of the time. It lies outside dist, which is published. */
export const SCRIPTED_ENGINE = join(root, "node_modules/.cache/morph/scripted-engine.mjs");

/** Engine threads and spawned servers run from dist, so it is rebuilt before the tests. A failed build fails the run. */
export default async function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  const { buildSync } = await import("esbuild");
  buildSync({
    entryPoints: [join(root, "test/sessions/scripted-engine.mjs")],
    outfile: SCRIPTED_ENGINE,
    bundle: true,
    platform: "node",
    format: "esm",
    // The packages that it takes in may be CommonJS.
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  });
}
