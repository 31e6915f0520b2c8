import { invalidField } from "../../errors/morph-error.js";
import type { CommitRecord } from "../../store/records.js";
import type { Host, SessionCall } from "../host.js";
import { commitsBackFrom } from "./commits.js";

export interface HistoryRequest {
  readonly limit?: number | undefined;
  /** The `nextCursor` of the page before. */
  readonly cursor?: string | undefined;
}

export interface HistoryPage {
  /** Newest first. */
  readonly commits: CommitRecord[];
  readonly total: number;
  readonly nextCursor: string | undefined;
  readonly warnings: string[];
}

/** A cursor is the sequence number of the next commit to list, so it holds while more are made. */
export async function listHistory(host: Host, call: SessionCall, request: HistoryRequest): Promise<HistoryPage> {
  const { meta } = await host.read(call, [], { renew: true });
  const { limit = Number.POSITIVE_INFINITY, cursor = String(meta.sequence) } = request;
  if (!/^\d+$/.test(cursor) || Number(cursor) > meta.sequence) {
    throw invalidField(
      "cursor",
      "The cursor is not one that this session's history gave.",
      "Send the nextCursor of the page before, or no cursor for the latest commits.",
    );
  }
  const commits: CommitRecord[] = [];
  let next = Number(cursor);
  let damagedCount = 0;
  for await (const commit of commitsBackFrom(host, call, meta, next)) {
    next--;
    if (!commit) damagedCount++;
    else if (commits.push(commit) >= limit) break;
  }
  return {
    commits,
    total: meta.sequence - meta.oldestKept + 1,
    nextCursor: commits.length >= limit && next >= meta.oldestKept ? String(next) : undefined,
    warnings: damagedCount > 0 ? [`Commits that are damaged in the server's store are left out: ${damagedCount}.`] : [],
  };
}
