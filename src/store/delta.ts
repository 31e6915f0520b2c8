// A delta turns one state of a document into another, and holds only the bytes that the first lacks. It is part of
// stored format 2: the length of a JSON header as four bytes, the header, and then the bytes that the header counts.
import type { Saved } from "../engine/model/call-context.js";
import { readSnapshot, type Snapshot, writeSnapshot } from "../engine/model/snapshot.js";
import { asBuffer } from "../ooxml/as-buffer.js";
import { dataRangesOf } from "../ooxml/zip/data-ranges.js";
import type { ZipEntry } from "../ooxml/zip/entry.js";
import { applyListDiff, applyTextDiff, diffLists, diffTexts, type ListDiff, type TextDiff } from "./diffs.js";

interface Header {
  readonly entries: ListDiff<NewEntry>;
  /** Each field of the ledger, as a change to its JSON. */
  readonly ledger?: Readonly<Record<string, TextDiff>> | undefined;
  /** Present where the result must be an archive as another program wrote it. */
  readonly frame?: Frame | undefined;
}

interface NewEntry extends Pick<ZipEntry, "flags" | "method" | "modified" | "crc" | "size"> {
  /** In Latin-1, which keeps any bytes. */
  readonly rawName: string;
  /** The index of the earlier entry whose chunks it reuses, or -1. */
  readonly base: number;
  readonly chunks: ListDiff<{ readonly length: number; readonly plainLength?: number | undefined }>;
}

/** An archive in file order: a positive length of its own bytes, or `~index` for the data of an entry. */
type Frame = readonly number[];

/** Compressed bytes. Those of a segment know how long they are once inflated. */
interface Chunk {
  readonly bytes: Uint8Array;
  readonly plainLength?: number | undefined;
}

/** A state while deltas are applied to it. The ledger's fields are JSON, so that none is parsed until the end. */
interface State {
  readonly entries: readonly ZipEntry[];
  readonly ledger: Readonly<Record<string, string>> | undefined;
}

export function deltaBetween(from: Snapshot, to: Snapshot): Uint8Array {
  const bytes: Uint8Array[] = [];
  const entries = diffLists(from.entries, to.entries, {
    keyOf: ({ name }) => name,
    isSame: isSameEntry,
    describe: (entry) => describeEntry(entry, from.entries, bytes),
  });
  const [was, now] = [ledgerFieldsOf(from), ledgerFieldsOf(to)];
  const ledger = now && mapFields(now, (json, key) => diffTexts(was?.[key] ?? "", json));
  const frame = to.file && describeFrame(to.file, to.entries, bytes);
  const header = Buffer.from(`    ${JSON.stringify({ entries, ledger, frame } satisfies Header)}`);
  header.writeUInt32LE(header.length - 4);
  // Not `Buffer.concat`, whose result may share a pool, all of which would be copied to another thread.
  const delta = new Uint8Array(bytes.reduce((sum, { length }) => sum + length, header.length));
  let at = 0;
  for (const part of [header, ...bytes]) {
    delta.set(part, at);
    at += part.length;
  }
  return delta;
}

/** The document after these deltas, in order. It compresses and inflates nothing. */
export function applyDeltas(saved: Saved, deltas: readonly Uint8Array[]): Saved {
  if (deltas.length === 0) return saved;
  const first = readSnapshot(saved);
  let state: State = { entries: first.entries, ledger: ledgerFieldsOf(first) };
  let file: Uint8Array | undefined;
  for (const delta of deltas) {
    const { header, take } = openDelta(delta);
    const before = state;
    state = {
      entries: applyListDiff(before.entries, header.entries, (entry) => buildEntry(entry, before.entries, take)),
      ledger: header.ledger && mapFields(header.ledger, (diff, key) => applyTextDiff(before.ledger?.[key] ?? "", diff)),
    };
    file = header.frame && delta === deltas.at(-1) ? buildFile(header.frame, state.entries, take) : undefined;
  }
  const ledger = state.ledger && (mapFields(state.ledger, (json) => JSON.parse(json)) as unknown as Snapshot["ledger"]);
  return writeSnapshot({ entries: state.entries, ledger, file });
}

function openDelta(delta: Uint8Array): { header: Header; take: (length: number) => Uint8Array } {
  const buffer = asBuffer(delta);
  let at = 4 + buffer.readUInt32LE();
  const take = (length: number): Uint8Array => {
    at += length;
    return buffer.subarray(at - length, at);
  };
  return { header: JSON.parse(buffer.toString("utf8", 4, at)), take };
}

