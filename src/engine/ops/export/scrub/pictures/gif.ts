const [EXTENSION, IMAGE, TRAILER, GRAPHIC_CONTROL, APPLICATION] = [0x21, 0x2c, 0x3b, 0xf9, 0xff];

const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);

/** Keeps the frames, their timing, the loop count and the colour profile. */
export function scrubGif(file: Buffer): Buffer {
  let at = 13 + paletteBytes(file.readUInt8(10));
  const kept = [file.subarray(0, at)];
  while (file.readUInt8(at) !== TRAILER) {
    const isImage = file[at] === IMAGE;
    if (!isImage && file[at] !== EXTENSION) throw new RangeError("A block is of no known kind.");
    let end = at + (isImage ? 11 + paletteBytes(file.readUInt8(at + 9)) : 2);
    while (file.readUInt8(end) !== 0) end += file.readUInt8(end) + 1;
    const application = file[at + 1] === APPLICATION ? file.toString("latin1", at + 3, at + 11) : "";
    if (isImage || file[at + 1] === GRAPHIC_CONTROL || /^(NETSCAPE|ICCRGBG1)$/.test(application))
      kept.push(file.subarray(at, end + 1));
    at = end + 1;
  }
  return Buffer.concat([...kept, Buffer.from([TRAILER])]);
}
