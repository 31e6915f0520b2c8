import { execFileSync } from "node:child_process";

/** Engine threads and spawned servers run from dist, so it is rebuilt before the tests. A failed build fails the run. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
