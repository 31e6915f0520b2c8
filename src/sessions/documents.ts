// Getting at a session's document: as a stored file, or open on an engine thread.
import type { Saved } from "../engine/model/call-context.js";
import { invalidField } from "../errors/morph-error.js";
import { type Meta, pickFileFacts } from "../store/meta.js";
import type { FileChoice } from "./calls.js";
import { checkpointAt } from "./history/commit-draft.js";
import { loadCurrent, loadRevision, type StoredFile } from "./history/rebuild.js";
import type { Host, SessionCall } from "./host.js";
import { loadVersion } from "./versions.js";
import type { Warm } from "./warm-documents.js";

/** Whether the choice is the session's current document. */
export function isCurrent({ version, revision }: FileChoice, meta: Meta): boolean {
  return version === undefined && (revision ?? meta.lastGoodRevision) === meta.lastGoodRevision;
}

export async function loadFile(host: Host, call: SessionCall, known: Meta, choice: FileChoice): Promise<StoredFile> {
  const { version, revision } = choice;
  if (version !== undefined && revision !== undefined) {
    throw invalidField("revision", "The request names both a version and a revision.", "Send one of them.");
  }
  if (version !== undefined) return loadVersion(host, call, version);
  if (revision !== undefined) return loadRevision(host, call, known, revision);
  const { meta, saved } = await loadCurrent(host, call, known);
  return fileAt(meta, saved);
}

/** The document of a meta's commit, with what the meta says of it. */
export function fileAt(meta: Meta, saved: Saved): StoredFile {
  return { ...saved, ...pickFileFacts(meta), revision: meta.lastGoodRevision };
}

/** The session's meta as a call on another of its files sees it. What is internal now is internal there too. */
export function metaFor(meta: Meta, { fileName, contentType, revision }: StoredFile): Meta {
  return { ...meta, fileName, contentType, lastGoodRevision: revision };
}

/** The session's open document, at `known` or later. Call it in the session's turn. */
export async function warmDocument(host: Host, call: SessionCall, known: Meta): Promise<Warm> {
  host.documents.refresh(call.name, known);
  const cached = host.documents.get(call.name);
  if (cached?.meta.commitId === known.commitId) return cached;
  host.documents.drop(call.name);
  const { meta, saved } = await loadCurrent(host, call, known);
  const warm = { handle: await host.open(saved, call.caller), meta };
  host.documents.set(call.name, warm);
  return warm;
}

/** Closes a warm document, and first makes it the checkpoint if it is still current. Call it in the session's turn. */
export async function checkpointAndClose(host: Host, call: SessionCall, warm: Warm): Promise<void> {
  try {
    await host.amend(call, async (meta) => {
      if (meta.commitId !== warm.meta.commitId || meta.checkpoint.commitId === meta.commitId) return undefined;
      return { ...checkpointAt(meta, await warm.handle.save()), keepsExpiry: true };
    });
  } finally {
    host.documents.drop(call.name);
  }
}
