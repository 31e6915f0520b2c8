import { MorphError } from "../../errors/morph-error.js";
import type { Saved } from "./call-context.js";
import type { Document } from "./document.js";
import { documentOf, readSnapshot } from "./snapshot.js";

/** Opens a file beside the session's document. A failure says which file is at fault. */
export function openOther(saved: Saved, name: string): Document {
  try {
    const document = documentOf(readSnapshot(saved));
    for (const part of document.pkg.openParts) part.splitIntoSegments();
    return document;
  } catch (error) {
    if (!(error instanceof MorphError)) throw error;
    throw new MorphError(error.code, `${name} cannot be read. ${error.message}`, {
      detail: error.detail,
      nextAction: "The session is unchanged. Save that file from Word as a .docx with no password, and send it again.",
    });
  }
}

/** Brings a document that is only being read up to date with the changes made to its XML. */
export function reindex(document: Document): void {
  if (document.pkg.isDirty) document.flush();
}
