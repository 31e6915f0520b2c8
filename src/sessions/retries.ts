// Whether a write is a retry of one that is already committed.
import { setTimeout as sleep } from "node:timers/promises";
import { invalidField, MorphError } from "../errors/morph-error.js";
import { damaged } from "../store/failure.js";
import type { Meta } from "../store/meta.js";
import {
  type CommitRecord,
  commitName,
  decodeJson,
  decodeReceipt,
  receiptName,
  type StoredReceipt,
} from "../store/records.js";
import { DAMAGED, type Head } from "../store/store.js";
import type { Write } from "./calls.js";
import type { Host, SessionCall } from "./host.js";
import type { ReceiptClaim } from "./receipts.js";

/** A twin request without a key waits this long after a commit, in case the acknowledgement is on its way. */
const ACKNOWLEDGEMENT_MS = 500;
const ACKNOWLEDGEMENT_POLL_MS = 10;

/** After this long, the same request without a key is a new write, acknowledged or not. */
const KEYLESS_RETRY_MS = 10 * 60_000;

/** The session's head, with a receipt only if this write is a retry that must get the same answer. */
export async function headWithReceipt(
  host: Host,
  call: SessionCall,
  write: Write,
  claim: ReceiptClaim,
): Promise<{ head: Head; receipt?: StoredReceipt }> {
  const patienceEnds = Date.now() + ACKNOWLEDGEMENT_MS;
  for (;;) {
    const { values, ...head } = await host.read(call, [receiptName(claim.id)], { renew: true });
    if (values[0] === undefined) return { head };
    if (values[0] === DAMAGED) throw damagedReceipt();
    const receipt = decodeReceipt(values[0]);
    if (receipt.commitId === claim.commitId) return { head, receipt };
    const commit = decodeJson<CommitRecord>((await host.read(call, [commitName(receipt.sequence)])).values[0]);
    const reversal = reversalOf(head.meta, receipt, commit);
    // The same words from an agent and from a reviewer are two writes.
    const isAnothers = (commit?.by.role ?? call.caller.role) !== call.caller.role;
    if (isSpent(write, head.meta, receipt, isAnothers || reversal !== undefined)) {
      // A store that cannot be written may keep it. The commit, which needs it gone, then fails with the cause.
      await forget(host, call, receipt);
      return { head };
    }
    if (isAnothers || receipt.requestHash !== claim.requestHash) throw keyReused();
    if (reversal) throw takenBack(reversal, head.meta);
    if (write.idempotencyKey || Date.now() >= Math.min(patienceEnds, receipt.at + ACKNOWLEDGEMENT_MS))
      return { head, receipt };
    await sleep(ACKNOWLEDGEMENT_POLL_MS);
  }
}

/** While the receipt stays, the caller cannot make the same edit again, so this outlasts an outage of the store. */
export async function forgetWhenAble(host: Host, call: SessionCall, receipt: StoredReceipt): Promise<void> {
  for (let waitMs = 100; waitMs < KEYLESS_RETRY_MS; waitMs *= 2) {
    try {
      return await forget(host, call, receipt);
    } catch {
      await sleep(waitMs, undefined, { ref: false });
    }
  }
}

function forget({ store }: Host, { key }: SessionCall, { id, commitId }: StoredReceipt): Promise<void> {
  return store.discard(key, receiptName(id), commitId);
}

/** Whether the receipt no longer stands in the way of the same request. A new upload frees the keys of all edits. */
function isSpent(write: Write, meta: Meta, receipt: StoredReceipt, isVoid: boolean): boolean {
  if (!write.idempotencyKey) return isVoid || Date.now() > receipt.at + KEYLESS_RETRY_MS;
  return write.operation !== "upload" && receipt.sequence < meta.uploadSequence;
}

/** How the receipt's commit has since been taken out of the document, if it has. */
function reversalOf(meta: Meta, receipt: StoredReceipt, commit: CommitRecord | undefined): string | undefined {
  if (receipt.sequence < meta.replacementSequence)
    return "the document has since been replaced by a restore or an upload";
  return commit?.undoneBy && `it was undone in revision ${commit.undoneBy}`;
}

function keyReused(): MorphError {
  return invalidField(
    "requestId",
    "This idempotency key was already used for a different write.",
    "Send this request again with a new Idempotency-Key or requestId. Reuse a key only to retry.",
  );
}

function takenBack(reversal: string, meta: Meta): MorphError {
  const message = `This request was carried out once, but ${reversal}. It was not carried out again.`;
  return new MorphError("PRECONDITION_FAILED", message, {
    detail: { field: "requestId", currentRevision: meta.lastGoodRevision },
    nextAction: "Call GET /document/history. If the write is still wanted, send it with a new key.",
  });
}

function damagedReceipt(): MorphError {
  return damaged(
    "The receipt of an earlier, identical write",
    "Check GET /document/history. If the write is not there, send it with a new Idempotency-Key or requestId.",
  );
}
