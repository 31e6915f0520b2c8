import type { MessageInitShape } from "@bufbuild/protobuf";
import { AddressKind, EntityType } from "../../../../gen/morph/v1/addresses_pb.js";
import {
  type ChangeSchema,
  ChangeType,
  type DependentChanges,
  type ListChangesRequest,
  type ListChangesResponseSchema,
} from "../../../../gen/morph/v1/changes_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { changesOf, type PendingChange } from "../../index/changes/changes.js";
import { liesInInternal } from "../../index/comments/internal-comments.js";
import { dependentChangesOf, groupChanges } from "../../index/dependents/dependents.js";
import type { DependentKind } from "../../index/dependents/numbers.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { scopeTest } from "../../index/locate/scope.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { mainBlocksOf } from "../../index/places/main-blocks.js";
import { placeOfChange } from "../../index/places/place.js";
import { contextOf, excerptsOfChange } from "../../index/places/sentence.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { clipText, refOf, wholePassage } from "../../model/passage.js";
import { pageOf } from "../../text/paging.js";

const EXCERPT = 200;

export function listChanges(
  document: Document,
  request: ListChangesRequest,
  call: CallContext,
): MessageInitShape<typeof ListChangesResponseSchema> {
  const all = changesOf(document);
  const authored = request.author ? changesBy(all, request.author) : all;
  const tests = testsOf(document, request);
  const matching = authored.filter((change) => tests.every((test) => test(change)));
  const { leading, dependents } = groupChanges(document, matching);
  const { items, ...paging } = pageOf(request.ungrouped ? matching : leading, request, ({ id }) => id);
  return {
    ...paging,
    items: items.map((change) => ({
      ...placedChangeMessage(document, change, call),
      dependents: request.ungrouped ? undefined : dependentsMessage(document, dependents.get(change.id) ?? []),
      causedBy: dependentChangesOf(document).get(change.id)?.cause,
    })),
    evaluatedRevision: call.revision,
    warnings: authored.length < Math.min(1, all.length) ? [noneBy(all, request.author)] : [],
  };
}

export function dependentsMessage(
  document: Document,
  changes: readonly PendingChange[],
): Omit<DependentChanges, "$typeName" | "$unknown"> | undefined {
  const count = (kind: DependentKind): number =>
    changes.filter(({ id }) => dependentChangesOf(document).get(id)?.kind === kind).length;
  const ids = changes.map(({ id }) => id);
  if (ids.length === 0) return undefined;
  return { numbers: count("number"), references: count("reference"), contents: count("contents"), ids };
}

/** A name is matched exactly if anyone has it, and otherwise in any letter case. */
export function changesBy(changes: readonly PendingChange[], author: string): PendingChange[] {
  const exact = changes.filter((change) => change.author === author);
  const name = author.trim().toLowerCase();
  return exact.length > 0 ? exact : changes.filter((change) => change.author.trim().toLowerCase() === name);
}

export function noneBy(changes: readonly PendingChange[], author: string): string {
  const authors = [...new Set(changes.map((change) => `"${clipText(change.author, 80)}"`))].slice(0, 10);
  const others = authors.length > 0 ? ` The authors are ${authors.join(", ")}.` : "";
  return `No pending change is by "${clipText(author, 80)}".${others}`;
}

function testsOf(document: Document, request: ListChangesRequest): ((change: PendingChange) => boolean)[] {
  const { type, since, until, sinceRevision } = request;
  if (!/^\d*$/.test(sinceRevision)) {
    throw new MorphError("VALIDATION", "sinceRevision is not a revision.", {
      detail: { field: "sinceRevision" },
      nextAction: "Send the afterRevision of a receipt, or the evaluatedRevision of a read.",
    });
  }
  const timeOf = ({ date = "" }: PendingChange): number => Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date);
  const isInScope = hasAddress(request) && scopeTest(document, request);
  const tests: (((change: PendingChange) => boolean) | false | undefined)[] = [
    type !== ChangeType.UNSPECIFIED && ((change) => change.type === type),
    // Changes are dated to the second.
    since && ((change) => timeOf(change) >= Number(since.seconds) * 1000),
    until && ((change) => timeOf(change) <= Number(until.seconds) * 1000),
    sinceRevision !== "" &&
      (({ records, isToDefinition }) =>
        !isToDefinition && [...records].some(({ id }) => document.ledger.madeInRevision(id) > Number(sinceRevision))),
    isInScope && (({ blocks }) => [...blocks].some(isInScope)),
  ];
  return tests.filter((test) => typeof test === "function");
}

export type ChangeMessage = Exclude<MessageInitShape<typeof ChangeSchema>, { $typeName: string }>;

/** A change with its place and its sentence, for a reader who does not have the document in view. */
function placedChangeMessage(document: Document, change: PendingChange, call: CallContext): ChangeMessage {
  return {
    ...changeMessage(document, change, call),
    place: placeOfChange(document, change),
    context: contextOf(document, excerptsOfChange(document, change)) || undefined,
  };
}

export function changeMessage(document: Document, change: PendingChange, call: CallContext): ChangeMessage {
  const { id, type, subject, author, authorEmail, date, before, after, description, blockIds, story } = change;
  const blocks = mainBlocksOf(document, change);
  const [block] = blocks;
  // A new paragraph may start with the mark of the one above it, which is in another clause.
  const worded = type === ChangeType.INSERT && blocks.length > 1 ? excerptsOfChange(document, change)[0]?.block : block;
  const shown = blocks.find(({ index }) => index >= 0);
  const deletes = type === ChangeType.DELETE || type === ChangeType.REPLACEMENT;
  const elements = [...change.records].filter(({ isRangeEnd }) => !isRangeEnd);
  return {
    id,
    type,
    subject,
    author,
    authorEmail,
    date,
    before,
    after,
    description,
    blockIds,
    story,
    address: { kind: AddressKind.ENTITY, entityType: EntityType.TRACKED_CHANGE, entityId: id },
    handle: shown && { ref: refOf(wholePassage([shown])) },
    excerpt: clipText(after.trim() || before.trim() || block?.text || "", EXCERPT),
    deletedText: deletes ? before : undefined,
    blockId: block?.id,
    clause: worded && clauseOf(document, worded),
    wordRevisionIds: elements.map((tracked) => String(tracked.id)),
    internal: liesInInternal(document, block, call.internalComments),
  };
}
