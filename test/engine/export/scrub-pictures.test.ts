import { describe, expect, it } from "vitest";
import { scrubPicture } from "../../../src/engine/ops/export/scrub/pictures/pictures.js";
import { png, pngChunk } from "./rich-file.js";

const bytes = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece, "latin1")));
const u16 = (value) => [value & 255, value >> 8];
const u32 = (value) => [...u16(value), 0, 0];
const tag = (id, type, count, value) => [...u16(id), ...u16(type), ...u32(count), ...u32(value)];
/** A little-endian TIFF with eight bytes of pixels at 8, eight of text at 16, and then its tags. */
const tiff = (text, ...tags) => bytes("II*\0", u32(24), "PIXELS..", text, u16(tags.length), ...tags, u32(0));
const exif = tiff("SECRET.\0", tag(271, 2, 8, 16), tag(274, 3, 1, 6));
const turned = Buffer.from("4d4d002a00000008000101120003000000010006000000000000", "hex");

const segment = (marker, data) => bytes([255, marker, 0, data.length + 2], data);
const jpeg = (...segments) =>
  bytes(
    [255, 0xd8],
    ...segments,
    segment(0xe2, "ICC_PROFILE\0colour"),
    segment(0xda, "scan"),
    [1, 255, 0, 255, 0xd0, 2, 255, 0xd9],
  );
const gif = (...blocks) =>
  bytes(
    "GIF89a",
    [1, 0, 1, 0, 0x80, 0, 0],
    "black.",
    ...blocks,
    [0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3b],
  );
const chunk = (type, data) => bytes(type, u32(data.length), data, data.length % 2 ? [0] : []);
const webp = (flags, ...chunks) =>
  chunk("RIFF", bytes("WEBP", chunk("VP8X", [flags, ...Array(9).fill(0)]), chunk("VP8L", "pixel"), ...chunks));
const strips = [tag(273, 4, 1, 8), tag(274, 3, 1, 6), tag(279, 4, 1, 8)];
const timing = [0x21, 0xf9, 4, 0, 9, 0, 0, 0];

const cases = {
  JPEG: [
    bytes(jpeg(segment(0xe1, bytes("Exif\0\0", exif)), segment(0xe1, "xmp SECRET"), segment(0xfe, "SECRET")), "SECRET"),
    jpeg(segment(0xe1, bytes("Exif\0\0", turned))),
  ],
  PNG: [
    png(pngChunk("gAMA", "gama"), pngChunk("iTXt", "SECRET"), pngChunk("eXIf", exif)),
    png(pngChunk("gAMA", "gama"), pngChunk("eXIf", turned)),
  ],
  GIF: [gif([0x21, 0xfe, 6], "SECRET\0", timing, [0x21, 0xff, 11], "XMP DataXMP\x06SECRET\0"), gif(timing)],
  WebP: [webp(12, chunk("EXIF", exif), chunk("XMP ", "SECRET.")), webp(8, chunk("EXIF", turned))],
  TIFF: [tiff("SECRET.\0", tag(271, 2, 8, 16), ...strips), bytes(tiff(Array(8).fill(0), ...strips), Array(12).fill(0))],
};

describe.each(Object.entries(cases))("a %s picture", (_, [file, expected]) => {
  it("keeps its pixels, orientation and colour, and nothing else", () => {
    expect(scrubPicture(file)?.toString("hex")).toBe(expected.toString("hex"));
  });

  it("is scrubbed or given up on when it is damaged", () => {
    for (let at = 0; at < file.length; at++) {
      const variants = [0, 255].map((value) => Buffer.from(file).fill(value, at, at + 1));
      for (const damaged of [file.subarray(0, at), ...variants])
        expect(scrubPicture(damaged)?.length ?? 0).toBeLessThan(2 * file.length);
    }
  });
});
