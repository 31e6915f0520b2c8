import { orientationOnly } from "./tiff.js";

const [START_OF_SCAN, END_OF_IMAGE, JFIF, EXIF, ICC, ADOBE] = [0xda, 0xd9, 0xe0, 0xe1, 0xe2, 0xee];
const EXIF_HEADER = Buffer.from("Exif\0\0");

/** Keeps the segments of the first image that decoding needs (ITU-T T.81, annex B). */
export function scrubJpeg(file: Buffer): Buffer {
  const kept = [file.subarray(0, 2)];
  for (let at = 2; at < file.length; ) {
    if (file[at] !== 0xff) throw new RangeError("A segment has no marker.");
    while (file[at + 1] === 0xff) at++;
    const marker = file.readUInt8(at + 1);
    if (marker === END_OF_IMAGE) break;
    let end = at + 2 + file.readUInt16BE(at + 2);
    if (end > file.length) throw new RangeError("A segment is cut off.");
    const data = allowedData(marker, file.subarray(at + 4, end));
    if (data) kept.push(Buffer.from([0xff, marker, (data.length + 2) >> 8, data.length + 2]), data);
    at = end;
    if (marker !== START_OF_SCAN) continue;
    end = endOfScan(file, at);
    kept.push(file.subarray(at, end));
    at = end;
  }
  return Buffer.concat([...kept, Buffer.from([0xff, END_OF_IMAGE])]);
}

function allowedData(marker: number, data: Buffer): Buffer | undefined {
  const label = data.toString("latin1", 0, 12);
  if (marker < JFIF) return data;
  // The two bytes after these give the size of a thumbnail.
  if (marker === JFIF && label.startsWith("JFIF\0")) return Buffer.concat([data.subarray(0, 12)], 14);
  if (marker === ICC && label === "ICC_PROFILE\0") return data;
  if (marker === ADOBE && label.startsWith("Adobe")) return data.subarray(0, 12);
  const exif = marker === EXIF && label.startsWith("Exif\0") ? orientationOnly(data.subarray(6)) : undefined;
  return exif && Buffer.concat([EXIF_HEADER, exif]);
}

/** In a scan, 0xff is followed by a zero or by a restart marker. */
function endOfScan(file: Buffer, from: number): number {
  for (let at = file.indexOf(0xff, from); at >= 0; at = file.indexOf(0xff, at + 1)) {
    const next = file[at + 1] ?? 0;
    if (next !== 0 && (next < 0xd0 || next > 0xd7)) return at;
  }
  return file.length;
}
