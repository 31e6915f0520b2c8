import { MorphError } from "../errors/morph-error.js";
import { damagedFile } from "./faults.js";
import type { Package } from "./package.js";

const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const SAVE_AS_DOCX = "Open it in Word or LibreOffice, save it as a Word Document (.docx), and call /upload with that.";
const SEND_A_DOCX = "Call /upload with the bytes of a Word document (.docx, .docm, .dotx or .dotm).";

const SIGNATURES: readonly [RegExp, string, string][] = [
  [/^$/, "empty", SEND_A_DOCX],
  [/^\{\\rtf/, "Rich Text (RTF)", SAVE_AS_DOCX],
  [/^%PDF/, "a PDF", SEND_A_DOCX],
  [/^UEsDB/, "base64 text, so it was encoded once too often", SEND_A_DOCX],
  [/<!doctype html|<html/i, "an HTML page", SEND_A_DOCX],
  [/<\?xml/, "plain XML", SAVE_AS_DOCX],
];

function notWord(kind: string, nextAction: string): MorphError {
  return new MorphError("UNSUPPORTED_FILE", `The file is not a DOCX: it is ${kind}.`, { nextAction });
}

/** Refuses a file that is no ZIP archive, saying what it is. */
export function requireArchive(file: Buffer): void {
  const head = file.toString("latin1", 0, 256);
  if (head.startsWith("PK")) return;
  if (head.startsWith(COMPOUND_FILE)) {
    const hasStream = (name: string): boolean => file.includes(Buffer.from(name, "utf16le"));
    if (hasStream("EncryptedPackage")) throw new MorphError("ENCRYPTED_DOC", "The file is encrypted with a password.");
    if (hasStream("WordDocument")) throw notWord("a legacy Word 97-2003 document (.doc)", SAVE_AS_DOCX);
    throw notWord(hasStream("Workbook") ? "a legacy Excel spreadsheet (.xls)" : "a legacy Office file", SEND_A_DOCX);
  }
  const [, kind, nextAction] = SIGNATURES.find(([signature]) => signature.test(head)) ?? [];
  throw notWord(kind ?? "not a ZIP archive, as every DOCX is", nextAction ?? SEND_A_DOCX);
}

/** Finds the main part of a Word document, or refuses an archive of another kind. */
export function mainPartOf(pkg: Package): { name: string; contentType: string } {
  const name = pkg.relationships("").find((link) => link.kind === "officeDocument")?.target;
  if (name === undefined) {
    const openDocument = pkg.bytes("mimetype")?.toString() ?? "";
    if (openDocument.includes("opendocument.text")) throw notWord("an OpenDocument text (.odt)", SAVE_AS_DOCX);
    if (openDocument.includes("opendocument.spreadsheet"))
      throw notWord("an OpenDocument spreadsheet (.ods)", SEND_A_DOCX);
    throw notWord("a ZIP archive with no Word document at its top", SEND_A_DOCX);
  }
  const type = pkg.contentType(name) ?? "";
  if (/spreadsheetml|ms-excel/.test(type)) throw notWord("an Excel spreadsheet", SEND_A_DOCX);
  if (/presentationml|ms-powerpoint/.test(type)) throw notWord("a PowerPoint presentation", SEND_A_DOCX);
  if (!pkg.has(name)) throw damagedFile(`its main part, ${name}, is missing`);
  const kind = /template/i.test(type) ? "template" : "document";
  const contentType = /macroEnabled/i.test(type)
    ? `application/vnd.ms-word.${kind}.macroEnabled.12`
    : `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}`;
  return { name, contentType };
}
