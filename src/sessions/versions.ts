import type { Saved } from "../engine/model/call-context.js";
import { MorphError } from "../errors/morph-error.js";
import { isReservedVersion, type Version } from "../store/store.js";
import type { VersionInfo } from "./calls.js";
import type { Host, Visit } from "./host.js";
import { reservedVersion, sessionExpired } from "./refusals.js";

/** A file that was made from a revision of the session, such as a copy to send. */
export interface Derived extends Saved {
  readonly revision: string;
}

/** Keeps the current document, or a file made from it, under a name. A version is never replaced or pushed out. */
export async function saveVersion(host: Host, visit: Visit, name: string, derived?: Derived): Promise<VersionInfo> {
  if (isReservedVersion(name)) throw reservedVersion(name);
  const head = await host.head(visit, { renew: true });
  const { meta: source, docx } = derived
    ? { meta: { ...head.meta, lastGoodRevision: derived.revision, state: derived.state }, docx: derived.docx }
    : await host.guard.holding(head.meta.size, () => host.load(visit));
  const meta = { ...source, size: docx.length, lastGoodAt: new Date().toISOString() };
  const { maxVersions: max } = host.config;
  switch (await host.store.saveVersion(name, { meta, docx }, max)) {
    case "saved":
      return describeVersion({ name, meta });
    case "noSession":
      throw sessionExpired(visit.key.sessionId);
    case "exists":
      throw new MorphError("VALIDATION", `The session already has a version named ${JSON.stringify(name)}.`, {
        detail: { field: "version" },
        nextAction: "A version never changes. Send another name.",
      });
    case "full":
      throw new MorphError(
        "LIMIT_EXCEEDED",
        `The session has the most versions allowed, ${max} (MORPH_MAX_VERSIONS).`,
        {
          detail: { limit: "MORPH_MAX_VERSIONS", max },
          nextAction: "Delete a version that is no longer needed, and send the same request again.",
        },
      );
  }
}

/** Oldest first. */
export async function listVersions(host: Host, visit: Visit): Promise<VersionInfo[]> {
  await host.head(visit, { renew: true });
  const versions = (await host.store.listVersions(visit.key)).map(describeVersion);
  return versions.sort((a, b) => a.savedAt.getTime() - b.savedAt.getTime() || Number(a.revision) - Number(b.revision));
}

export async function deleteVersion(host: Host, visit: Visit, name: string): Promise<void> {
  if (isReservedVersion(name)) throw reservedVersion(name);
  if (!(await host.store.deleteVersion(visit.key, name))) throw await host.missingVersion(visit, name);
}

function describeVersion({ name, meta }: Version): VersionInfo {
  const { lastGoodRevision: revision, fileName, size } = meta;
  return { name, revision, fileName, size, savedAt: new Date(meta.lastGoodAt) };
}
