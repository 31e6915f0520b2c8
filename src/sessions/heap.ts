import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

let collect: (() => void) | undefined;

/** This thread's heap and buffers, garbage included. */
export function heldBytes(): number {
  const heap = getHeapStatistics();
  return heap.total_physical_size + heap.external_memory;
}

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
