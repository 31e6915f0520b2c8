import { entriesIfReadable } from "../ooxml/zip/reader.js";

/**
 * Whether only the engine can say if a file has internal comments. It reads the archive's directory and nothing else.
 * A marked comment gives its session keys as it arrives, but an older file may outlast them.
 */
export function mayHoldInternal(docx: Uint8Array, keys: readonly string[] | undefined): boolean {
  if (keys?.length) return true;
  // If it is damaged, the engine will say how.
  return entriesIfReadable(docx)?.some(({ name }) => /comments/i.test(name)) ?? true;
}
