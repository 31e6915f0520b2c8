import type { Call } from "../../model/call.js";
import type { Document } from "../../model/document.js";
import { documentOf, readSnapshot } from "../../model/snapshot.js";

/** Another file of the same contract. */
export interface RelatedFile {
  /** Its session's id. */
  readonly name: string;
  readonly document: Document;
}

export function relatedFilesOf({ attachments = [] }: Call): RelatedFile[] {
  return attachments.map((attachment) => ({ name: attachment.name, document: documentOf(readSnapshot(attachment)) }));
}
