import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

let collect: (() => void) | undefined;

/** Frees this thread's dead buffers now. V8 would keep them until its heap grows, and an idle heap never does. */
export function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  collect();
  // A collection frees buffers in the background, and the next one waits for that.
  collect();
}
