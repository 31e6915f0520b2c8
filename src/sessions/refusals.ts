import { invalidField, MorphError } from "../errors/morph-error.js";
import { ORIGINAL, PREVIOUS } from "../store/records.js";

export function sessionExpired(sessionId: string): MorphError {
  return new MorphError("SESSION_EXPIRED", "The session is unknown, deleted or expired.", { detail: { sessionId } });
}

export const isExpiry = (error: unknown): boolean => error instanceof MorphError && error.code === "SESSION_EXPIRED";

export function noSuchVersion(name: string, allowed: readonly string[]): MorphError {
  const why = name === PREVIOUS ? " Only an upload that replaces a document leaves one." : "";
  return new MorphError("TARGET_NOT_FOUND", `The session has no version named ${JSON.stringify(name)}.${why}`, {
    detail: { field: "version", allowed: allowed.toSorted() },
    nextAction: /^\d{16}$/.test(name)
      ? "That looks like a revision. Send it as revision, in place of version."
      : "Send one of detail.allowed as version.",
  });
}

export function reservedVersion(name: string): MorphError {
  return invalidField(
    "version",
    `The version "${name}" is kept by the server, and cannot be saved or deleted.`,
    `Send a name other than "${ORIGINAL}" and "${PREVIOUS}".`,
  );
}

export function checkRevision(expectedRevision: string | undefined, currentRevision: string): void {
  if (!expectedRevision || expectedRevision === currentRevision) return;
  throw new MorphError("REVISION_MISMATCH", `The document is at revision ${currentRevision}, not the one expected.`, {
    detail: { expectedRevision, currentRevision },
  });
}

export function contended(): MorphError {
  return new MorphError("ADMISSION", "Other calls kept getting in the way of this one.", { retryAfter: 1 });
}

export function shuttingDown(): MorphError {
  return new MorphError("ADMISSION", "The server is shutting down.", { detail: { error: "draining" }, retryAfter: 1 });
}
