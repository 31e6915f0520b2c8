import { Session } from "node:inspector/promises";
import { getHeapStatistics } from "node:v8";

/** This thread's heap and buffers, garbage included. */
export function heldBytes(): number {
  const heap = getHeapStatistics();
  return heap.total_physical_size + heap.external_memory;
}

/**
 * Collects this thread's garbage, which V8 would keep until the heap grows. It stops the thread for a while, so it is
 * only for when a call would otherwise be refused. The inspector session is in-process, and opens no port.
 */
export async function collectGarbage(): Promise<void> {
  const session = new Session();
  session.connect();
  try {
    await session.post("HeapProfiler.collectGarbage");
  } finally {
    session.disconnect();
  }
}
