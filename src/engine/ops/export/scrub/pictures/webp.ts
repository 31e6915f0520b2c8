import { orientationOnly } from "./tiff.js";

const KEPT = /^(VP8[ LX]|ALPH|ANIM|ANMF|ICCP)$/;
/** The place of the `VP8X` chunk's flags, and the two that announce metadata. */
const [FLAGS, HAS_EXIF, HAS_XMP] = [20, 8, 4];

export function scrubWebp(file: Buffer): Buffer {
  const kept = [file.subarray(0, 12)];
  let exif: Buffer | undefined;
  for (let at = 12; at < 8 + file.readUInt32LE(4); ) {
    const type = file.toString("latin1", at, at + 4);
    const size = file.readUInt32LE(at + 4);
    const end = at + 8 + size + (size % 2);
    if (KEPT.test(type)) kept.push(file.subarray(at, end));
    if (type === "EXIF") exif = orientationOnly(file.subarray(at + 8, end));
    at = end;
  }
  if (exif) kept.push(Buffer.from("EXIF"), Buffer.from([exif.length, 0, 0, 0]), exif);
  const copy = Buffer.concat(kept);
  copy.writeUInt32LE(copy.length - 8, 4);
  if (copy.toString("latin1", 12, 16) === "VP8X")
    copy.writeUInt8((copy.readUInt8(FLAGS) & ~(HAS_EXIF | HAS_XMP)) | (exif ? HAS_EXIF : 0), FLAGS);
  return copy;
}
