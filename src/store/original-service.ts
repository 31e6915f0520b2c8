import { DOCX_TYPE } from "../ooxml/content-types.js";
import { DEFAULT_FILE_NAME } from "../ooxml/file-names.js";
import type { Format1Meta } from "./format-1.js";
import type { SessionKey, User } from "./meta.js";

/** The meta as the original service stores it, less the fields that mean nothing here. */
export interface OriginalMeta {
  readonly format?: undefined;
  readonly sessionId: string;
  readonly user: User;
  readonly fileName?: string;
  readonly lastGoodAt?: string;
  readonly createdAt?: string;
}

/** Its revisions start again with each open, so the session gets the one that an upload at its last save would. */
export function fromOriginal(theirs: OriginalMeta, key: SessionKey, size: number, ttlSeconds: number): Format1Meta {
  const savedAt = new Date(Date.parse(theirs.lastGoodAt ?? theirs.createdAt ?? "") || Date.now());
  const revision = String(1000 * savedAt.getTime());
  return {
    fileName: DEFAULT_FILE_NAME,
    createdAt: savedAt.toISOString(),
    lastGoodAt: savedAt.toISOString(),
    ...theirs,
    format: 1,
    tenant: key.tenant,
    sessionId: key.sessionId,
    contentType: DOCX_TYPE,
    lastGoodRevision: revision,
    uploadRevision: revision,
    ttlSeconds,
    size,
    reviewerNames: [],
  };
}
