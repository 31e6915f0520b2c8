import { PlanPhase, type PlanRequest, type Step } from "../../../../gen/morph/v1/plans_pb.js";
import { StepEffect } from "../../../../gen/morph/v1/receipt_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { claimsOf, overlapWith } from "../../edit/transaction/claims.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changesOf } from "../../index/changes/changes.js";
import type { Locator } from "../../index/locate/locate.js";
import { attachComment } from "../../ops/comments/attach.js";
import { linkCitations } from "../../ops/contract/link-citations.js";
import { takeScope, type WriteScope } from "../../ops/contract/write-scope.js";
import { insertText, replace } from "../../ops/edit/replace.js";
import { replaceMatches } from "../../ops/edit/replace-all.js";
import type { EditOperation } from "../operation.js";
import { requireSameEnvelope } from "./envelope.js";
import { locatorsOf, selected, withStepIds } from "./targets.js";

/** The steps that are not an edit's RPC under the same name. */
type PlanOnlyStep = "textRewrite" | "textInsert" | "textDelete" | "replaceAll" | "assert";

type StepRequests = { [Op in Step["op"] as Exclude<Op["case"], PlanOnlyStep | undefined>]: Op["value"] };

/** For each other kind of step, the edit that takes its request. */
export type EditTable = { readonly [Name in keyof StepRequests]: { readonly edit: EditOperation<StepRequests[Name]> } };

/** What one step did. */
export interface StepRecord {
  readonly stepId: string;
  op: string;
  effect: StepEffect;
  matchCount: number;
  newBlockIds: string[];
  touched: ReadonlySet<string>;
  changeIds: ReadonlySet<string>;
  scope?: WriteScope | undefined;
}

/** A step's failure, which names the step. */
export class StepError extends MorphError {
  constructor(
    cause: MorphError,
    readonly stepId: string,
    stepIndex: number,
    readonly phase: PlanPhase,
  ) {
    const message = `Step "${stepId}" failed, so no step was applied. ${cause.message}`;
    super(cause.code, message, { detail: { ...cause.detail, stepId, stepIndex }, nextAction: cause.nextAction });
  }
}

/**
 * Runs a plan. All steps see the document as it was, but for those that name a block made by an earlier step: they run
 * in a later round, once that block is flushed. References are fixed after that. Assertions and comments come last.
 */
export function runSteps(tx: Transaction, plan: PlanRequest, edits: EditTable): StepRecord[] {
  const { steps, expectedRevision } = plan;
  const none = new Set<string>();
  const records = steps.map(({ id }, i): StepRecord => {
    return {
      stepId: id || `step${i + 1}`,
      op: "assert",
      effect: StepEffect.NOOP,
      matchCount: 0,
      newBlockIds: [],
      touched: none,
      changeIds: none,
    };
  });
  const indexes = new Map(records.map(({ stepId }, i) => [stepId, i] as const).reverse());
  const during = (i: number, phase: PlanPhase, work: (step: Step, record: StepRecord) => void): void => {
    const record = records[i] as StepRecord;
    try {
      work(steps[i] as Step, record);
    } catch (error) {
      throw error instanceof MorphError && !(error instanceof StepError)
        ? new StepError(error, record.stepId, i, phase)
        : error;
    }
  };
  const rounds: number[][] = [];
  const withdrawals: number[][] = [];
  const repairs: number[] = [];
  const roundOf: number[] = [];
  steps.forEach((_, i) => {
    during(i, PlanPhase.COMPILE, (step) => {
      requireSameEnvelope(step, plan);
      let round = 0;
      withStepIds(step, (stepId) => {
        round = Math.max(
          round,
          (roundOf[indexes.get(stepId) ?? -1] ?? refuseReference(`No earlier step has the id "${stepId}".`)) + 1,
        );
        return stepId;
      });
      roundOf[i] = round;
      rounds[round] ??= [];
      if (step.op.case === "withdrawChange") withdrawals.push([i]);
      else if (step.op.case === "fixReferences") repairs.push(i);
      else if (step.op.case !== "assert") rounds[round]?.push(i);
    });
  });
  const blockOf = (stepId: string): string =>
    records[indexes.get(stepId) as number]?.newBlockIds.findLast((id) => tx.document.find(id)) ??
    refuseReference(`Step "${stepId}" made no block.`);
  // Counters look up their change in flushed XML, so they run first, in document order. Each withdrawal has its own round.
  // Proposals are applied after the certain repairs, which may renumber their clauses.
  const ranks = steps.map(({ op }) => {
    if (op.case === "counterChange") return changesOf(tx.document).findIndex(({ id }) => id === op.value.changeId);
    return op.case === "fixReferences" && op.value.proposalIds.length === 0 ? -1 : Number.MAX_SAFE_INTEGER;
  });
  for (const [round, members] of [...rounds, ...withdrawals, repairs].entries()) {
    const roundStart = tx.newBlockIds.length;
    for (const i of members.sort((a, b) => (ranks[a] as number) - (ranks[b] as number))) {
      let locators: Locator[] = [];
      let step = steps[i] as Step;
      during(i, PlanPhase.COMPILE, () => {
        if (round > 0) step = withStepIds(step, blockOf);
        if (step.op.case === "withdrawChange") requireUntouched(step.op.value.changeId, records);
        locators = locatorsOf(tx.document, step, expectedRevision, (warning) => tx.warn(warning));
      });
      during(i, PlanPhase.EXECUTE, (_, record) => execute(tx, actionFor(step, edits), locators, record));
    }
    const firstNew = tx.newBlockIds.length;
    tx.flush();
    if (tx.newBlockIds.length > firstNew)
      for (const i of members) addLaterBlocks(tx, records[i] as StepRecord, roundStart);
  }
  linkCitations(tx);
  for (const i of steps.keys())
    during(i, PlanPhase.ASSERT, (step, record) => conclude(tx, withStepIds(step, blockOf), record));
  tx.flush();
  return records;
}

