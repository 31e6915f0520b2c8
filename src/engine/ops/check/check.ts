import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type CheckRequest,
  type CheckResponseSchema,
  FindingKind,
  type FindingSchema,
} from "../../../../gen/morph/v1/check_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { InternalKeys } from "../../index/comments/internal-comments.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { rangeTest, scopeOf } from "../../index/locate/scope.js";
import { placeOf } from "../../index/places/place.js";
import { type RelatedFile, relatedFilesOf } from "../../index/references/related.js";
import type { CallContext } from "../../model/call-context.js";
import { type Document, derived } from "../../model/document.js";
import { unreadableIn } from "../../model/facts.js";
import { notCheckedIn } from "../../model/languages.js";
import { openOther } from "../../model/other-file.js";
import { clipText, firstBlock, type Passage, snippetOf } from "../../model/passage.js";
import { digestOf } from "../../text/digest.js";
import { countUp, grouped } from "../../text/grouped.js";
import { camelCase } from "../../text/letter-case.js";
import { oneLine } from "../../text/one-line.js";
import { pageOf } from "../../text/paging.js";
import { blanksIn } from "../blanks/blanks.js";
import { blankFindings } from "./blank-findings.js";
import { ERROR, type Finding, type Inspection } from "./finding.js";
import { newAmong } from "./new-findings.js";
import { numberingFindings, referenceFindings } from "./reference-findings.js";
import { changeFindings, commentFindings } from "./review-findings.js";
import { checkTerms } from "./term-findings.js";
import { numberFindings, unbalancedFindings } from "./wording-findings.js";

export interface CheckCounts {
  readonly ready: boolean;
  readonly errorCount: number;
  readonly counts: Record<string, number>;
}

/** A contract may have dozens of each, which must not push the few plain slips off the first page. */
const LATER_KINDS = [
  FindingKind.UNDEFINED_TERM,
  FindingKind.MISSING_SCHEDULE,
  FindingKind.UNUSED_TERM,
  FindingKind.DRAFTING_NOTE,
  FindingKind.BLANK,
  FindingKind.COMMENT,
  FindingKind.PENDING_CHANGE,
];
const LONGEST_SNIPPET = 160;

/** What the wording alone decides. */
function inspectWording(document: Document, related: readonly RelatedFile[]): Inspection {
  const blanks = blanksIn(document);
  const terms = checkTerms(document, related, blanks);
  const findings = [
    ...numberingFindings(document),
    ...terms.findings,
    ...numberFindings(document),
    ...unbalancedFindings(document),
    ...blankFindings(document, blanks),
  ];
  return { ...terms, findings };
}

/** A caller pages through the list, or narrows it, with no edit in between. */
const inspectedWordingOf = derived("wording", (document) => inspectWording(document, []));

/** Errors come first. Within each severity slips come first, in the document's order. */
export function inspectDocument(
  document: Document,
  related: readonly RelatedFile[] = [],
  internal?: InternalKeys,
): Inspection {
  const wording = related.length > 0 ? inspectWording(document, related) : inspectedWordingOf(document);
  const findings = [
    ...referenceFindings(document, related),
    ...wording.findings,
    ...changeFindings(document),
    ...commentFindings(document, internal),
  ];
  const orderOf = ({ passages: [passage] }: Finding): number =>
    passage ? firstBlock(passage).order : document.allBlocks.length;
  findings.sort(
    (a, b) =>
      a.severity - b.severity ||
      LATER_KINDS.indexOf(a.kind) - LATER_KINDS.indexOf(b.kind) ||
      orderOf(a) - orderOf(b) ||
      (a.passages[0]?.start ?? 0) - (b.passages[0]?.start ?? 0),
  );
  const unread = notCheckedIn(document, "Typed references, terms, numbers in words and drafting notes");
  return {
    findings,
    notChecked: [...unreadableIn(document), ...unread, ...wording.notChecked],
    warnings: [...wording.warnings],
  };
}

export function check(
  document: Document,
  request: CheckRequest,
  call: CallContext,
): MessageInitShape<typeof CheckResponseSchema> {
  const isInScope = hasAddress(request) && rangeTest(document, scopeOf(document, request, { section: true }));
  const related = relatedFilesOf(call);
  const inspection = inspectDocument(document, related, call.internalComments);
  const earlier = call.attachments?.find(({ isEarlier }) => isEarlier);
  const before = earlier && inspectDocument(openOther(earlier, "The earlier revision"), related, call.internalComments);
  const listed = (before ? newAmong(inspection.findings, before.findings) : inspection.findings).flatMap((finding) => {
    if (request.kinds.length > 0 && !request.kinds.includes(finding.kind)) return [];
    const passage = finding.passages.find(({ blocks }) => !isInScope || blocks.some(isInScope));
    return passage || !isInScope ? [{ finding, passage }] : [];
  });
  const cursors = cursorsOf(listed.map(({ finding }) => finding));
  const { items, total, nextCursor } = pageOf(listed, request, (_, at) => cursors[at] as string);
  return {
    ...verdictOf(inspection),
    notChecked: inspection.notChecked,
    total,
    counts: countsOf(listed.map(({ finding }) => finding)),
    findings: items.map(({ finding, passage }) => describeFinding(document, finding, passage)),
    nextCursor,
    evaluatedRevision: call.revision,
    warnings: inspection.warnings,
  };
}

/**
 * For a file that leaves, with the reasons for what was not checked. One whose styles or numbering cannot be read may
 * still leave, and is not ready.
 */
export function checkCountsOf(document: Document): { check: CheckCounts; notChecked: string[] } {
  try {
    const inspection = inspectDocument(document);
    return {
      check: { ...verdictOf(inspection), counts: countsOf(inspection.findings) },
      notChecked: inspection.notChecked,
    };
  } catch (error) {
    if (!(error instanceof MorphError)) throw error;
    return {
      check: { ready: false, errorCount: 0, counts: {} },
      notChecked: [`The copy was not checked. ${error.message}`],
    };
  }
}

function verdictOf({ findings, notChecked }: Inspection): Omit<CheckCounts, "counts"> {
  const errorCount = findings.filter(({ severity }) => severity === ERROR).length;
  return { ready: errorCount === 0 && notChecked.length === 0, errorCount };
}

function countsOf(findings: readonly Finding[]): Record<string, number> {
  const nameOf = ({ kind }: Finding): string => camelCase(FindingKind[kind]);
  return Object.fromEntries([...grouped(findings, nameOf)].map(([name, { length }]) => [name, length]));
}

/** Each holds while findings in other paragraphs are mended. */
function cursorsOf(findings: readonly Finding[]): string[] {
  const taken = new Map<string, number>();
  return findings.map(({ kind, text, id, passages: [passage] }) => {
    const name = `${passage ? firstBlock(passage).id : ""}-${kind}-${digestOf([id ?? text]).slice(0, 6)}`;
    return `${name}-${countUp(taken, name)}`;
  });
}

function describeFinding(
  document: Document,
  { kind, severity, message, text, id, fix, place, isPrivate, passages }: Finding,
  passage: Passage | undefined = passages[0],
): MessageInitShape<typeof FindingSchema> {
  const snippet = passage && !isPrivate ? oneLine(snippetOf(passage).text) : "";
  return {
    kind,
    severity,
    message,
    place: place ?? (passage && placeOf(document, firstBlock(passage))),
    blockId: passage && firstBlock(passage).id,
    text: (!isPrivate && clipText(text, LONGEST_SNIPPET / 2)) || undefined,
    snippet: snippet && snippet !== text ? clipText(snippet, LONGEST_SNIPPET) : undefined,
    id,
    fix,
  };
}
