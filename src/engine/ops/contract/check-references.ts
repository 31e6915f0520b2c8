import type { MessageInitShape } from "@bufbuild/protobuf";
import type {
  CheckReferencesRequest,
  CheckReferencesResponseSchema,
  NumberingFaultSchema,
  ReferenceSchema,
} from "../../../../gen/morph/v1/references_pb.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { type NumberingFault, numberingFaultsOf } from "../../index/outline/numbering-faults.js";
import type { Outline } from "../../index/outline/outline.js";
import { miscaptioned } from "../../index/references/judge.js";
import { captionOf, type Reference, type ReferenceHealth } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import { relatedFilesOf } from "../../index/references/related.js";
import { Timeline } from "../../index/references/timeline.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { pageOf } from "../../text/paging.js";

export function checkReferences(
  document: Document,
  request: CheckReferencesRequest,
  call: CallContext,
): MessageInitShape<typeof CheckReferencesResponseSchema> {
  const timeline = new Timeline(document);
  const all = referencesIn(timeline, { related: relatedFilesOf(call) });
  const described = (references: readonly Reference[]): Described[] =>
    references.map((reference) => describeReference(document, reference));
  const withStatus = (wanted: ReferenceHealth): Reference[] => all.filter(({ finding }) => finding.status === wanted);
  const internal = all.filter(({ finding }) => finding.status !== "external");
  const { items, total, nextCursor } = pageOf(internal, request, ({ site }) => `${site.block.id}-${site.start}`);
  const external = withStatus("external");
  const { current } = timeline;
  return {
    broken: described(withStatus("broken")),
    drifted: described(withStatus("drifted")),
    doubtful: described(withStatus("sound").flatMap((reference) => doubted(timeline, reference))),
    total,
    refs: described(items),
    nextCursor,
    external: request.cursor ? [] : described(external.slice(0, request.limit)),
    externalTotal: external.length,
    numbering: numberingFaultsOf(current).map((fault) => describeFault(current, fault)),
  };
}

function doubted(timeline: Timeline, { site, finding }: Reference): Reference[] {
  const clause = finding.targetId && !finding.relatedSessionId ? timeline.clauseNow(finding.targetId) : undefined;
  const reason = clause && miscaptioned(timeline, site, clause);
  return reason ? [{ site, finding: { ...finding, reason } }] : [];
}

export type Described = MessageInitShape<typeof ReferenceSchema>;

export function describeReference(document: Document, { site, finding }: Reference): Described {
  const { block, start, end } = site;
  const { status, targetId, currentLabel, currentCaption, reason, source, relatedSessionId } = finding;
  return {
    label: site.label,
    fromBlockId: block.id,
    resolvedBlockId: targetId,
    kind: site.kind,
    fromClause: clauseOf(document, block),
    snippet:
      status === "sound" && !reason ? undefined : block.text.slice(Math.max(0, start - 40), end + 40).toWellFormed(),
    caption: captionOf(site),
    currentLabel,
    currentCaption,
    reason,
    source,
    relatedSessionId,
  };
}

export function describeFault(
  outline: Outline,
  { kind, clause, other }: NumberingFault,
): MessageInitShape<typeof NumberingFaultSchema> {
  return {
    kind,
    blockId: clause.id,
    clause: outline.labelOf(clause),
    otherBlockId: other?.id,
    otherClause: other && outline.labelOf(other),
  };
}