function describeEntry(entry: ZipEntry, earlier: readonly ZipEntry[], bytes: Uint8Array[]): NewEntry {
  const { name, flags, method, modified, crc, size } = entry;
  // Another program may give the same picture another name.
  const twin = earlier.findIndex((other) => other.crc === crc && other.size === size);
  const base = twin >= 0 ? twin : earlier.findIndex((other) => other.name === name);
  const chunks = diffLists(chunksOf(earlier[base]), chunksOf(entry), {
    keyOf: (chunk) => chunk.bytes.length,
    isSame: isSameChunk,
    describe(chunk) {
      bytes.push(chunk.bytes);
      return { length: chunk.bytes.length, plainLength: chunk.plainLength };
    },
  });
  return { rawName: Buffer.from(entry.rawName).toString("latin1"), flags, method, modified, crc, size, base, chunks };
}

function buildEntry(described: NewEntry, earlier: readonly ZipEntry[], take: (length: number) => Uint8Array): ZipEntry {
  const { flags, method, modified, crc, size } = described;
  const rawName = Buffer.from(described.rawName, "latin1");
  const parts = applyListDiff(chunksOf(earlier[described.base]), described.chunks, ({ length, plainLength }) => ({
    bytes: take(length),
    plainLength,
  }));
  const table: number[] = [];
  for (const { bytes, plainLength } of parts) if (plainLength !== undefined) table.push(bytes.length, plainLength);
  const chunks = parts.map(({ bytes }) => bytes);
  const segmentTable = table.length > 0 ? table : undefined;
  return { name: rawName.toString(), rawName, flags, method, modified, crc, size, chunks, segmentTable };
}

/** An entry's segments and the bytes that end its stream, whether it was read whole or has been edited since. */
function chunksOf(entry: ZipEntry | undefined): Chunk[] {
  const { chunks = [], segmentTable = [] } = entry ?? {};
  if (chunks.length !== 1) return chunks.map((bytes, i) => ({ bytes, plainLength: segmentTable[2 * i + 1] }));
  const stream = chunks[0] as Uint8Array;
  const segments: Chunk[] = [];
  let at = 0;
  for (let i = 0; i < segmentTable.length; i += 2) {
    const bytes = stream.subarray(at, at + (segmentTable[i] as number));
    segments.push({ bytes, plainLength: segmentTable[i + 1] });
    at += bytes.length;
  }
  return [...segments, { bytes: stream.subarray(at) }];
}

const HEADER_FIELDS = ["crc", "size", "flags", "method", "modified"] as const;

function isSameEntry(a: ZipEntry, b: ZipEntry): boolean {
  if (a === b) return true;
  if (HEADER_FIELDS.some((field) => a[field] !== b[field]) || Buffer.compare(a.rawName, b.rawName) !== 0) return false;
  const [ours, theirs] = [chunksOf(a), chunksOf(b)];
  return ours.length === theirs.length && ours.every((chunk, i) => isSameChunk(chunk, theirs[i] as Chunk));
}

function isSameChunk(a: Chunk, b: Chunk): boolean {
  return a.plainLength === b.plainLength && (a.bytes === b.bytes || Buffer.compare(a.bytes, b.bytes) === 0);
}

function describeFrame(file: Uint8Array, entries: readonly ZipEntry[], bytes: Uint8Array[]): Frame {
  const frame: number[] = [];
  let at = 0;
  for (const { index, start, end } of dataRangesOf(file, entries)) {
    bytes.push(file.subarray(at, start));
    frame.push(start - at, ~index);
    at = end;
  }
  bytes.push(file.subarray(at));
  return [...frame, file.length - at];
}

function buildFile(frame: Frame, entries: readonly ZipEntry[], take: (length: number) => Uint8Array): Uint8Array {
  return Buffer.concat(frame.flatMap((step) => (step < 0 ? (entries[~step] as ZipEntry).chunks : take(step))));
}

/** A commit asks for those of two states twice, and the next commit for one of them again. */
const ledgerFields = new WeakMap<object, Record<string, string>>();

function ledgerFieldsOf({ ledger }: Snapshot): Record<string, string> | undefined {
  if (!ledger) return undefined;
  let fields = ledgerFields.get(ledger);
  if (!fields) {
    fields = {};
    for (const [key, value] of Object.entries(ledger)) if (value !== undefined) fields[key] = JSON.stringify(value);
    ledgerFields.set(ledger, fields);
  }
  return fields;
}

function mapFields<From, To>(
  fields: Readonly<Record<string, From>>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  const mapped: Record<string, To> = {};
  for (const key in fields) mapped[key] = map(fields[key] as From, key);
  return mapped;
}
