import type { Source } from "./element.js";
import { asUtf8 } from "./xml/encoding.js";
import { inflateEntry, type ZipEntry } from "./zip/entry.js";

/** An XML entry's content in UTF-8. One that was saved in segments is in that already, whatever it declares. */
function inflateXml(entry: ZipEntry): Buffer {
  return entry.segmentTable ? inflateEntry(entry) : asUtf8(inflateEntry(entry), entry.name);
}

/** An XML entry's plain bytes, which can be let go and are inflated again if anything still reads them. */
export class InflatedEntry implements Source {
  #bytes: Buffer | undefined;

  constructor(readonly entry: ZipEntry) {}

  get bytes(): Buffer {
    this.#bytes ??= inflateXml(this.entry);
    return this.#bytes;
  }

  release(): void {
    this.#bytes = undefined;
  }
}
