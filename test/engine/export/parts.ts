import { scrub } from "../../../src/engine/ops/export/scrub/scrub.js";
import { readZip } from "../../../src/ooxml/zip/reader.js";
import { unzip } from "../../support/docx.js";

/** The text of every entry, with those of embedded archives. */
export const partsOf = (file) =>
  Object.entries(unzip(file)).flatMap(([name, bytes]) =>
    bytes[0] === 0x50 && bytes[2] === 3
      ? partsOf(bytes).map(([inner, xml]) => [`${name}/${inner}`, xml])
      : [[name, Buffer.from(bytes).toString()]],
  );
export const holding = (file, text) => partsOf(file).flatMap(([name, xml]) => (xml.includes(text) ? [name] : []));

/** A scrubbed copy, with its warnings as one text. */
export function scrubbed(original, options = {}) {
  const { file, warnings } = scrub(readZip(Buffer.from(original)), options);
  return { file, answer: warnings.join("\n") };
}
