import { invalidField, limitExceeded, type MorphError } from "../errors/morph-error.js";
import { joined } from "../ooxml/as-buffer.js";
import { damaged } from "../store/failure.js";
import { type Meta, pickFileFacts } from "../store/meta.js";
import {
  decodeJson,
  isIntact,
  isReservedVersion,
  ORIGINAL,
  pieceName,
  type VersionRecord,
  versionRecordName,
} from "../store/records.js";
import { UPLOAD } from "../store/store.js";
import { versionRecords } from "../store/version-records.js";
import { untilDone } from "./attempts.js";
import type { VersionList } from "./calls.js";
import { USE_ANOTHER_REVISION } from "./history/commits.js";
import type { StoredFile } from "./history/rebuild.js";
import type { Host, SessionCall } from "./host.js";
import { checkOthersWork } from "./others-work.js";
import { noSuchVersion, reservedVersion } from "./refusals.js";

/** Keeps a file of the session under a name. A version is never replaced or pushed out. */
export async function saveVersion(host: Host, call: SessionCall, name: string, file: StoredFile): Promise<void> {
  if (isReservedVersion(name)) throw reservedVersion(name);
  const put = recordsOfVersion(name, file);
  await host.amend(call, async (meta) => {
    requireRoomFor(name, meta, host.config.maxVersions);
    const hasReviewersVersion = call.caller.role === "reviewer" || meta.hasReviewersVersion;
    return { meta: { ...meta, hasReviewersVersion, versionNames: [...meta.versionNames, name] }, put };
  });
}

export function recordsOfVersion(name: string, file: StoredFile, isUnexported?: boolean): Map<string, Uint8Array> {
  const { docx, state, revision } = file;
  const savedAt = new Date().toISOString();
  return versionRecords({ name, revision, savedAt, ...pickFileFacts(file), state, isUnexported }, docx);
}

function requireRoomFor(name: string, { versionNames }: Meta, max: number): void {
  if (versionNames.includes(name)) {
    throw invalidField(
      "version",
      `The session already has a version named ${JSON.stringify(name)}.`,
      "A version never changes. Send another name.",
    );
  }
  if (versionNames.filter((other) => !isReservedVersion(other)).length < max) return;
  throw limitExceeded(
    `The session has the most versions allowed, ${max} (MORPH_MAX_VERSIONS).`,
    "MORPH_MAX_VERSIONS",
    max,
    "Delete a version that is no longer needed, and send the same request again.",
  );
}

export function loadVersion(host: Host, call: SessionCall, name: string): Promise<StoredFile> {
  return untilDone(async () => {
    const { meta, values } = await host.read(call, [versionRecordName(name)]);
    if (!meta.versionNames.includes(name)) throw noSuchVersion(name, meta.versionNames);
    const version = decodeJson<VersionRecord>(values[0]);
    if (!version) throw damagedVersion(name);
    const names = [versionRecordName(name), ...(name === ORIGINAL ? [UPLOAD] : version.pieces.map(pieceName))];
    const [again, ...pieces] = (await host.guard.holding(2 * version.size, () => host.read(call, names))).values;
    // An upload or a delete may have come between the two reads.
    if (!isIntact(again) || Buffer.compare(again, values[0] as Uint8Array) !== 0) return undefined;
    if (!pieces.every(isIntact)) throw damagedVersion(name);

    const docx = joined(pieces);
    return { ...pickFileFacts(version), docx, state: version.state, revision: version.revision };
  });
}

export const byRevision = (a: { revision: string }, b: { revision: string }): number =>
  Number(a.revision) - Number(b.revision);

/** Oldest first. */
export async function listVersions(host: Host, call: SessionCall): Promise<VersionList> {
  const { meta } = await host.read(call, [], { renew: true });
  const records = await readVersions(host, call, meta);
  const versions = [...records.values()]
    .filter((version) => version !== undefined)
    .map(({ name, revision, fileName, size, savedAt }) => ({
      name,
      revision,
      fileName,
      size,
      savedAt: new Date(savedAt),
    }))
    .sort((a, b) => a.savedAt.getTime() - b.savedAt.getTime() || byRevision(a, b));
  const warnings = [...records].flatMap(([name, version]) => (version ? [] : damagedVersion(name).message));
  return { versions, warnings };
}

export async function deleteVersion(host: Host, call: SessionCall, name: string): Promise<void> {
  if (isReservedVersion(name)) throw reservedVersion(name);
  await host.amend(call, async (meta) => {
    checkOthersWork(meta, call.caller, "deleteVersion");
    if (!meta.versionNames.includes(name)) throw noSuchVersion(name, meta.versionNames);
    const versionNames = meta.versionNames.filter((other) => other !== name);
    return { meta: { ...meta, versionNames }, remove: recordsOnlyOf(name, await readVersions(host, call, meta)) };
  });
}

/** Every version's record by name. A damaged one is undefined. */
export async function readVersions(
  host: Host,
  call: SessionCall,
  { versionNames }: Meta,
): Promise<Map<string, VersionRecord | undefined>> {
  const { values } = await host.read(call, versionNames.map(versionRecordName));
  return new Map(versionNames.map((name, i) => [name, decodeJson<VersionRecord>(values[i])]));
}

/** The names of the records that go with a version: its own, and the pieces that no other version has. */
export function recordsOnlyOf(name: string, versions: ReadonlyMap<string, VersionRecord | undefined>): string[] {
  const shared = new Set([...versions].flatMap(([other, version]) => (other === name ? [] : (version?.pieces ?? []))));
  const pieces = new Set(versions.get(name)?.pieces.filter((id) => !shared.has(id)));
  return [versionRecordName(name), ...[...pieces].map(pieceName)];
}

function damagedVersion(name: string): MorphError {
  return damaged(`The version ${JSON.stringify(name)}`, USE_ANOTHER_REVISION);
}
