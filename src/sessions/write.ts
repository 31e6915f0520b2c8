import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome, Saved } from "../engine/model/call-context.js";
import { MorphError } from "../errors/morph-error.js";
import type { Head, Meta, Receipt, Stored } from "../store/store.js";
import { checkAuthor, reviewerNamesAfter } from "./authors.js";
import type { Write, Written } from "./calls.js";
import { describe, type Host, justStored, nextRevision, type Visit } from "./host.js";
import { claimFor, decodeResponse, encodeResponse, type ReceiptClaim } from "./receipts.js";
import { contended } from "./refusals.js";
import { DocumentLost } from "./threads/engine-thread.js";
import type { Warm } from "./warm-documents.js";

/** A lease lasts this long, plus a multiple of what the attempt that lost took. A killed holder delays others so long. */
const LEASE_MS = 1000;
const LEASE_POLL_MS = 3;

/** A twin request without a key waits this long after a commit, in case the acknowledgement is on its way. */
const ACKNOWLEDGEMENT_MS = 500;
const ACKNOWLEDGEMENT_POLL_MS = 10;

/** After this long, the same request without a key is a new write, acknowledged or not. */
const KEYLESS_RETRY_MS = 10 * 60_000;

/** How an attempt ended. Only a commit proves that the document it ran on was current. */
type Attempt =
  | { readonly type: "committed"; readonly written: Written }
  | { readonly type: "unchanged"; readonly response: object }
  | { readonly type: "failed"; readonly error: unknown }
  | { readonly type: "overtaken" }
  | { readonly type: "lost" };

/**
 * One write, in its session's turn. It runs on the warm document without asking the store first, so the commit's
 * compare-and-set is its only round trip. If that is refused, or the engine has nothing to commit, the store says why.
 */
export class PendingWrite {
  readonly #host: Host;
  readonly #visit: Visit;
  readonly #write: Write;
  readonly #claim: ReceiptClaim;
  readonly #deadline: number;
  #holdsLease = false;

  constructor(host: Host, visit: Visit, write: Write) {
    this.#host = host;
    this.#visit = visit;
    this.#write = write;
    this.#claim = claimFor(write);
    this.#deadline = performance.now() + host.config.operationTimeoutMs;
  }

  async run(): Promise<Written> {
    try {
      return await this.#untilSettled();
    } finally {
      if (this.#holdsLease) this.#host.store.lease(this.#visit.key, this.#claim.commitId, 0).catch(() => undefined);
    }
  }

  async #untilSettled(): Promise<Written> {
    const cached = this.#write.version === undefined ? this.#host.documents.get(this.#visit.name) : undefined;
    let startedAt = performance.now();
    let attempt: Attempt = cached ? await this.#attempt(cached) : { type: "lost" };
    let isReloaded = false;
    while (attempt.type !== "committed") {
      const attemptMs = performance.now() - startedAt;
      const head = await this.#headWithReceipt();
      if (head.receipt) return this.#replay(head, head.receipt);
      // A verdict holds if it was reached on a revision that was current at some moment of this call.
      if (isReloaded || head.meta.lastGoodRevision === cached?.meta.lastGoodRevision) {
        if (attempt.type === "failed") throw attempt.error;
        if (attempt.type === "unchanged") return this.#answer(head, attempt.response, false);
      }
      if (attempt.type === "overtaken") await this.#takeLease(LEASE_MS + 4 * attemptMs);
      else if (attempt.type === "lost" && isReloaded) this.#checkDeadline();
      startedAt = performance.now();
      attempt = await this.#reloadAndAttempt(head);
      isReloaded = true;
    }
    return attempt.written;
  }

