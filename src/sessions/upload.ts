import { hash, randomUUID } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Message } from "@bufbuild/protobuf";
import type { Facts, Saved } from "../engine/model/call-context.js";
import { newFile } from "../engine/model/snapshot.js";
import { limitExceeded } from "../errors/morph-error.js";
import { applyDeltas } from "../store/delta.js";
import { ifDamaged } from "../store/failure.js";
import { digest, randomId } from "../store/keys.js";
import type { Meta } from "../store/meta.js";
import { encodeReceipt, NO_HISTORY, ORIGINAL, PREVIOUS, receiptName } from "../store/records.js";
import { DEFAULT_TTL_SECONDS, withTtl } from "../store/ttl.js";
import { versionRecords } from "../store/version-records.js";
import { untilDone } from "./attempts.js";
import { committerOf, reviewerNamesAfter } from "./authors.js";
import type { Caller, Upload, Uploaded, Write } from "./calls.js";
import { fileAt } from "./documents.js";
import { CommitDraft } from "./history/commit-draft.js";
import { keepUploadInHistory } from "./history/keep-upload.js";
import { type Host, justStored, type SessionCall, sessionInfoOf } from "./host.js";
import { claimFor, encodeResponse } from "./receipts.js";
import { isExpiry } from "./refusals.js";
import { holdsUnexportedWork, isAsUploaded, noteReplacement, setUpReplacement } from "./replacement.js";
import { newRevision } from "./revision.js";
import type { Handle } from "./threads/thread-pool.js";
import { loadVersion, readVersions, recordsOfVersion, recordsOnlyOf } from "./versions.js";
import { PendingWrite, type SetUp } from "./write.js";

/** What an upload's receipt holds. */
interface UploadAnswer extends Facts {
  readonly revision: string;
}

/** The caller's id or a random one. A retry that names no session must find the one that its first attempt made. */
export function sessionIdFor({ tenant }: Caller, request: Upload): string {
  if (request.sessionId || !request.idempotencyKey) return request.sessionId || randomUUID();
  return digest(tenant, request.idempotencyKey, claimFor(writeOf(request, "")).requestHash);
}

/** Nothing is stored until the file has been opened, so a file that is refused leaves the session as it was. */
export async function upload(host: Host, call: SessionCall, request: Upload): Promise<Uploaded> {
  const { maxTtlSeconds } = host.config;
  if ((request.ttlSeconds ?? 0) > maxTtlSeconds) {
    const message = `ttlSeconds is above the limit of ${maxTtlSeconds} (MORPH_MAX_TTL_SECONDS).`;
    throw limitExceeded(message, "MORPH_MAX_TTL_SECONDS", maxTtlSeconds);
  }
  return untilDone(async () =>
    (await host.store.read(call.key, [])) ? uploadAgain(host, call, request) : startSession(host, call, request),
  );
}

/** An upload without a key is never taken for a retry. */
function writeOf({ docx, user, fileName, ttlSeconds, idempotencyKey }: Upload, sessionId: string): Write {
  const request = { file: idempotencyKey && hash("sha256", docx), fileName, ttlSeconds } as unknown as Message;
  return { sessionId, operation: "upload", request, user, idempotencyKey: idempotencyKey || randomId() };
}

/** Undefined if another upload started the session first. */
async function startSession(host: Host, call: SessionCall, request: Upload): Promise<Uploaded | undefined> {
  const { admission } = host;
  const handle = await admission.asParser(call.caller, () => host.open(newFile(request.docx), call.caller));
  let uploaded: Uploaded | undefined;
  try {
    uploaded = await admission.asWriter(call.name, call.caller, () => storeFirstCommit(host, call, request, handle));
    return uploaded;
  } finally {
    if (!uploaded) handle.close();
  }
}

async function storeFirstCommit(
  host: Host,
  call: SessionCall,
  request: Upload,
  handle: Handle,
): Promise<Uploaded | undefined> {
  const { docx, user, fileName, idempotencyKey } = request;
  const { facts } = handle;
  const claim = claimFor(writeOf(request, call.key.sessionId));
  const place = { sequence: 0, commitId: claim.commitId };
  const [now, revision] = [new Date(), newRevision()];
  const first: Meta = {
    format: 2,
    ...call.key,
    ...place,
    stamp: randomId(),
    user,
    fileName,
    contentType: facts.contentType,
    internalComments: facts.internalComments,
    lastGoodRevision: revision,
    lastGoodAt: now.toISOString(),
    createdAt: now.toISOString(),
    size: docx.length,
    ttlSeconds: DEFAULT_TTL_SECONDS,
    hasUnexportedWork: false,
    checkpoint: place,
    ...NO_HISTORY,
    reviewerNames: [],
    versionNames: [],
  };
  const by = committerOf(first, call.caller, user);
  const at = now.getTime();
  const draft = new CommitDraft(first, {
    ...place,
    revision,
    at,
    by,
    operation: "upload",
    summary: "",
    backwardBytes: 0,
  });
  noteUpload(draft, call, request, newFile(docx));
  draft.addCheckpoint(newFile(docx));
  if (idempotencyKey) {
    const response = encodeResponse({ ...facts, revision } satisfies UploadAnswer);
    draft.put.set(receiptName(claim.id), encodeReceipt({ ...claim, sequence: 0, at, response }));
    draft.note({ receiptId: claim.id });
  }
  const meta = withTtl(draft.meta, host.config);
  call.caller.signal?.throwIfAborted();
  if (!(await host.store.update({ meta, expectedStamp: undefined, put: draft.records() }))) return undefined;
  host.documents.set(call.name, { handle, meta });
  return { session: sessionInfoOf(justStored(meta)), facts };
}

