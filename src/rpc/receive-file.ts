import { unescape as decodeLeniently } from "node:querystring";
import type { Config } from "../config/config.js";
import { invalidField } from "../errors/morph-error.js";
import { toFileName } from "../ooxml/file-names.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call } from "./call.js";
import { linkAt } from "./link-urls.js";
import { checkFileSize } from "./request-limits.js";

/** The fields in which a request brings a file. */
export interface FileSource {
  readonly file: Uint8Array;
  readonly url: string;
  readonly fileName: string;
}

export const hasFile = ({ file, url }: FileSource): boolean => file.length > 0 || url.trim() !== "";

export function requireFile(source: FileSource): void {
  if (hasFile(source)) return;
  throw invalidField(
    "base64",
    "The request holds no document, or an empty one.",
    "Send the DOCX as the file part of a multipart form, as base64, or as a url to fetch it from.",
  );
}

/** The file that a request brings. If it has both a URL and bytes, the URL wins. `field` is where it has the URL. */
export async function receiveFile(
  source: FileSource & { readonly sessionId: string },
  call: Call,
  sessions: Sessions,
  config: Config,
  field = "url",
): Promise<{ docx: Uint8Array; fileName: string }> {
  const url = source.url.trim();
  if (!url) {
    checkFileSize(source.file.length, config.maxFileSize);
    return { docx: source.file, fileName: toFileName(source.fileName) };
  }
  const link = linkAt(url);
  const linked =
    link?.kind === "uploads"
      ? await sessions.links.receivedFile(call, source.sessionId, link.token, field)
      : link && (await sessions.links.openDownload(link.token, call.tenant));
  if (linked) {
    await call.reservation.grow(linked.file.length);
    return { docx: linked.file, fileName: toFileName(source.fileName || linked.fileName) };
  }
  const { fetchFile } = await import("./fetch-file.js");
  const docx = await fetchFile(url, call, config);
  // A link of another Morph ends in its secret, which must not become the name of every export.
  const nameInUrl = link ? "" : decodeLeniently(new URL(url).pathname);
  return { docx, fileName: toFileName(source.fileName || nameInUrl) };
}
