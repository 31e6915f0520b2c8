import { chunksOfPng, newPngChunk, PNG_SIGNATURE } from "../../../../../ooxml/png.js";
import { orientationOnly } from "./tiff.js";

/** The chunks of pixels, colour, size and animation. */
const KEPT = /^(IHDR|PLTE|IDAT|IEND|tRNS|cHRM|gAMA|iCCP|sBIT|sRGB|cICP|mDCV|cLLI|bKGD|pHYs|acTL|fcTL|fdAT|CgBI)$/;

export function scrubPng(file: Buffer): Buffer {
  const kept: Buffer[] = [PNG_SIGNATURE];
  for (const { type, data, bytes } of chunksOfPng(file)) {
    const exif = type === "eXIf" ? orientationOnly(data) : undefined;
    if (exif) kept.push(newPngChunk(type, exif));
    else if (KEPT.test(type)) kept.push(bytes);
  }
  return Buffer.concat(kept);
}
