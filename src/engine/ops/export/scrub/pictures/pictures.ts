import { scrubGif } from "./gif.js";
import { scrubJpeg } from "./jpeg.js";
import { scrubPng } from "./png.js";
import { scrubTiff } from "./tiff.js";
import { scrubWebp } from "./webp.js";

const FORMATS: readonly (readonly [start: RegExp, scrub: (file: Buffer) => Buffer])[] = [
  [/^ffd8ff/, scrubJpeg],
  [/^89504e470d0a1a0a/, scrubPng],
  [/^474946383[79]61/, scrubGif],
  [/^(49492a00|4d4d002a)/, scrubTiff],
  [/^52494646.{8}57454250/, scrubWebp],
];

/**
 * A picture with only its pixels, orientation and colour profile, which is never decoded. Nothing if the file is in
 * another format or cannot be followed, which each format's function says with a `RangeError`.
 */
export function scrubPicture(file: Buffer): Buffer | undefined {
  const start = file.toString("hex", 0, 12);
  try {
    return FORMATS.find(([format]) => format.test(start))?.[1](file);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
