import { isAscii, isUtf8 } from "node:buffer";
import { damagedFile } from "../faults.js";

const DECLARED = /^(<\?xml[^>]*?\sencoding\s*=\s*["'])([\w.:-]+)/;

/** The encoding of XML that is not to be read as UTF-8, by its first bytes or its declaration (XML 1.0, appendix F). */
function otherEncodingOf(bytes: Buffer): string | undefined {
  const head = bytes.toString("latin1", 0, 120);
  if (head.startsWith("\xff\xfe") || head.startsWith("<\0")) return "utf-16le";
  if (head.startsWith("\xfe\xff") || head.startsWith("\0<")) return "utf-16be";
  const declared = DECLARED.exec(head)?.[2];
  // Some generators declare UTF-16 or a code page, and write UTF-8.
  return !declared || /^utf/i.test(declared) || (isUtf8(bytes) && !isAscii(bytes)) ? undefined : declared;
}

/** A part's XML in UTF-8, and declared so if it was in another encoding. */
export function asUtf8(bytes: Buffer, name: string): Buffer {
  const encoding = otherEncodingOf(bytes);
  if (!encoding) return bytes;
  try {
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(DECLARED, "$1UTF-8"));
  } catch {
    if (isAscii(bytes) && !bytes.includes(0)) return Buffer.from(bytes.toString().replace(DECLARED, "$1UTF-8"));
    throw damagedFile(`${name} cannot be read as ${encoding}`);
  }
}
