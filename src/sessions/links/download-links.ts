// A download link gives one file, as it was when it was made. It runs no operation, and so has no role to misuse.
import { create } from "@bufbuild/protobuf";
import { ExportRequestSchema } from "../../../gen/morph/v1/session_pb.js";
import { newFile } from "../../engine/model/snapshot.js";
import type { CopyToSend } from "../../engine/ops/export/copy-to-send.js";
import { MorphError } from "../../errors/morph-error.js";
import type { Meta } from "../../store/meta.js";
import { type Host, type SessionCall, sessionCall } from "../host.js";
import { mayHoldInternal } from "../may-hold-internal.js";
import { addGrant, type Grant, type Link, newExpiry, newToken, readGrant } from "./grants.js";

/** The session as it was before the file was made. */
export type Basis = Pick<Meta, "createdAt" | "internalComments">;

export interface Offer {
  readonly basis: Basis;
  readonly fileName: string;
  readonly contentType: string;
  /** Whether the file was asked for with its internal comments. */
  readonly includesInternal: boolean;
  /** Whether comments are quoted in its text, as in a report, where they cannot be found again. */
  readonly quotesComments: boolean;
}

export type Download = Grant & Offer & { readonly file: Uint8Array };

export async function basisOf(host: Host, call: SessionCall): Promise<Basis> {
  const { createdAt, internalComments } = (await host.read(call)).meta;
  return { createdAt, internalComments };
}

export async function offerFile(host: Host, call: SessionCall, offer: Offer, file: Uint8Array): Promise<Link> {
  const [token, expiresAt] = [newToken(call.key), newExpiry(host)];
  await addGrant(host, "download", token, { ...offer, ...call.key, role: call.caller.role, expiresAt }, file);
  return { token, expiresAt: new Date(expiresAt) };
}

/** Undefined if there is no such link, or it has ended. `holder` is the tenant of whoever asks, if they have one. */
export async function openDownload(
  host: Host,
  token: string,
  holder: string | undefined,
): Promise<Download | undefined> {
  const found = await readGrant<Grant & Offer>(host, "download", token);
  if (!found) return undefined;
  const download = { ...found.grant, file: found.file };
  const call = sessionCall({ tenant: download.tenant, role: download.role }, download.sessionId);
  const meta = (await host.store.read(call.key, []))?.meta;
  if (meta?.createdAt !== download.basis.createdAt) return undefined;
  if (download.includesInternal && holder !== download.tenant) {
    throw new MorphError("UNAUTHENTICATED", "This file may hold internal comments, so its link also needs a token.");
  }
  if (!download.includesInternal && (await hasTurnedInternal(host, call, meta, download))) {
    throw new MorphError("FORBIDDEN", "The link has ended, as its file may hold a comment that is now internal.", {
      nextAction: "Ask for the file again. The new one leaves that comment out.",
    });
  }
  return download;
}

async function hasTurnedInternal(host: Host, call: SessionCall, meta: Meta, download: Download): Promise<boolean> {
  const known = new Set(download.basis.internalComments);
  if (!meta.internalComments?.some((key) => !known.has(key))) return false;
  if (download.quotesComments) return true;
  if (!mayHoldInternal(download.file, undefined)) return false;
  const handle = await host.admission.asParser(call.caller, () => host.open(newFile(download.file), call.caller));
  try {
    const operation = { sessionId: meta.sessionId, operation: "export", request: create(ExportRequestSchema) };
    return ((await host.run(call, { handle, meta }, operation)).response as CopyToSend).lacksComments;
  } finally {
    handle.close();
  }
}
