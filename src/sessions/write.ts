import { setTimeout as sleep } from "node:timers/promises";
import type { Attachment } from "../engine/model/call-context.js";
import { randomId } from "../store/keys.js";
import { type CommitPlace, type FileFacts, type Meta, pickFileFacts } from "../store/meta.js";
import { encodeReceipt, receiptName, type StoredReceipt } from "../store/records.js";
import type { Head } from "../store/store.js";
import { withTtl } from "../store/ttl.js";
import { checkAuthor, committerOf, reviewerNamesAfter } from "./authors.js";
import type { Write, Written } from "./calls.js";
import { warmDocument } from "./documents.js";
import { CommitDraft } from "./history/commit-draft.js";
import { trimHistory } from "./history/trim.js";
import { type Host, justStored, type SessionCall, sessionInfoOf } from "./host.js";
import { checkOthersWork } from "./others-work.js";
import { claimFor, decodeResponse, encodeResponse, type ReceiptClaim } from "./receipts.js";
import { contended } from "./refusals.js";
import { isAsUploaded } from "./replacement.js";
import { forgetWhenAble, headWithReceipt } from "./retries.js";
import { newRevision } from "./revision.js";
import { DocumentLost } from "./threads/engine-thread.js";
import type { RunResult, StoredChange } from "./threads/messages.js";
import type { Warm } from "./warm-documents.js";
import { addWarnings } from "./warnings.js";

/** A lease lasts this long, plus a multiple of what the attempt that lost took. A killed holder delays others so long. */
const LEASE_MS = 1000;
const LEASE_POLL_MS = 3;

/** What a write runs on. An edit needs only the warm document; a restore, an undo and an upload bring more. */
export interface Setup {
  readonly warm: Warm;
  /** Set where damage has left the open document behind the meta: the commit that it equals, or null for none. */
  readonly intactParent?: CommitPlace | null | undefined;
  readonly attachments?: readonly Attachment[];
  /** Adds what is particular to this kind of write, before the commit is stored. It may give another response. */
  finish?(draft: CommitDraft, change: StoredChange, response: object): Promise<object | undefined>;
  /** Puts what the host knows into the engine's refusal. */
  explain?(error: unknown): unknown;
}

export type SetUp = (meta: Meta) => Promise<Setup>;

/** How an attempt ended. Only a commit proves that the document it ran on was current. */
type Attempt =
  | { readonly type: "committed"; readonly written: Written }
  | { readonly type: "unchanged"; readonly response: object }
  | { readonly type: "failed"; readonly error: unknown }
  | { readonly type: "overtaken" }
  | { readonly type: "lost" };

/**
 * One write, in its session's turn. An edit runs on the warm document without asking the store first, so the commit's
 * compare-and-set is its only round trip. If that is refused, or the engine has nothing to commit, the store says why.
 */
export class PendingWrite {
  readonly #host: Host;
  readonly #call: SessionCall;
  readonly #write: Write;
  readonly #setUp: SetUp | undefined;
  readonly #claim: ReceiptClaim;
  readonly #deadline: number;
  #holdsLease = false;

  constructor(host: Host, call: SessionCall, write: Write, setUp?: SetUp) {
    this.#host = host;
    this.#call = call;
    this.#write = write;
    this.#setUp = setUp;
    this.#claim = claimFor(write);
    this.#deadline = performance.now() + host.config.operationTimeoutMs;
  }

