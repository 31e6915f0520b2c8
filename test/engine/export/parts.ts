import { unzip } from "../../support/docx.js";

export const partsOf = (file) =>
  Object.entries(unzip(file)).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]);
export const holding = (file, text) => partsOf(file).flatMap(([name, xml]) => (xml.includes(text) ? [name] : []));
