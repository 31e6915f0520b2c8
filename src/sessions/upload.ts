import { crc32 } from "node:zlib";
import { limitExceeded } from "../errors/morph-error.js";
import type { Meta } from "../store/store.js";
import type { Upload, Uploaded } from "./calls.js";
import { clockRevision } from "./clock-revision.js";
import { describe, type Host, justStored, type Visit } from "./host.js";
import { contended } from "./refusals.js";
import type { Handle } from "./threads/thread-pool.js";

/** An upload's revision is at least this far above the one it replaces, to clear writes that land meanwhile. */
const REVISION_GAP = 1000;
const MAX_ATTEMPTS = 3;

/** Opens the file before it touches the store, so that a file which is refused leaves the session as it was. */
export async function upload(host: Host, visit: Visit, request: Upload): Promise<Uploaded> {
  const { admission, config } = host;
  const { signal } = visit.caller;
  if ((request.ttlSeconds ?? 0) > config.maxTtlSeconds) {
    const message = `ttlSeconds is above the limit of ${config.maxTtlSeconds} (MORPH_MAX_TTL_SECONDS).`;
    throw limitExceeded(message, "MORPH_MAX_TTL_SECONDS", config.maxTtlSeconds);
  }
  const handle = await admission.asParser(signal, () => host.open({ docx: request.docx }, signal));
  try {
    return await admission.inTurn(visit.name, signal, () =>
      admission.inSlot(signal, () => replace(host, visit, request, handle)),
    );
  } catch (error) {
    handle.close();
    throw error;
  }
}

async function replace(host: Host, visit: Visit, request: Upload, handle: Handle): Promise<Uploaded> {
  const { docx, user, fileName } = request;
  const uploadChecksum = crc32(docx);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const earlier = (await host.store.head(visit.key))?.meta;
    const now = new Date().toISOString();
    const revision = String(Math.max(clockRevision(), Number(earlier?.lastGoodRevision ?? 0) + REVISION_GAP));
    const meta: Meta = {
      format: 1,
      ...visit.key,
      user: { userid: user.userid, username: user.username, name: user.name, email: user.email },
      fileName,
      contentType: handle.facts.contentType,
      lastGoodRevision: revision,
      lastGoodAt: now,
      createdAt: now,
      ttlSeconds: request.ttlSeconds || host.config.ttlSeconds,
      size: docx.length,
      uploadRevision: revision,
      uploadChecksum,
      uploadedByReviewer: visit.caller.role === "reviewer",
      reviewerNames: earlier?.reviewerNames ?? [],
      internalComments: earlier?.internalComments,
    };
    // A retried upload replaces its own first attempt, which must not push the edited document out of `previous`.
    const isRepeat = earlier?.uploadChecksum === uploadChecksum && earlier.size === docx.length;
    visit.caller.signal?.throwIfAborted();
    if (await host.store.replace({ meta, docx }, isRepeat ? earlier.uploadRevision : undefined)) {
      host.documents.set(visit.name, { handle, meta });
      return { session: describe(justStored(meta)), facts: handle.facts };
    }
  }
  throw contended();
}