  async #reloadAndAttempt(head: Head): Promise<Attempt> {
    const { version } = this.#write;
    if (version === undefined) return this.#attempt(await this.#host.warm(this.#visit, head));
    const restored = await this.#host.load(this.#visit, version);
    const handle = await this.#host.open({ ...restored, state: restored.meta.state }, this.#visit.caller.signal);
    return this.#attempt({ handle, meta: head.meta }, restored).finally(() => handle.close());
  }

  /** With `restored`, the handle holds that version, which is committed even if the operation leaves it alone. */
  async #attempt(warm: Warm, restored?: Stored): Promise<Attempt> {
    let outcome: Outcome;
    try {
      checkAuthor(warm.meta, this.#visit.caller, this.#write.user);
      outcome = await this.#host.run(this.#visit, warm.handle, warm.meta, this.#write);
    } catch (error) {
      if (!(error instanceof DocumentLost)) return { type: "failed", error };
      warm.handle.close();
      return { type: "lost" };
    }
    const saved = outcome.saved ?? (restored && { docx: restored.docx, state: restored.meta.state });
    if (!saved) return { type: "unchanged", response: outcome.response };

    let attempt: Attempt | undefined;
    try {
      attempt = await this.#commit(warm, saved, outcome, restored?.meta);
      return attempt;
    } finally {
      // The open document holds an edit that the store does not, or may not.
      if (attempt?.type !== "committed") warm.handle.close();
    }
  }

  async #commit({ handle, meta: before }: Warm, saved: Saved, outcome: Outcome, file = before): Promise<Attempt> {
    const { response, internalComments = before.internalComments } = outcome;
    const { caller, name } = this.#visit;
    caller.signal?.throwIfAborted();
    const now = new Date();
    const meta: Meta = {
      ...before,
      fileName: file.fileName,
      contentType: file.contentType,
      lastGoodRevision: nextRevision(before),
      lastGoodAt: now.toISOString(),
      size: saved.docx.length,
      reviewerNames: reviewerNamesAfter(before, caller, this.#write.user),
      internalComments,
      state: saved.state,
    };
    const receipt = { ...this.#claim, at: now.getTime(), response: encodeResponse(response) };
    const commit = { meta, docx: saved.docx, receipt, expectedRevision: before.lastGoodRevision };
    if (!(await this.#host.store.commit(commit))) return { type: "overtaken" };
    this.#holdsLease = false;
    this.#host.documents.set(name, { handle, meta });
    return { type: "committed", written: this.#answer(justStored(meta), response, false, receipt) };
  }

  /** The head, with a receipt only if this write is a retry of the one that left it. */
  async #headWithReceipt(): Promise<Head> {
    const patienceEnds = Date.now() + ACKNOWLEDGEMENT_MS;
    for (;;) {
      const head = await this.#host.head(this.#visit, { renew: true, receiptId: this.#claim.id });
      const { receipt } = head;
      if (!receipt || this.#write.idempotencyKey || receipt.commitId === this.#claim.commitId) return head;
      if (Date.now() > receipt.at + KEYLESS_RETRY_MS) await this.#host.store.forgetReceipt(this.#visit.key, receipt);
      else if (Date.now() >= Math.min(patienceEnds, receipt.at + ACKNOWLEDGEMENT_MS)) return head;
      else await sleep(ACKNOWLEDGEMENT_POLL_MS);
    }
  }

  #replay(head: Head, receipt: Receipt): Written {
    if (receipt.requestHash !== this.#claim.requestHash) {
      throw new MorphError("VALIDATION", "This idempotency key was already used for a different write.", {
        detail: { field: "requestId" },
        nextAction: "Send this request again with a new Idempotency-Key or requestId. Reuse a key only to retry.",
      });
    }
    // The receipt is this very attempt's if the Redis client sent the commit twice.
    return this.#answer(head, decodeResponse(receipt.response), receipt.commitId !== this.#claim.commitId, receipt);
  }

  #answer(head: Head, response: object, replayed: boolean, receipt?: Receipt): Written {
    const acknowledge = (): void => {
      if (receipt && !this.#write.idempotencyKey) void forgetWithRetries(this.#host, this.#visit, receipt);
    };
    return { response, session: describe(head), replayed, acknowledge };
  }

  async #takeLease(milliseconds: number): Promise<void> {
    for (;;) {
      this.#checkDeadline();
      this.#holdsLease = await this.#host.store.lease(this.#visit.key, this.#claim.commitId, milliseconds);
      if (this.#holdsLease) return;
      await sleep(LEASE_POLL_MS);
    }
  }

  #checkDeadline(): void {
    this.#visit.caller.signal?.throwIfAborted();
    if (performance.now() > this.#deadline) throw contended();
  }
}

/** While the receipt stays, the caller cannot make the same edit again, so this outlasts an outage of the store. */
async function forgetWithRetries({ store }: Host, { key }: Visit, receipt: Receipt): Promise<void> {
  for (let waitMs = 100; waitMs < KEYLESS_RETRY_MS; waitMs *= 2) {
    try {
      return await store.forgetReceipt(key, receipt);
    } catch {
      await sleep(waitMs, undefined, { ref: false });
    }
  }
}