/** Undefined if the session has ended meanwhile. */
async function uploadAgain(host: Host, call: SessionCall, request: Upload): Promise<Uploaded | undefined> {
  const write = new PendingWrite(host, call, writeOf(request, call.key.sessionId), uploadOver(host, call, request));
  try {
    const { response, session } = await host.admission.asWriter(call.name, call.caller, () => write.run());
    const { revision, ...facts } = response as UploadAnswer;
    return { session: { ...session, revision }, facts };
  } catch (error) {
    if (isExpiry(error)) return undefined;
    throw error;
  }
}

function uploadOver(host: Host, call: SessionCall, request: Upload): SetUp {
  const { docx, fileName } = request;
  return async (meta) => {
    // The same file again keeps the ids that it had, as they name the same things.
    const mayBeSame = meta.uploadChecksum === crc32(docx);
    const original = mayBeSame ? await loadVersion(host, call, ORIGINAL).catch(ifDamaged(() => undefined)) : undefined;
    const isSame = original !== undefined && Buffer.compare(original.docx, docx) === 0;
    const file = isSame ? { name: "known", docx, state: original.state } : { name: "new", docx };
    const setup = await setUpReplacement(host, call, meta, file);
    const before = setup.warm.meta;
    // A retried upload replaces its own first attempt, which must not push the edited document out of `previous`.
    const keepsPrevious = (isSame && isAsUploaded(before)) || setup.intactParent !== undefined;
    return {
      ...setup,
      async finish(draft, change) {
        const facts = change.facts as Facts;
        noteReplacement(draft, setup, { fileName, contentType: facts.contentType });
        await keepUploadInHistory(host, call, before, draft).catch(ifDamaged(() => undefined));
        const uploaded = { docx, state: change.state };
        // The open document gives what it was, so that is kept even if its stored copy is damaged.
        if (!keepsPrevious) await keepAsPrevious(host, call, before, applyDeltas(uploaded, [change.backward]), draft);
        noteUpload(draft, call, request, uploaded);
        // It adds no work, and must not shorten the life of what the session holds.
        draft.change({ hasUnexportedWork: before.hasUnexportedWork });
        return { ...facts, revision: draft.record.revision } satisfies UploadAnswer;
      },
    };
  };
}

/** Makes the file the version `original`, and its uploader the session's user. */
function noteUpload(draft: CommitDraft, { caller }: SessionCall, request: Upload, { docx, state }: Saved): void {
  const { userid, username, name, email } = request.user;
  const { fileName, contentType, lastGoodRevision: revision, lastGoodAt: savedAt } = draft.meta;
  const original = { name: ORIGINAL, revision, savedAt, fileName, contentType, state };
  for (const record of versionRecords(original, docx)) draft.put.set(...record);
  draft.note({ summary: `Uploaded ${fileName}` });
  draft.change({
    user: { userid, username, name, email },
    fixedTtlSeconds: request.ttlSeconds || draft.meta.fixedTtlSeconds,
    uploadSequence: draft.meta.sequence,
    uploadChecksum: crc32(docx),
    uploadedByReviewer: caller.role ? caller.role === "reviewer" : Boolean(request.byReviewer),
    reviewerNames: reviewerNamesAfter(draft.meta, caller, request.user),
    versionNames: [...new Set(draft.meta.versionNames).add(ORIGINAL)],
  });
}

async function keepAsPrevious(
  host: Host,
  call: SessionCall,
  before: Meta,
  saved: Saved,
  draft: CommitDraft,
): Promise<void> {
  const versions = await readVersions(host, call, before);
  const replaced = fileAt(before, saved);
  for (const name of recordsOnlyOf(PREVIOUS, versions)) draft.remove.add(name);
  for (const record of recordsOfVersion(PREVIOUS, replaced, holdsUnexportedWork(before))) draft.put.set(...record);
  draft.change({ versionNames: [...new Set(before.versionNames).add(PREVIOUS)] });

  const pushedOut = versions.get(PREVIOUS);
  // It is the parent of the upload before this one. The first commit of a migrated session has none.
  if (!pushedOut?.isUnexported || before.uploadSequence > before.oldestKept) return;
  draft.warnings.push(
    `This upload replaced the version "${PREVIOUS}" (revision ${pushedOut.revision}). That document had work that was never exported, and the history does not hold it.`,
  );
}