/** A step may go on after the flush, as one that writes sub-clauses does. */
function addLaterBlocks({ newBlockIds }: Transaction, record: StepRecord, roundStart: number): void {
  if (record.newBlockIds.length + record.touched.size === 0) return;
  const own = new Set(record.newBlockIds);
  record.newBlockIds = newBlockIds.slice(roundStart).filter((id) => own.has(id) || record.touched.has(id));
}

function requireUntouched(changeId: string, records: readonly StepRecord[]): void {
  const other = records.find(({ changeIds }) => changeIds.has(changeId));
  if (other) throw overlapWith(other.stepId, changeId);
}

function refuseReference(message: string): never {
  throw new MorphError("VALIDATION", message, {
    nextAction: 'Give the step that inserts the block an id, and name it later as "@<id>".',
  });
}

/** A step, ready to be applied at each of its places. */
interface Action {
  /** The step's `op` in the receipt. */
  readonly name: string;
  /** Returns the number of matches, if the step finds its own. */
  readonly apply: (tx: Transaction, place: Locator) => number | undefined;
}

function actionFor({ op }: Step, edits: EditTable): Action {
  switch (op.case) {
    case "textRewrite":
      return {
        name: "text.rewrite",
        apply: (tx, place) => void replace(tx, { ...place, newText: op.value.replacement?.text }),
      };
    case "textDelete":
      return { name: "text.delete", apply: (tx, place) => void replace(tx, { ...place, newText: "" }) };
    case "textInsert": {
      const { position, content } = op.value;
      return {
        name: "text.insert",
        apply: (tx, place) => void insertText(tx, { ...place, position, content: content?.text ?? "" }),
      };
    }
    case "replaceAll":
      return { name: "replace-all", apply: (tx, place) => replaceMatches(tx, { ...op.value, ...place }).length };
    case "assert":
    case undefined:
      throw new Error("Only a step that edits is executed.");
    default:
      return editAction(edits, op.case, op.value);
  }
}

function editAction<Name extends keyof StepRequests>(
  edits: EditTable,
  name: Name,
  request: StepRequests[Name],
): Action {
  const { edit } = edits[name];
  return { name: edit.name(request), apply: (tx, place) => void edit.apply(tx, { ...request, ...place }) };
}

function execute(tx: Transaction, action: Action, locators: readonly Locator[], record: StepRecord): void {
  const firstNew = tx.newBlockIds.length;
  claimsOf(tx).beginStep(record.stepId);
  record.op = action.name;
  record.matchCount = locators.length;
  const traces = tx.tracing(() => {
    for (const place of locators) record.matchCount = action.apply(tx, place) ?? record.matchCount;
  });
  Object.assign(record, traces);
  record.scope = takeScope(tx);
  record.newBlockIds = tx.newBlockIds.slice(firstNew);
  record.effect = traces.touched.size + traces.changeIds.size > 0 ? StepEffect.CHANGED : StepEffect.NOOP;
}

function conclude(tx: Transaction, { op, where }: Step, record: StepRecord): void {
  record.newBlockIds = record.newBlockIds.filter((id) => tx.document.find(id));
  if (op.value && "comment" in op.value && op.value.comment && record.touched.size > 0) {
    const { comment } = op.value;
    tx.tracing(() => attachComment(tx, comment), record);
  }
  if (op.case !== "assert") return;
  tx.flush();
  record.matchCount = where?.select
    ? selected(tx.document, where).length
    : refuseAssertion("An assertion needs where.select.");
  if (record.matchCount !== op.value.expectCount)
    refuseAssertion(`After the edits there are ${record.matchCount} matches, not ${op.value.expectCount}.`);
  record.effect = StepEffect.ASSERT_PASSED;
}

function refuseAssertion(message: string): never {
  throw new MorphError("PRECONDITION_FAILED", message, {
    nextAction: "Call /document/query for the matches, and correct the steps or expectCount.",
  });
}
