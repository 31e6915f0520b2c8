import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { inOwnPages } from "../../ooxml/memory.js";
import type { Paragraph } from "./records.js";

/** This is twice as fast as the fastest deflating, and smaller. */
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

/** The texts of paragraphs, in about a sixth of the room. The paragraphs are empty until they are put back. */
export class PackedTexts {
  readonly #bytes: Uint8Array;
  readonly #plainLength: number;

  constructor(private readonly paragraphs: readonly Paragraph[]) {
    // XML cannot hold the character 0.
    const plain = Buffer.from(`${paragraphs.map(({ text }) => text).join("\0")}\0`);
    this.#plainLength = plain.length;
    this.#bytes = inOwnPages([brotliCompressSync(plain, QUICKLY)]);
    for (const paragraph of paragraphs) paragraph.text = "";
  }

  putBack(): void {
    const plain = brotliDecompressSync(this.#bytes, { chunkSize: this.#plainLength + constants.Z_MIN_CHUNK });
    let start = 0;
    for (const paragraph of this.paragraphs) {
      const end = plain.indexOf(0, start);
      paragraph.text = plain.toString("utf8", start, end);
      start = end + 1;
    }
  }
}
