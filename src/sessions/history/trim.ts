import {
  backwardName,
  type CommitRecord,
  commitName,
  decodeJson,
  decodeReceipt,
  isIntact,
  receiptName,
} from "../../store/records.js";
import type { Host, SessionCall } from "../host.js";
import type { CommitDraft } from "./commit-draft.js";
import { sequencesBetween } from "./commits.js";

/** How many commits a session keeps, with their receipts. */
export const KEPT_COMMITS = 2000;

/** Trimming reads the store, so it waits for this many commits too many, and frees this share of the bytes allowed. */
const SPARE_COMMITS = 100;
const SPARE_SHARE = 0.1;

/** Drops the oldest history, if this commit takes the session past the count of commits or `MORPH_HISTORY_BYTES`. */
export async function trimHistory(host: Host, call: SessionCall, draft: CommitDraft): Promise<void> {
  const { sequence, oldestRecorded, oldestKept, backwardBytes } = draft.meta;
  const isTooLong = sequence - oldestRecorded >= KEPT_COMMITS + SPARE_COMMITS;
  const isTooLarge = backwardBytes > host.config.historyBytes;
  if (!isTooLong && !isTooLarge) return;
  const oldestWanted = isTooLong ? sequence - KEPT_COMMITS : oldestRecorded;
  const sequences = sequencesBetween(oldestRecorded, isTooLarge ? sequence - 1 : oldestWanted);
  const names = sequences.map(commitName);
  const { values } = await host.read(call, names);
  const commits = names.map((name, i) => decodeJson<CommitRecord>(draft.put.get(name) ?? values[i]));

  const mostBytes = isTooLarge ? (1 - SPARE_SHARE) * host.config.historyBytes : Number.POSITIVE_INFINITY;
  // The latest commit can always be undone, however large it is.
  for (const next of sequencesBetween(oldestKept + 1, sequence - 1)) {
    if (next > oldestWanted && draft.meta.backwardBytes <= mostBytes) break;
    dropBackward(draft, next, commits[next - oldestRecorded]);
  }
  await dropRecords(host, call, draft, commits.slice(0, oldestWanted - oldestRecorded));
}

/** Gives up the way back from one commit to its parent, and so the parent's document. */
function dropBackward(draft: CommitDraft, sequence: number, commit: CommitRecord | undefined): void {
  draft.drop(backwardName(sequence));
  draft.change({ oldestKept: sequence, backwardBytes: draft.meta.backwardBytes - (commit?.backwardBytes ?? 0) });
  if (!commit?.replacedUnexported) return;
  draft.warnings.push(
    `The history is full, and no longer holds revision ${commit.replacedUnexported}. That document had work that was never exported, and is gone unless a version holds it.`,
  );
}

async function dropRecords(
  host: Host,
  call: SessionCall,
  draft: CommitDraft,
  commits: readonly (CommitRecord | undefined)[],
): Promise<void> {
  const { oldestRecorded } = draft.meta;
  for (const offset of commits.keys()) draft.drop(commitName(oldestRecorded + offset));
  draft.change({ oldestRecorded: oldestRecorded + commits.length });
  const names = commits.flatMap((commit) => (commit?.receiptId ? receiptName(commit.receiptId) : []));
  if (names.length === 0) return;
  (await host.read(call, names)).values.forEach((value, i) => {
    // A later write with the same content may have put its own receipt under that name.
    if (isIntact(value) && decodeReceipt(value).sequence < draft.meta.oldestRecorded)
      draft.remove.add(names[i] as string);
  });
}
