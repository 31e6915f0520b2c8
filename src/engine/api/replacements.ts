// The writes that start from another file than the document's own. The host attaches that file.
import { ChangeMode } from "../../../gen/morph/v1/receipt_pb.js";
import { MorphError } from "../../errors/morph-error.js";
import type { Attachment, CallContext, Facts } from "../model/call-context.js";
import type { Document } from "../model/document.js";
import { factsOf } from "../model/facts.js";
import { idCountersOf, skipUsedIds } from "../model/id-counters.js";
import { documentOf, readSnapshot, type Snapshot, writeSnapshot } from "../model/snapshot.js";
import type { Receipt } from "./receipt.js";

export interface Replaced {
  readonly snapshot: Snapshot;
  readonly document: Document;
  readonly facts: Facts;
  readonly response: object;
}

type Replacement = (snapshot: Snapshot, document: Document, call: CallContext) => Replaced;

export const replacements: ReadonlyMap<string, Replacement> = new Map<string, Replacement>([
  ["upload", (_, document, call) => replaceWith(call.attachments?.[0] as Attachment, document, call, {})],
  [
    "restoreVersion",
    (_, document, call) =>
      replaceWith(call.attachments?.[0] as Attachment, document, call, receiptFor("versions.restore", call)),
  ],
  [
    "undo",
    (snapshot, document, call) => {
      const [before, after] = call.attachments as [Attachment, Attachment];
      if (Buffer.compare(writeSnapshot(snapshot).docx, after.docx) !== 0)
        throw new MorphError("UNDO_CONFLICT", "The document has changed since.");
      return replaceWith(before, document, call, receiptFor("undo", call));
    },
  ],
]);

function replaceWith(file: Attachment, current: Document, call: CallContext, response: object): Replaced {
  const snapshot = readSnapshot(file);
  const document = documentOf(snapshot);
  for (const counters of [idCountersOf(current), call.idCounters]) if (counters) skipUsedIds(document, counters);
  return { snapshot, document, facts: factsOf(document), response };
}

function receiptFor(operation: string, { revision, nextRevision }: CallContext): Receipt {
  const revisions = { beforeRevision: revision, afterRevision: nextRevision };
  return { success: true, operation, ...revisions, changeMode: ChangeMode.DIRECT, trackedUnsupported: true };
}
