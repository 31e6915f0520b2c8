// The versions that a request names.
import type { Attachment } from "../engine/model/call-context.js";
import { MorphError } from "../errors/morph-error.js";
import type { VersionInfo } from "../sessions/calls.js";
import type { Sessions } from "../sessions/sessions.js";
import { isReservedVersion } from "../store/records.js";
import type { Call } from "./call.js";

/** The built-in versions are named in any letter case. The current one has no name in the store. */
export function versionName(version: string): string | undefined {
  if (/^(current)?$/i.test(version)) return undefined;
  return isReservedVersion(version.toLowerCase()) ? version.toLowerCase() : version;
}

export function storedName(version: string): string {
  const name = versionName(version);
  if (name !== undefined) return name;
  throw new MorphError("VALIDATION", '"current" is the document itself, and cannot name a version.', {
    nextAction: "Send another name. GET /document/versions lists those in use.",
  });
}

/** The files of a session's own versions. */
export async function versionsNamed(
  sessions: Sessions,
  call: Call,
  sessionId: string,
  names: readonly string[],
): Promise<Attachment[]> {
  const files: Attachment[] = [];
  for (const name of names) {
    const { docx, state } = await sessions.export(call, sessionId, { version: name });
    files.push({ name, docx, state });
  }
  return files;
}

/** The version that is named, and as many of the latest as there is room for, in the order given. */
export function latestThatFit(
  versions: readonly VersionInfo[],
  named: string | undefined,
  room: { readonly count: number; readonly bytes: number },
): VersionInfo[] {
  const kept = new Set(versions.filter(({ name }) => name === named));
  let bytes = [...kept][0]?.size ?? 0;
  for (const version of versions.toReversed().filter(({ name }) => name !== named)) {
    bytes += version.size;
    if (kept.size === room.count || bytes > room.bytes) break;
    kept.add(version);
  }
  return versions.filter((version) => kept.has(version));
}
