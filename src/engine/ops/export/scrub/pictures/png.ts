import { crc32 } from "node:zlib";
import { orientationOnly } from "./tiff.js";

/** The chunks of pixels, colour, size and animation. */
const KEPT = /^(IHDR|PLTE|IDAT|IEND|tRNS|cHRM|gAMA|iCCP|sBIT|sRGB|cICP|mDCV|cLLI|bKGD|pHYs|acTL|fcTL|fdAT|CgBI)$/;

export function scrubPng(file: Buffer): Buffer {
  const kept = [file.subarray(0, 8)];
  for (let at = 8, type = ""; type !== "IEND"; ) {
    const end = at + 12 + file.readUInt32BE(at);
    type = file.toString("latin1", at + 4, at + 8);
    const exif = type === "eXIf" ? orientationOnly(file.subarray(at + 8, end - 4)) : undefined;
    if (exif) kept.push(chunk(type, exif));
    else if (KEPT.test(type)) kept.push(file.subarray(at, end));
    at = end;
  }
  return Buffer.concat(kept);
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}
