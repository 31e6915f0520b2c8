// TIFF 6.0, whose directories of tags are also the form of Exif data.

const ORIENTATION = 274;
/** The tags that point to strips and tiles, each with the tag that gives their lengths. */
const PIXELS = new Map([
  [273, 279],
  [324, 325],
]);
/** JPEG compression of the old kind points to tables whose length is not stated. */
const OLD_JPEG = 512;
/** The tags of size, layout, compression, orientation and colour. */
const KEPT = new Set([
  254, 255, 256, 257, 258, 259, 262, 263, 266, 273, 274, 277, 278, 279, 280, 281, 282, 283, 284, 290, 291, 292, 293,
  296, 297, 301, 317, 318, 319, 320, 322, 323, 324, 325, 332, 334, 336, 338, 339, 340, 341, 342, 347, 529, 530, 531,
  532, 34675,
]);
/** By the number of a tag's type. */
const VALUE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4];
const MOST_PAGES = 1000;

interface Tag {
  readonly id: number;
  readonly at: number;
  readonly valuesAt: number;
  readonly count: number;
  readonly width: number;
}

class Tiff {
  constructor(readonly bytes: Buffer) {}

  get #isLittleEndian(): boolean {
    return this.bytes[0] === 0x49;
  }

  read(at: number, width: number): number {
    return this.#isLittleEndian ? this.bytes.readUIntLE(at, width) : this.bytes.readUIntBE(at, width);
  }

  write(at: number, width: number, value: number): void {
    if (this.#isLittleEndian) this.bytes.writeUIntLE(value, at, width);
    else this.bytes.writeUIntBE(value, at, width);
  }

  tags(directory: number): Tag[] {
    return Array.from({ length: this.read(directory, 2) }, (_, i) => {
      const at = directory + 2 + 12 * i;
      const [width, count] = [VALUE_BYTES[this.read(at + 2, 2)] ?? 0, this.read(at + 4, 4)];
      return { id: this.read(at, 2), at, width, count, valuesAt: width * count > 4 ? this.read(at + 8, 4) : at + 8 };
    });
  }

  value({ valuesAt, width }: Tag, index = 0): number {
    return this.read(valuesAt + index * width, width);
  }
}

/** Exif data that says only how the picture is turned, or nothing if it is upright. */
export function orientationOnly(exif: Buffer): Buffer | undefined {
  const tiff = new Tiff(exif.toString("latin1", 0, 4) === "Exif" ? exif.subarray(6) : exif);
  const tag = tiff.tags(tiff.read(4, 4)).find(({ id }) => id === ORIENTATION);
  const turn = tag ? tiff.value(tag) : 1;
  return turn > 1 && turn <= 8
    ? Buffer.from(`4d4d002a0000000800010112000300000001000${turn}000000000000`, "hex")
    : undefined;
}

/** Copies the pixels and the tags that describe them to the same places in a file of zeros. */
export function scrubTiff(file: Buffer): Buffer {
  const [old, copy] = [new Tiff(file), new Tiff(Buffer.alloc(file.length))];
  let room = 2 * file.length;
  const keep = (at: number, length: number, to = at): void => {
    room -= Math.max(length, 1);
    if (room < 0 || at + length > file.length) throw new RangeError("Its data overlaps, or lies outside it.");
    file.copy(copy.bytes, to, at, at + length);
  };
  keep(0, 8);
  for (let directory = old.read(4, 4), pages = 0; directory !== 0; pages++) {
    const tags = old.tags(directory);
    if (pages > MOST_PAGES || tags.some(({ id }) => id === OLD_JPEG)) throw new RangeError("It cannot be followed.");
    const kept = tags.filter(({ id }) => KEPT.has(id));
    kept.forEach((tag, i) => {
      keep(tag.at, 12, directory + 2 + 12 * i);
      if (tag.valuesAt !== tag.at + 8) keep(tag.valuesAt, tag.width * tag.count);
      if (!PIXELS.has(tag.id)) return;
      const lengths = kept.find(({ id }) => id === PIXELS.get(tag.id));
      if (!lengths) throw new RangeError("Its pixels have no stated length.");
      for (let piece = 0; piece < tag.count; piece++) keep(old.value(tag, piece), old.value(lengths, piece));
    });
    const next = old.read(directory + 2 + 12 * tags.length, 4);
    copy.write(directory, 2, kept.length);
    copy.write(directory + 2 + 12 * kept.length, 4, next);
    directory = next;
  }
  return copy.bytes;
}
