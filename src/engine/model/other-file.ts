import { MorphError } from "../../errors/morph-error.js";
import type { Attachment, CallContext, Saved } from "./call-context.js";
import type { Document } from "./document.js";
import { documentOf, newFile, readSnapshot } from "./snapshot.js";

/** Opens a file beside the session's document. A failure says which file is at fault. */
export function openOther(saved: Saved, name: string, like?: Document): Document {
  try {
    return editable(documentOf(readSnapshot(saved.state ? saved : newFile(saved.docx)), like));
  } catch (error) {
    if (!(error instanceof MorphError)) throw error;
    throw new MorphError(error.code, `${name} cannot be read. ${error.message}`, {
      detail: error.detail,
      nextAction: "The session is unchanged. Save that file from Word as a .docx with no password, and send it again.",
    });
  }
}

/** The file that a request's `fromSessionId` names. It is undefined if that is empty, or names this very session. */
export function sourceFileOf(
  { attachments = [], sessionId }: CallContext,
  fromSessionId: string,
): Attachment | undefined {
  const file = attachments.find(({ name, isSource }) => isSource && name === fromSessionId);
  if (file || fromSessionId === "" || fromSessionId === sessionId) return file;
  throw new MorphError("CAPABILITY_UNAVAILABLE", "fromSessionId needs a server.", {
    detail: { field: "fromSessionId" },
    nextAction: "Pass the other file as from: its bytes, or an open document.",
  });
}

/** Brings a document that is only being read up to date with the changes made to its XML. */
export function reindex(document: Document): void {
  if (document.pkg.isDirty) document.flush();
}

/** Readies a document whose XML will be changed outside a transaction. */
export function editable(document: Document): Document {
  for (const part of document.pkg.openParts) part.splitIntoSegments();
  return document;
}
