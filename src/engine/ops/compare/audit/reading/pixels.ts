// What a picture shows, whichever way it was encoded. Only plain PNG files are read.
import { hash } from "node:crypto";
import { inflateSync } from "node:zlib";
import { chunksOfPng, newPngChunk, PNG_SIGNATURE } from "../../../../../ooxml/png.js";

const MOST_PIXELS = 1_000_000;
/** The bytes of a pixel, by the header's last five: eight bits of red, green, blue and perhaps alpha, not interlaced. */
const PIXEL_BYTES: Readonly<Record<string, number>> = { "0802000000": 3, "0806000000": 4 };
/** The chunks that leave the colours as they are stored. */
const PLAIN_CHUNKS = /^(IHDR|IDAT|IEND|pHYs|sRGB|tIME|[tzi][ET]Xt)$/;

/** A digest of a picture's size and pixels, with the colour `clear` made transparent. Undefined if it cannot be read. */
export function pixelsOf(png: Buffer, clear?: string): string | undefined {
  if (png.length < 33 || !PNG_SIGNATURE.equals(png.subarray(0, 8)) || png.toString("latin1", 12, 16) !== "IHDR") return;
  const [width, height, step] = [png.readUInt32BE(16), png.readUInt32BE(20), PIXEL_BYTES[png.toString("hex", 24, 29)]];
  if (!step || width * height > MOST_PIXELS || width * height === 0) return;
  const stride = 1 + width * step;
  const rows = dataOf(png, height * stride);
  if (!rows || !unfilter(rows, stride, step)) return;
  const shown = Buffer.alloc(width * height * 4);
  const cleared = Number.parseInt(clear ?? "", 16);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = Math.floor(pixel / width) * stride + 1 + (pixel % width) * step;
    const [colour, alpha] = [rows.readUIntBE(at, 3), step === 4 ? (rows[at + 3] as number) : 255];
    if (alpha > 0 && colour !== cleared) shown.writeUInt32BE(colour * 256 + alpha, pixel * 4);
  }
  return `${width} ${hash("sha256", shown)}`;
}

/** The inflated rows, if the file is sound and they have this size. */
function dataOf(png: Buffer, size: number): Buffer | undefined {
  const data: Buffer[] = [];
  try {
    for (const chunk of chunksOfPng(png)) {
      if (!PLAIN_CHUNKS.test(chunk.type) || !newPngChunk(chunk.type, chunk.data).equals(chunk.bytes)) return undefined;
      if (chunk.type === "IDAT") data.push(chunk.data);
    }
    const rows = inflateSync(Buffer.concat(data), { maxOutputLength: size });
    return rows.length === size ? rows : undefined;
  } catch {
    return undefined;
  }
}

/** Undoes the filter that each row's first byte names. False if one is unknown. */
function unfilter(rows: Buffer, stride: number, step: number): boolean {
  for (let start = 0; start < rows.length; start += stride) {
    const filter = FILTERS[rows[start] as number];
    if (!filter) return false;
    for (let at = start + 1; at < start + stride; at++) {
      const hasLeft = at - step > start;
      const [left, corner] = hasLeft ? [rows[at - step] as number, rows[at - stride - step] ?? 0] : [0, 0];
      rows[at] = (rows[at] as number) + filter(left, rows[at - stride] ?? 0, corner);
    }
  }
  return true;
}

const FILTERS: readonly ((left: number, above: number, corner: number) => number)[] = [
  () => 0,
  (left) => left,
  (_, above) => above,
  (left, above) => (left + above) >> 1,
  (left, above, corner) => {
    const [a, b, c] = [Math.abs(above - corner), Math.abs(left - corner), Math.abs(left + above - 2 * corner)];
    return a <= b && a <= c ? left : b <= c ? above : corner;
  },
];
