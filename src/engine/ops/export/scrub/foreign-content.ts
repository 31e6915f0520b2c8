/** A shorter name might turn up in binary data by chance. */
const SHORTEST_SAFE_NAME = 6;

/** For each format, how its start reads, and the places where it is known to keep authors and paths. */
const METADATA: readonly (readonly [start: RegExp, metadata: RegExp])[] = [
  [/^\{\\rtf/, /\{\\(?:\*\\)?(?:author|operator|manager|company|doccomm|template|atnauthor|atnid)\b[^{}]*\}/g],
  [
    /<svg\b/,
    /<!--(?:(?!<!--).)*?-->|<(metadata|title|desc)(?:\s[^<>]*)?(?<!\/)>(?:(?!<\1).)*?<\/\1>|\s(?:inkscape|sodipodi):[\w-]+="[^"<]*"/gs,
  ],
  [
    /<html\b|<!doctype html/i,
    /<meta\s(?![^<>]*(?:charset|http-equiv))[^<>]*>|<(o:(?:Custom)?DocumentProperties)>(?:(?!<\1).)*?<\/\1>|<link\s[^<>]*file:[^<>]*>/gis,
  ],
  [/<workbook\b/, /(?<=:absPath\s[^<>]{0,300}url=")[^"<]*/g],
];

/** Removes what can be found in a part that is not parsed here. More may remain, so the caller names the part. */
export function scrubForeignContent(bytes: Buffer, authors: readonly string[]): Buffer {
  if (bytes.toString("hex", 0, 4) === "d0cf11e0") return withoutNames(bytes, authors);
  const start = bytes.toString("latin1", 0, 1024);
  const metadata = METADATA.find(([format]) => format.test(start))?.[1];
  return metadata ? Buffer.from(bytes.toString("latin1").replace(metadata, ""), "latin1") : bytes;
}

/** In a legacy object, a name can be overwritten with as many spaces. */
function withoutNames(object: Buffer, names: readonly string[]): Buffer {
  const bytes = Buffer.from(object);
  for (const name of names.filter(({ length }) => length >= SHORTEST_SAFE_NAME)) {
    for (const encoding of ["latin1", "utf16le"] as const) {
      const spelt = Buffer.from(name, encoding);
      for (let at = bytes.indexOf(spelt); at >= 0; at = bytes.indexOf(spelt, at + 1))
        bytes.fill(" ", at, at + spelt.length, encoding);
    }
  }
  return bytes;
}