  async run(): Promise<Written> {
    try {
      return await this.#untilSettled();
    } finally {
      if (this.#holdsLease) this.#host.store.lease(this.#call.key, this.#claim.commitId, 0).catch(() => undefined);
    }
  }

  async #untilSettled(): Promise<Written> {
    const [host, call] = [this.#host, this.#call];
    const cached = this.#setUp ? undefined : host.documents.get(call.name);
    let startedAt = performance.now();
    let attempt: Attempt = cached ? await this.#attempt({ warm: cached }) : { type: "lost" };
    let isReloaded = false;
    while (attempt.type !== "committed") {
      const attemptMs = performance.now() - startedAt;
      const { head, receipt } = await headWithReceipt(host, call, this.#write, this.#claim);
      if (receipt) return this.#answer(head, decodeResponse(receipt.response), receipt);
      // A verdict holds if it was reached on a commit that was current at some moment of this call.
      if (isReloaded || head.meta.commitId === cached?.meta.commitId) {
        if (attempt.type === "failed") throw attempt.error;
        if (attempt.type === "unchanged") return this.#answer(head, attempt.response);
      }
      if (attempt.type === "overtaken") {
        await this.#takeLease(LEASE_MS + 4 * attemptMs);
        // Others may have committed until the lease was taken, so the head is read again.
        attempt = { type: "lost" };
        continue;
      }
      if (attempt.type === "lost" && isReloaded) this.#checkDeadline();
      startedAt = performance.now();
      const setup = this.#setUp ? await this.#setUp(head.meta) : { warm: await warmDocument(host, call, head.meta) };
      attempt = await this.#attempt(setup);
      isReloaded = true;
    }
    return attempt.written;
  }

  async #attempt(setup: Setup): Promise<Attempt> {
    const { warm, attachments = this.#write.attachments } = setup;
    const revision = newRevision(warm.meta.lastGoodRevision);
    let result: RunResult | undefined;
    let attempt: Attempt | undefined;
    try {
      checkOthersWork(warm.meta, this.#call.caller, this.#write.operation);
      for (const { user } of [this.#write, this.#write.sender ?? []].flat())
        checkAuthor(warm.meta, this.#call.caller, user);
      result = await this.#host.run(this.#call, warm, { ...this.#write, attachments }, revision);
      if (!result.change) return { type: "unchanged", response: result.response };
      attempt = await this.#commit(setup, revision, result, result.change);
      return attempt;
    } catch (error) {
      if (error instanceof DocumentLost) {
        warm.handle.close();
        return { type: "lost" };
      }
      if (result) throw error;
      return { type: "failed", error: setup.explain?.(error) ?? error };
    } finally {
      // The open document holds an edit that the store does not, or may not. Or it is not the current one at all.
      if (attempt?.type !== "committed" && (result?.change || setup.intactParent !== undefined)) warm.handle.close();
    }
  }

  async #commit(setup: Setup, revision: string, result: RunResult, change: StoredChange): Promise<Attempt> {
    const [host, call] = [this.#host, this.#call];
    const { handle, meta: before } = setup.warm;
    const draft = this.#draft(setup, revision, result, change);
    const finished = (await setup.finish?.(draft, change, result.response)) ?? result.response;
    if (!isSameFacts(before, draft.meta)) draft.note({ factsBefore: pickFileFacts(before) });
    const needsCheckpoint = setup.intactParent !== undefined || draft.meta.uploadSequence === draft.meta.sequence;
    // The first edit rewrites the whole body, and the way back would be a second copy of the upload's.
    if (!needsCheckpoint && isAsUploaded(before)) draft.note({ leadsToUpload: true });
    else if (draft.record.parent) draft.addBackward(change.backward);
    if (needsCheckpoint || !draft.addForward(change.forward)) draft.addCheckpoint(await handle.save());
    await trimHistory(host, call, draft);

    const response = withWarnings(finished, draft.warnings);
    const { sequence, at } = draft.record;
    const receipt = { ...this.#claim, sequence, at, response: encodeResponse(response) };
    const meta = withTtl(draft.meta, host.config);
    const put = draft.records().set(receiptName(receipt.id), encodeReceipt(receipt));
    call.caller.signal?.throwIfAborted();
    const isStored = await host.store.update({
      meta,
      expectedStamp: before.stamp,
      put,
      remove: [...draft.remove].filter((name) => !put.has(name)),
      unless: receiptName(receipt.id),
      leaseHolder: receipt.commitId,
    });
    if (!isStored) return { type: "overtaken" };
    this.#holdsLease = false;
    host.documents.set(call.name, { handle, meta });
    return { type: "committed", written: this.#answer(justStored(meta), response, receipt) };
  }

  #draft({ warm, intactParent }: Setup, revision: string, result: RunResult, change: StoredChange): CommitDraft {
    const { meta: before } = warm;
    const { caller } = this.#call;
    const { user, operation, sender = { user } } = this.#write;
    const place = { sequence: before.sequence + 1, commitId: this.#claim.commitId };
    const now = new Date();
    const meta: Meta = {
      ...before,
      ...place,
      stamp: randomId(),
      lastGoodRevision: revision,
      lastGoodAt: now.toISOString(),
      size: change.size,
      hasUnexportedWork: true,
      reviewerNames: reviewerNamesAfter(before, caller, user),
      internalComments: result.internalComments ?? before.internalComments,
      idCounters: change.idCounters,
    };
    const latest = { sequence: before.sequence, commitId: before.commitId };
    return new CommitDraft(meta, {
      ...place,
      parent: intactParent === undefined ? latest : (intactParent ?? undefined),
      revision,
      at: now.getTime(),
      by: committerOf(before, caller, sender.user),
      operation,
      summary: change.summary,
      touchedIds: change.touchedIds,
      backwardBytes: 0,
      receiptId: this.#claim.id,
    });
  }

  #answer(head: Head, response: object, receipt?: StoredReceipt): Written {
    const acknowledge = (): void => {
      if (receipt && !this.#write.idempotencyKey) void forgetWhenAble(this.#host, this.#call, receipt);
    };
    // The receipt is this very attempt's also if the Redis client sent the commit twice.
    const replayed = receipt !== undefined && receipt.commitId !== this.#claim.commitId;
    return { response, session: sessionInfoOf(head), replayed, acknowledge };
  }

  async #takeLease(milliseconds: number): Promise<void> {
    for (;;) {
      this.#checkDeadline();
      this.#holdsLease = await this.#host.store.lease(this.#call.key, this.#claim.commitId, milliseconds);
      if (this.#holdsLease) return;
      await sleep(LEASE_POLL_MS);
    }
  }

  #checkDeadline(): void {
    this.#call.caller.signal?.throwIfAborted();
    if (performance.now() > this.#deadline) throw contended();
  }
}

function isSameFacts(a: FileFacts, b: FileFacts): boolean {
  return a.fileName === b.fileName && a.contentType === b.contentType && a.internalComments === b.internalComments;
}

/** Some answers have a place for warnings only in the receipt that they hold. */
function withWarnings(response: { readonly receipt?: object }, more: readonly string[]): object {
  const { receipt } = response;
  return addWarnings(receipt ? { ...response, receipt: addWarnings(receipt, more) } : response, more);
}
