import type { Message } from "@bufbuild/protobuf";
import { MorphError } from "../../errors/morph-error.js";
import type { ZipEntry } from "../../ooxml/zip/entry.js";
import { copiesOutsideArchive } from "../../ooxml/zip/leave-archive.js";
import { newInternalComments } from "../edit/steps/set-internal.js";
import { Transaction } from "../edit/transaction/transaction.js";
import { type UntrackedReason, untrackedReasonOf } from "../edit/transaction/untracked.js";
import { outlineOf } from "../index/outline/outline.js";
import type { CallContext, Facts, OpenDocument, Outcome, Saved } from "../model/call-context.js";
import type { Document } from "../model/document.js";
import { idCountersOf, skipUsedIds } from "../model/id-counters.js";
import { documentOf, readSnapshot, type Snapshot, snapshotOf } from "../model/snapshot.js";
import { noteCountedIds } from "../ops/history/reissue-ids.js";
import { fileFactsOf } from "./file-facts.js";
import type { EngineOperation } from "./operation.js";
import { operations } from "./operations.js";
import { type Replacement, replacements } from "./replacements.js";
import { summaryOf, touchedIdsOf } from "./summary.js";
import { transact } from "./transact.js";

/** Measured on real contracts: what a paragraph costs beside its text, in the index and in the views built on that. */
const BYTES_PER_BLOCK = 1450;
/** What is left of that, and of the text, after a trim. */
const TRIMMED_SHARE = 0.4;

/** A name and its request arrive apart, as from another thread, so here the caller vouches that they agree. */
const operationsByName = new Map(Object.entries(operations)) as ReadonlyMap<string, unknown> as ReadonlyMap<
  string,
  EngineOperation<Message, object>
>;

export function openDocument(saved: Saved): OpenDocument {
  return new WarmDocument(readSnapshot(saved));
}

/** An open document. Its index is built from the snapshot of the last commit, so a rollback that is too wide to revert drops the index. */
class WarmDocument implements OpenDocument {
  #snapshot: Snapshot;
  #cached: Document | undefined;
  #hasOutline = false;
  /** Set while it is trimmed. */
  #untrim: (() => void) | undefined;
  #indexBytes = 0;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#measure();
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get #document(): Document {
    this.#untrim?.();
    this.#untrim = undefined;
    this.#cached ??= documentOf(this.#snapshot);
    return this.#cached;
  }

  get retainedBytes(): number {
    const compressed = (entry: ZipEntry): number => (entry.segmentTable ? 0 : (entry.chunks[0]?.length ?? 0));
    const parts = this.#cached?.pkg.openParts.reduce((sum, part) => sum + part.retainedBytes, 0) ?? 0;
    const index = this.#untrim ? TRIMMED_SHARE * this.#indexBytes : this.#indexBytes;
    return this.#snapshot.entries.reduce((sum, entry) => sum + compressed(entry), Math.round(index) + parts);
  }

  facts(): Facts {
    return fileFactsOf(this.#document);
  }

  prepare(): boolean {
    if (this.#hasOutline) return (this.#cached ?? this.#document).pkg.openParts.some((part) => part.prepare());
    // Nearly every first call reports a clause, and the outline can be built while the host stores the upload.
    this.#hasOutline = true;
    try {
      outlineOf(this.#document);
    } catch (error) {
      // Damaged styles or numbering are reported to the call that needs them.
      if (!(error instanceof MorphError)) throw error;
    }
    return true;
  }

  trim(): void {
    const document = this.#cached;
    this.#hasOutline = true;
    if (!document || this.#untrim) return;
    const { entries, file } = this.#snapshot;
    if (!file) {
      const copies = copiesOutsideArchive(entries);
      document.pkg.swapEntries(copies);
      this.#snapshot = { ...this.#snapshot, entries: entries.map((entry) => copies.get(entry) ?? entry) };
    }
    this.#untrim = document.trim();
  }

  run(name: string, request: Message, call: CallContext): Outcome {
    const replacement = replacements.get(name);
    if (replacement) return this.#replace(replacement, call);
    const operation = operationsByName.get(name);
    if (!operation) throw new MorphError("CAPABILITY_UNAVAILABLE", `The engine has no operation named ${name}.`);
    try {
      if (operation.kind === "read") return { response: operation.run(this.#document, request, call) };
      return this.#transact(
        name,
        (tx) => operation.run(tx, request),
        call,
        operation.kind === "preview",
        untrackedReasonOf(name, request, call.isReviewer),
      );
    } finally {
      this.#cached?.releaseXml();
    }
  }

  #measure(): void {
    const { allBlocks } = this.#document;
    this.#indexBytes = allBlocks.reduce((sum, { text }) => sum + BYTES_PER_BLOCK + 2 * text.length, 0);
  }

  #replace(replacement: Replacement, call: CallContext): Outcome {
    const current = this.#document;
    try {
      skipUsedIds(current, call.idCounters);
      noteCountedIds(current);
      const { snapshot, document, response, internalComments, ...change } = replacement(
        { snapshot: this.#snapshot, document: current },
        call,
      );
      document.ledger.skipTo(current.ledger.counters);
      [this.#snapshot, this.#cached, this.#hasOutline] = [snapshot, document, false];
      this.#measure();
      return { response, internalComments, change: { ...change, summary: "", idCounters: idCountersOf(document) } };
    } finally {
      this.#cached?.releaseXml();
    }
  }

  #transact(
    name: string,
    run: (tx: Transaction) => object,
    call: CallContext,
    isPreview: boolean,
    untrackedReason: UntrackedReason | undefined,
  ): Outcome {
    const document = this.#document;
    skipUsedIds(document, call.idCounters);
    const tx = new Transaction(document, call, untrackedReason);
    const { nextId } = document.ledger;
    // An export also edits the package behind the index's back.
    if (untrackedReason !== "export") document.mark();
    let isKept = false;
    try {
      const response = transact(tx, isPreview, run);
      if (!tx.hasChanges || isPreview) return { response };
      const summary = summaryOf(tx, name, response);
      const change = { summary, touchedIds: touchedIdsOf(tx), idCounters: idCountersOf(document) };
      this.#snapshot = snapshotOf(document);
      isKept = true;
      return { response, change, internalComments: tx.get(newInternalComments) };
    } finally {
      if (!isKept && !document.revert() && (tx.hasChanges || document.pkg.isDirty || document.ledger.nextId !== nextId))
        this.#cached = undefined;
    }
  }
}
