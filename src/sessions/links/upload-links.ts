// An upload link takes one file and keeps it. Only a caller of its tenant can then use that file, in its session.
import { MorphError } from "../../errors/morph-error.js";
import { asBuffer } from "../../ooxml/as-buffer.js";
import { requireArchive } from "../../ooxml/file-kind.js";
import { readZip } from "../../ooxml/zip/reader.js";
import type { Host, SessionCall } from "../host.js";
import { addGrant, type Grant, type Link, newExpiry, newToken, readGrant } from "./grants.js";

export interface NamedFile {
  readonly file: Uint8Array;
  /** Empty if it came with none. */
  readonly fileName: string;
}

type Received = Grant & Pick<NamedFile, "fileName">;

export async function inviteFile(host: Host, { key, caller }: SessionCall): Promise<Link> {
  const [token, expiresAt] = [newToken(key), newExpiry(host)];
  await addGrant(host, "upload", token, { ...key, role: caller.role, expiresAt });
  return { token, expiresAt: new Date(expiresAt) };
}

/** Undefined if there is no such link, or it has ended. */
export async function openInvitation(host: Host, token: string): Promise<Grant | undefined> {
  return (await readGrant(host, "upload", token))?.grant;
}

/** The file lasts from now, as it may come at the link's last moment. Sending it again changes nothing. */
export async function acceptFile(
  host: Host,
  token: string,
  grant: Grant,
  { file, fileName }: NamedFile,
): Promise<void> {
  const bytes = asBuffer(file);
  // A wrong or mangled file must not use the link up.
  requireArchive(bytes);
  readZip(bytes);
  if (await addGrant(host, "received", token, { ...grant, fileName, expiresAt: newExpiry(host) }, file)) return;
  if ((await readGrant(host, "received", token))?.file.equals(file)) return;
  throw new MorphError("FORBIDDEN", "This link has already taken another file.", { nextAction: "Ask for a new link." });
}

/** The file that a link took. `field` is the field of the request that names the link. */
export async function receivedFile(host: Host, { key }: SessionCall, token: string, field: string): Promise<NamedFile> {
  const received = await readGrant<Received>(host, "received", token);
  const grant = received?.grant ?? (await openInvitation(host, token));
  const refusal = (problem: string, nextAction: string): MorphError =>
    new MorphError("PRECONDITION_FAILED", `${field} is an upload link that ${problem}.`, {
      detail: { field },
      nextAction,
    });
  if (grant?.tenant !== key.tenant) {
    throw refusal("has ended, or was not made here", "Call POST /upload-link, and send the file to the new link.");
  }
  if (grant.sessionId !== key.sessionId) {
    const nextAction = "Send that sessionId, or call POST /upload-link with the one that you mean.";
    throw refusal(`serves only the session ${JSON.stringify(grant.sessionId)}`, nextAction);
  }
  if (!received) throw refusal("has taken no file yet", "PUT the file to the link, and send the same request again.");
  return { file: received.file, fileName: received.grant.fileName };
}
