import { asBuffer } from "../../ooxml/as-buffer.js";
import { requireArchive } from "../../ooxml/file-kind.js";
import type { ZipEntry } from "../../ooxml/zip/entry.js";
import { readZip } from "../../ooxml/zip/reader.js";
import { writeZip, zipSizeOf } from "../../ooxml/zip/writer.js";
import type { Saved } from "./call-context.js";
import { Document } from "./document.js";
import { groupImported } from "./grouping.js";
import { Ledger, type LedgerState } from "./ledger.js";

/** A committed state of a document. It shares its compressed bytes with the states before and after it. */
export interface Snapshot {
  readonly entries: readonly ZipEntry[];
  /** Absent from a first upload that an earlier release stored, while it is as it came. */
  readonly ledger?: LedgerState | undefined;
  /** The archive that the entries were read from, while none has changed. It is saved as it came. */
  readonly file?: Uint8Array | undefined;
}

/** The JSON of `Saved.state`. The session's format version covers it. */
interface State {
  readonly ledger: LedgerState;
  /** By entry name. */
  readonly segments: Record<string, readonly number[]>;
}

const NEW_FILE_STATE = JSON.stringify({
  ledger: {
    ...new Ledger().state,
    reissue: { usedIds: 0, returnedChanges: [], paragraphIds: [], commentIds: [], groupsByIdea: true },
  },
  segments: {},
} satisfies State);

/** A file that no session has held. */
export const newFile = (docx: Uint8Array): Saved => ({ docx, state: NEW_FILE_STATE });

export function readSnapshot({ docx, state }: Saved): Snapshot {
  const file = asBuffer(docx);
  requireArchive(file);
  const entries = readZip(file);
  if (!state) return { entries, file };
  const { ledger, segments } = JSON.parse(state) as State;
  const tables = new Map(Object.entries(segments));
  return { ledger, file, entries: entries.map((entry) => ({ ...entry, segmentTable: tables.get(entry.name) })) };
}

export const ledgerStateOf = (state: string): LedgerState => (JSON.parse(state) as State).ledger;

export function writeSnapshot(snapshot: Snapshot): Saved {
  const { entries, file } = snapshot;
  return { docx: file ? new Uint8Array(file) : writeZip(entries), state: stateOf(snapshot) };
}

export function stateOf({ entries, ledger }: Snapshot): string | undefined {
  const segments = Object.fromEntries(
    entries.flatMap(({ name, segmentTable }) => (segmentTable ? [[name, segmentTable]] : [])),
  );
  return ledger && JSON.stringify({ ledger, segments } satisfies State);
}

/** The length of the DOCX that `writeSnapshot` would give. */
export function fileSizeOf({ entries, file }: Snapshot): number {
  return file?.length ?? zipSizeOf(entries);
}

/** Whether the file is as it was uploaded, so that it may lack ids which its document has. */
export const isUnedited = ({ ledger }: Snapshot): boolean => !ledger || ledger.reissue !== undefined;

export function documentOf({ entries, ledger }: Snapshot, like?: Document): Document {
  const document = new Document(entries, ledger, like);
  if (!isUnedited({ entries, ledger })) return document;
  const returned = ledger?.reissue?.returnedChanges ?? [];
  const returnedIds = new Set(returned.flat());
  const byIdea = ledger?.reissue?.groupsByIdea ?? false;
  const others = groupImported(document, byIdea).map((group) => group.filter((id) => !returnedIds.has(id)));
  document.ledger.adopt([...returned, ...others]);
  return document;
}

/** The document as of its last flush. */
export function snapshotOf(document: Document): Snapshot {
  return { entries: document.pkg.entries(), ledger: document.ledger.state };
}

/** A snapshot with the document that was read from it. */
export interface Opened {
  readonly snapshot: Snapshot;
  readonly document: Document;
}

export const openSnapshot = (snapshot: Snapshot): Opened => ({ snapshot, document: documentOf(snapshot) });
