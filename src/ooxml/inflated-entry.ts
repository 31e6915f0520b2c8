import type { Source } from "./element.js";
import { DEFLATED, inflateEntry, type ZipEntry } from "./zip/entry.js";

/** Smaller buffers may share their memory with others. */
const SMALLEST_OWN_BUFFER = 64 * 1024;

/** An entry's plain bytes, which can be let go and are inflated again if anything still reads them. */
export class InflatedEntry implements Source {
  #bytes: Buffer | undefined;

  constructor(private readonly entry: ZipEntry) {}

  get bytes(): Buffer {
    this.#bytes ??= inflateEntry(this.entry);
    return this.#bytes;
  }

  /** A buffer that outlived a parse waits for a full collection. Moved to a new owner, it goes with the next quick one. */
  release(): void {
    const buffer = this.#bytes?.buffer as ArrayBuffer | undefined;
    this.#bytes = undefined;
    if (buffer && this.entry.method === DEFLATED && this.entry.size >= SMALLEST_OWN_BUFFER)
      structuredClone(buffer, { transfer: [buffer] });
  }
}
