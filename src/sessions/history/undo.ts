// The host's part of an undo: which commit is meant, whether the caller may take it back, and the document around it.
import { isSameMaker } from "../../engine/model/owners.js";
import { MorphError } from "../../errors/morph-error.js";
import type { Meta } from "../../store/meta.js";
import { type CommitRecord, type Committer, commitName, decodeJson, encodeJson } from "../../store/records.js";
import { committerOf } from "../authors.js";
import type { Write } from "../calls.js";
import { warmDocument } from "../documents.js";
import type { Host, SessionCall } from "../host.js";
import { checkOthersWork } from "../others-work.js";
import { noteReplacement } from "../replacement.js";
import type { SetUp, Setup } from "../write.js";
import type { CommitDraft } from "./commit-draft.js";
import { commitsBackTo, commitsBackToRevision } from "./commits.js";
import { loadAround } from "./rebuild.js";

/** A refusal describes at most this many commits, and lists at most so many revisions. */
const NAMED_COMMITS = 10;
const LISTED_REVISIONS = 100;

/** Takes back the commit that made `revision` or, with none, the caller's last. */
export function undoOf(host: Host, call: SessionCall, write: Write, revision: string | undefined): SetUp {
  return (known) =>
    host.withLatestMeta(call, known, async (meta) => {
      const warm = await warmDocument(host, call, meta);
      const caller = committerOf(warm.meta, call.caller, write.user);
      const commits = await commitsToUndo(host, call, warm.meta, caller, revision);
      const files = await loadAround(host, call, warm.meta, commits);
      if (!files) return undefined;
      const target = commits.at(-1) as CommitRecord;
      const setup: Setup = {
        warm,
        attachments: [
          { name: target.isReplacement ? "replaced" : "before", ...files.before },
          { name: "after", ...files.after },
        ],
        explain: (error) => nameLaterCommits(error, commits, caller),
        async finish(draft, change, response) {
          if (change.facts) noteReplacement(draft, setup, files.before);
          await noteUndo(host, call, draft, target);
          return { ...response, undone: target };
        },
      };
      return setup;
    });
}

/** The commits from the latest back to the one to undo. */
async function commitsToUndo(
  host: Host,
  call: SessionCall,
  meta: Meta,
  caller: Committer,
  revision: string | undefined,
): Promise<CommitRecord[]> {
  const isOwn = ({ by }: CommitRecord): boolean => isSameMaker(by, caller);
  const commits =
    revision === undefined
      ? await commitsBackTo(host, call, meta, isOwn)
      : await commitsBackToRevision(host, call, meta, revision);
  const target = commits?.at(-1);
  if (!commits || !target) throw nothingToUndo(`The history has no commit by the user "${caller.userid}".`);
  if (caller.role === "agent" && !isOwn(target)) {
    throw new MorphError("FORBIDDEN", `Revision ${target.revision} is not this agent's own, so it cannot undo it.`, {
      detail: { field: "revision" },
      nextAction: "Ask a reviewer to undo it. If it is yours, send the user that you made it with.",
    });
  }
  // Taking back an upload puts another file in the place of the document, as the upload did.
  if (target.isReplacement) checkOthersWork(meta, call.caller, "upload");
  if (!target.parent || target.parent.sequence < meta.oldestKept)
    throw nothingToUndo(`Revision ${target.revision} (${target.summary}) is the start of the session's history.`);
  if (target.undoneBy) {
    throw new MorphError("NO_OP", `Revision ${target.revision} was already undone, in revision ${target.undoneBy}.`, {
      detail: { field: "revision" },
      nextAction: `To redo it, undo revision ${target.undoneBy}.`,
    });
  }
  return commits;
}

function nothingToUndo(why: string): MorphError {
  return new MorphError("NO_OP", `There is nothing to undo. ${why}`, {
    nextAction: "Call GET /document/history, and send the revision of the commit to undo.",
  });
}

/** Marks the target as undone. If it was an undo itself, what it took back stands again, and so on in turn. */
async function noteUndo(host: Host, call: SessionCall, draft: CommitDraft, target: CommitRecord): Promise<void> {
  let commit: CommitRecord | undefined = target;
  let [first, isUndone] = [target, true];
  while (commit) {
    const undoneBy = isUndone ? draft.record.revision : undefined;
    draft.put.set(commitName(commit.sequence), encodeJson({ ...commit, undoneBy }));
    first = commit;
    if (commit.undoes === undefined) break;
    commit = decodeJson<CommitRecord>((await host.read(call, [commitName(commit.undoes)])).values[0]);
    isUndone = commit ? !isUndone : isUndone;
  }
  draft.note({ undoes: target.sequence, summary: `${isUndone ? "Undid" : "Redid"}: ${first.summary}` });
}

/** The engine knows which paragraphs are in the way. The history knows which commits touched them. */
function nameLaterCommits(error: unknown, commits: readonly CommitRecord[], caller: Committer): unknown {
  if (!(error instanceof MorphError) || error.code !== "UNDO_CONFLICT") return error;
  const [target, later] = [commits.at(-1) as CommitRecord, commits.slice(0, -1)];
  // A commit and its undo cancel out.
  const standing = later.filter(({ undoneBy, undoes = -1 }) => !undoneBy && undoes <= target.sequence);
  const touching = commitsTouching(standing, error.detail.blockIds ?? []);
  const inTheWay = [touching, standing, later].find(({ length }) => length > 0) ?? [];
  const named = inTheWay.slice(0, NAMED_COMMITS);
  const list = named.map(({ revision, by, summary }) => `${revision} (${by.username}: ${summary})`).join("; ");
  const more = inTheWay.length > named.length ? `; and ${inTheWay.length - named.length} more` : "";
  const message = `Revision ${target.revision} was not undone. ${error.message} The commits in the way are ${list}${more}.`;
  const mayUndo = caller.role !== "agent" || inTheWay.every(({ by }) => isSameMaker(by, caller));
  return new MorphError(error.code, message, {
    detail: { ...error.detail, revisions: inTheWay.slice(0, LISTED_REVISIONS).map(({ revision }) => revision) },
    nextAction: mayUndo
      ? error.nextAction
      : "Nothing was changed. An agent cannot undo another's commit. Withdraw your change, make the opposite edit, or ask a reviewer.",
  });
}

/** The commits that touched these blocks, and those that are in their way in turn. Both lists are newest first. */
function commitsTouching(commits: readonly CommitRecord[], blockIds: readonly string[]): CommitRecord[] {
  const ids = new Set(blockIds);
  const touching: CommitRecord[] = [];
  let isReplaced = false;
  for (const commit of commits.toReversed()) {
    if (!isReplaced && commit.touchedIds?.every((id) => !ids.has(id))) continue;
    for (const id of commit.touchedIds ?? []) ids.add(id);
    isReplaced ||= commit.isReplacement === true;
    touching.unshift(commit);
  }
  return touching;
}
