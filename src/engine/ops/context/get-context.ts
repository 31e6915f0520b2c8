import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { ProjectionFormat, ProjectRequestSchema, ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { GetContextRequest, GetContextResponseSchema } from "../../../../gen/morph/v1/context_pb.js";
import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { scopeOf } from "../../index/locate/scope.js";
import { clauseOf, extentOf } from "../../index/outline/clauses.js";
import { outlineOf } from "../../index/outline/outline.js";
import { placeOf } from "../../index/places/place.js";
import { shownBlockOf } from "../../index/places/shown-text.js";
import type { Reference } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import { type RelatedFile, relatedFilesOf } from "../../index/references/related.js";
import { Timeline } from "../../index/references/timeline.js";
import type { ContractFile } from "../../index/terms/terms.js";
import { definitionsUsedIn } from "../../index/terms/used-definitions.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { notCheckedIn } from "../../model/languages.js";
import { blockRanges, firstBlock, type Passage, wholePassage } from "../../model/passage.js";
import { Block } from "../../model/records.js";
import { itemNumberOf } from "../../model/traits.js";
import { isBlank } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { sentencesAround } from "../../text/sentences.js";
import { sliceWhole } from "../../text/whole-words.js";
import { project } from "../read/project.js";
import { type ContextEntry, fitted, sizeOf } from "./budget.js";

const DEFAULT_DEPTH = 2;
const DEFAULT_CHARACTERS = 20_000;
/** What a long clause may take of the budget, where the rest would not fit beside it. */
const CLAUSE_SHARE = 0.6;
/** How far a citing sentence is shown on each side of its reference. */
const REACH = 200;
const SHOWN_UNRESOLVED = 20;
const HAS_HIDDEN_TEXT = "[holds hidden text] ";

export function getContext(
  document: Document,
  request: GetContextRequest,
  call: CallContext,
): MessageInitShape<typeof GetContextResponseSchema> {
  const { clause, blockId, depth = DEFAULT_DEPTH, maxChars = DEFAULT_CHARACTERS } = request;
  const blocks = blocksAt(document, request);
  const inside = new Set(blocks);
  const related = relatedFilesOf(call);
  const own: ContractFile = { name: undefined, document };
  const references = citationsIn(document, related);
  const made = references.filter(({ site }) => inside.has(site.block));
  const definitions = definitionsUsedIn([own, ...related], blocks, depth).map(
    ({ file, definition: { term }, meaning, depth }): ContextEntry => ({ term, depth, ...entryOf(file, meaning) }),
  );
  const citing = [
    ...citingEntries(own, references, inside, undefined),
    ...related.flatMap((file) =>
      citingEntries(file, citationsIn(file.document, [{ name: call.sessionId, document }]), inside, call.sessionId),
    ),
  ];
  const ranks = [
    parentsOf(own, blocks[0] as Block),
    definitions.filter((entry) => entry.depth === 1),
    citedEntries([own, ...related], made, inside),
    citing,
    ...grouped(definitions, (entry) => (entry.depth === 1 ? "" : String(entry.depth))).values(),
  ];
  const reading = { clause, blockId, format: ProjectionFormat.MARKDOWN, reviewMode: ReviewMode.FINAL };
  const size = sizeOf(ranks.flat());
  const room = Math.ceil(Math.max(maxChars * CLAUSE_SHARE, maxChars - size));
  const read = project(document, create(ProjectRequestSchema, { ...reading, maxChars: room }), call);
  const { content = "", nextCursor, warnings = [] } = read;
  const kept = fitted(ranks, maxChars - content.length);
  const [parents, direct = [], cites, citedBy, ...deeper] = kept;
  const omitted = ranks.flat().length - kept.flat().length;
  const complete = !nextCursor && omitted === 0 && !kept.flat().some(({ truncated }) => truncated);
  const whole = (nextCursor ? blocks.reduce((sum, { text }) => sum + text.length + 40, 0) : content.length) + size;
  return {
    place: placeOf(document, blocks[0] as Block).name,
    content,
    contentCursor: nextCursor,
    parents,
    definitions: [...direct, ...deeper.flat()],
    cites,
    citedBy,
    unresolved: [...new Set(made.flatMap(unresolvedIn))].slice(0, SHOWN_UNRESOLVED),
    complete,
    omitted,
    revision: call.revision,
    warnings: [
      ...warnings,
      ...(complete ? [] : [`Not all of it fits. Send a maxChars of about ${whole}, or read an entry by its blockId.`]),
      ...(blocks.some(({ hasTrackedChanges }) => hasTrackedChanges)
        ? ["The clause has pending changes, and is shown with them accepted. /document/project shows its redline."]
        : []),
      ...notCheckedIn(document, "Definitions and references"),
    ],
  };
}

function blocksAt(document: Document, request: GetContextRequest): readonly Block[] {
  const blocks = hasAddress(request) ? scopeOf(document, request, { section: true }) : [];
  if (blocks.length > 0) return blocks;
  throw new MorphError("VALIDATION", "The request names no clause that the document shows.", {
    detail: { field: "clause" },
    nextAction: 'Send clause, such as "4.2", or blockId. /document/inspect lists them.',
  });
}

const citationsIn = (document: Document, related: readonly RelatedFile[]): Reference[] =>
  referencesIn(new Timeline(document), { related }).filter(({ site }) => site.kind !== ReferenceKind.CONTENTS);

function entryOf({ name, document }: ContractFile, passage: Passage): ContextEntry {
  const lines = blockRanges(passage)
    .filter(({ block }) => !isBlank(block.text))
    .map(({ block, start, end }) => {
      const number = start === 0 ? itemNumberOf(document, block)?.label : undefined;
      const mark = shownBlockOf(document, block).hasHiddenText ? HAS_HIDDEN_TEXT : "";
      return `${mark}${`${number ?? ""} ${sliceWhole(block.text, start, end)}`.trim()}`;
    });
  const block = firstBlock(passage);
  return { clause: clauseOf(document, block), blockId: block.id, text: lines.join("\n"), relatedSessionId: name };
}

function parentsOf(file: ContractFile, first: Block): ContextEntry[] {
  const parents: ContextEntry[] = [];
  for (let clause = outlineOf(file.document).ownerOf(first.index); clause; clause = clause.parent) {
    const block = file.document.blocks[clause.index] as Block;
    if (block !== first && clause.kind !== "series") parents.unshift(entryOf(file, wholePassage([block])));
  }
  return parents;
}

/** A clause that cites a clause around it, as "this Section 4" does, tells nothing new. */
function citedEntries(
  files: readonly ContractFile[],
  made: readonly Reference[],
  inside: ReadonlySet<Block>,
): ContextEntry[] {
  const targets = grouped(made, ({ finding }) =>
    finding.targetId ? `${finding.targetId} ${finding.relatedSessionId}` : "",
  );
  return [...targets.values()].flatMap((references) => {
    const { targetId = "", relatedSessionId } = (references[0] as Reference).finding;
    const file = files.find(({ name }) => name === relatedSessionId);
    const target = file?.document.find(targetId);
    if (!file || !(target instanceof Block) || target.isStruck) return [];
    const extent = extentOf(file.document, target);
    return extent.some((block) => inside.has(block)) ? [] : [entryOf(file, wholePassage(extent))];
  });
}

/** `via` is the name by which that file knows the clause's file. */
function citingEntries(
  file: ContractFile,
  references: readonly Reference[],
  inside: ReadonlySet<Block>,
  via: string | undefined,
): ContextEntry[] {
  const ids = new Set([...inside].map(({ id }) => id));
  const citing = references.filter(
    ({ site, finding }) =>
      !inside.has(site.block) && finding.relatedSessionId === via && ids.has(finding.targetId ?? ""),
  );
  return [...grouped(citing, ({ site }) => site.block.id).values()].map((each) => {
    const [{ site: first }, { site: last }] = [each[0], each.at(-1)] as [Reference, Reference];
    const { start, end } = sentencesAround(first.block.text, { start: first.start, end: last.end }, REACH);
    return entryOf(file, { blocks: [first.block], start, end });
  });
}

function unresolvedIn({ site: { citation, label }, finding: { status, source } }: Reference): string[] {
  const name = `${citation?.word ?? ""} ${label}`.trim();
  if (status === "broken") return [`${name} (broken)`];
  return status === "external" ? [`${name} (${source ?? "another document"})`] : [];
}
