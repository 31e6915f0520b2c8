import type { Source } from "./element.js";
import { inflateEntry, type ZipEntry } from "./zip/entry.js";

/** An entry's plain bytes, which can be let go and are inflated again if anything still reads them. */
export class InflatedEntry implements Source {
  #bytes: Buffer | undefined;

  constructor(private readonly entry: ZipEntry) {}

  get bytes(): Buffer {
    this.#bytes ??= inflateEntry(this.entry);
    return this.#bytes;
  }

  release(): void {
    this.#bytes = undefined;
  }
}
