import type { MessageInitShape } from "@bufbuild/protobuf";
import { ChangeMode } from "../../../../gen/morph/v1/receipt_pb.js";
import {
  type DecideAllRequest,
  type DecideByIdRequest,
  type DecideRequest,
  Decision,
  DecisionMode,
  type DecisionResponseSchema,
  DecisionScope,
} from "../../../../gen/morph/v1/review_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { resolveAll, resolveChanges } from "../../edit/resolve/resolve.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeNamed, changesOf, findChange, type PendingChange } from "../../index/changes/changes.js";
import type { Document } from "../../model/document.js";
import type { Verdict } from "../../wml/tracked-elements.js";
import { consequencesOf } from "../contract/consequences.js";
import { noteTargets } from "../contract/pinned-targets.js";
import { type Receipt, receiptOf } from "../receipt.js";
import { changesBy, noneBy } from "./list-changes.js";

type DecisionResponse = Exclude<MessageInitShape<typeof DecisionResponseSchema>, { $typeName: string }>;

type Ruling = Pick<DecideRequest, "decision" | "target" | "id" | "author">;

export function decide(tx: Transaction, request: Ruling): Receipt {
  const changes = chosenBy(tx.document, request);
  for (const { blocks } of changes) for (const block of blocks) tx.touch(block);
  const { affectedIds } = applyDecision(tx, changes, request.decision === Decision.ACCEPT ? "accept" : "reject");
  return { ...receiptOf(tx, "trackChanges.decide"), trackedChangeIds: affectedIds };
}

function chosenBy(document: Document, { target, ...request }: Ruling): readonly PendingChange[] {
  const ids = new Set([request.id, target?.id ?? ""].filter(Boolean));
  const authors = new Set([request.author, target?.author ?? ""].filter(Boolean));
  const isAll = target?.kind === DecisionScope.ALL;
  if (ids.size + authors.size + Number(isAll) !== 1) {
    throw new MorphError("VALIDATION", "A decision needs exactly one of an id, an author, or all changes.", {
      detail: { field: "id" },
      nextAction: 'Send id from GET /document/track-changes, or author, or target: {"kind": "all"}.',
    });
  }
  const [[id], [author]] = [[...ids], [...authors]];
  if (id) return [findChange(document, id)];
  const changes = author ? changesBy(changesOf(document), author) : changesOf(document);
  if (!author || changes.length > 0) return changes;
  throw new MorphError("TARGET_NOT_FOUND", noneBy(changesOf(document), author), {
    nextAction: "Send author as GET /document/track-changes spells it.",
  });
}

export const decideAll =
  (verdict: Verdict) =>
  (tx: Transaction, { author }: DecideAllRequest): DecisionResponse => {
    const all = changesOf(tx.document);
    const changes = author === undefined ? all : changesBy(all, author);
    if (author !== undefined && changes.length === 0) tx.warn(noneBy(all, author));
    return { ...applyDecision(tx, changes, verdict), mode: DecisionMode.ALL };
  };

export const decideById =
  (verdict: Verdict) =>
  (tx: Transaction, { ids }: DecideByIdRequest): DecisionResponse => {
    const unknown = [...new Set(ids)].filter((id) => !changeNamed(tx.document, id));
    const changes = new Set(ids.flatMap((id) => changeNamed(tx.document, id) ?? []));
    const response = applyDecision(tx, [...changes], verdict);
    return { ...response, skippedIds: [...unknown, ...(response.skippedIds ?? [])] };
  };

/** Decides and commits. What it reports as done is read back from the result. */
function applyDecision(tx: Transaction, changes: readonly PendingChange[], verdict: Verdict): DecisionResponse {
  const { document, call } = tx;
  const pending = changesOf(document);
  const isAll = changes.length === pending.length;
  tx.isDirect = true;
  if (changes.length > 0) noteTargets(tx);
  for (const warning of isAll ? resolveAll(document, verdict) : resolveChanges(document, changes, verdict))
    tx.warn(warning);
  tx.flush();
  const isGone = ({ id }: PendingChange): boolean => !changeNamed(document, id);
  const affectedIds = changes.filter(isGone).map(({ id }) => id);
  const chosen = new Set(changes);
  const swept = pending.filter((change) => !chosen.has(change) && isGone(change)).map(({ id }) => id);
  if (swept.length > 0)
    tx.warn(`Other changes lay in what was removed, and went with it: ${swept.slice(0, 20).join(", ")}.`);
  return {
    success: true,
    affectedCount: affectedIds.length,
    affectedIds,
    skippedIds: changes.filter((change) => !isGone(change)).map(({ id }) => id),
    consequences: consequencesOf(tx),
    changeMode: ChangeMode.DIRECT,
    beforeRevision: call.revision,
    afterRevision: tx.hasChanges ? call.nextRevision : call.revision,
    warnings: [...tx.warnings],
  };
}
