import { spawnSync } from "node:child_process";

/**
 * Engine threads and spawned servers run from dist, so it is rebuilt before the tests. A syntax error is printed
 * here and then fails only the tests that load that file.
 */
export default function build() {
  spawnSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
