import { readSnapshot } from "../../engine/model/snapshot.js";
import { deltaBetween } from "../../store/delta.js";
import type { Meta } from "../../store/meta.js";
import { type CommitRecord, commitName, decodeJson, ORIGINAL } from "../../store/records.js";
import type { Host, SessionCall } from "../host.js";
import { loadVersion } from "../versions.js";
import type { CommitDraft } from "./commit-draft.js";
import { loadRevision } from "./rebuild.js";

/** Before a new upload takes the stored one's place, gives the commit that leads back to it a backward delta instead. */
export async function keepUploadInHistory(
  host: Host,
  call: SessionCall,
  meta: Meta,
  draft: CommitDraft,
): Promise<void> {
  if (meta.uploadSequence < meta.oldestKept) return;
  const commit = decodeJson<CommitRecord>((await host.read(call, [commitName(meta.uploadSequence + 1)])).values[0]);
  if (!commit?.leadsToUpload) return;
  const edited = await loadRevision(host, call, meta, commit.revision);
  const upload = await loadVersion(host, call, ORIGINAL);
  draft.addEarlierBackward(commit, deltaBetween(readSnapshot(edited), readSnapshot(upload)));
}
