import { FindingKind } from "../../../../gen/morph/v1/check_pb.js";
import { NumberingFaultKind, ReferenceFault, ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { numberingFaultsOf } from "../../index/outline/numbering-faults.js";
import { outlineOf } from "../../index/outline/outline.js";
import { type FaultyReference, faultyAmong } from "../../index/references/faults.js";
import { isCertain } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import type { RelatedFile } from "../../index/references/related.js";
import { Timeline } from "../../index/references/timeline.js";
import type { Document } from "../../model/document.js";
import type { Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { isVacant } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { titleCase } from "../../text/letter-case.js";
import { times } from "../../text/phrasing.js";
import { ERROR, type Finding, passageIn, quoted, WARNING } from "./finding.js";

const passageOf = ({ site }: FaultyReference): Passage => passageIn(site.block, site.start, site.end);

const nameOf = ({ site: { citation, label } }: FaultyReference): string =>
  citation ? `${titleCase(citation.word)} ${citation.number}` : label;

/** A list of schedules may keep a letter free: `Exhibit H [Reserved]`. */
const isReserved = ({ site: { block, end } }: FaultyReference): boolean =>
  isVacant(/^[\s:–—-]*\[[^\]]*\]/.exec(block.text.slice(end, end + 40))?.[0] ?? "");

export function referenceFindings(document: Document, related: readonly RelatedFile[]): Finding[] {
  const faulty = faultyAmong(referencesIn(new Timeline(document), { related }));
  const isMissing = ({ finding }: FaultyReference): boolean => finding.fault === ReferenceFault.MISSING_SCHEDULE;
  return [
    ...faulty.filter((each) => !isMissing(each)).map((each) => referenceFinding(each, related)),
    ...[
      ...grouped(
        faulty.filter((each) => isMissing(each) && !isReserved(each)),
        nameOf,
      ),
    ].map(([name, references]) => ({
      kind: FindingKind.MISSING_SCHEDULE,
      severity: ERROR,
      message: `${name} is cited ${times(references.length)}, and is not in ${related.length > 0 ? "this file or the related ones" : "this file"}.`,
      passages: references.map(passageOf),
      text: name,
      isAboutName: true,
    })),
  ];
}

function referenceFinding(reference: FaultyReference, related: readonly RelatedFile[]): Finding {
  const { finding, id, proposal } = reference;
  const text = nameOf(reference);
  const isEntry = reference.site.kind === ReferenceKind.CONTENTS;
  const subject = text === "" ? "A reference" : `The ${isEntry ? "contents entry" : "reference to"} ${quoted(text)}`;
  const [kind, state] =
    finding.status === "broken"
      ? [FindingKind.BROKEN_REFERENCE, "is broken"]
      : finding.status === "drifted"
        ? [FindingKind.DRIFTED_REFERENCE, "is out of date"]
        : [FindingKind.DOUBTFUL_REFERENCE, "is doubtful"];
  const isOldEntry = isEntry && finding.fault === ReferenceFault.STALE;
  const isSafe = isCertain(finding) && related.length === 0;
  return {
    kind,
    severity: finding.status === "doubtful" || isOldEntry ? WARNING : ERROR,
    message: [
      `${subject} ${state}.`,
      !isOldEntry && finding.reason,
      proposal && (isSafe ? proposal : `Proposal: ${proposal}`),
    ]
      .filter(Boolean)
      .join(" "),
    passages: [passageOf(reference)],
    text,
    id,
    fix: isSafe ? { op: { case: "fixReferences", value: { proposalIds: [id] } } } : undefined,
  };
}

/** A gap may be meant, as when a clause is left out and the rest keep their numbers. */
export function numberingFindings(document: Document): Finding[] {
  const outline = outlineOf(document);
  return numberingFaultsOf(outline).map(({ kind, clause, other }) => {
    const [text, isGap] = [outline.labelOf(clause), kind === NumberingFaultKind.GAP];
    const gap = other
      ? `The numbering jumps from ${outline.labelOf(other)} to ${text}.`
      : `The list starts at ${text}.`;
    return {
      kind: isGap ? FindingKind.NUMBERING_GAP : FindingKind.DUPLICATE_NUMBER,
      severity: isGap ? WARNING : ERROR,
      message: isGap ? gap : `An earlier clause is also numbered ${text}.`,
      passages: [passageIn(document.blocks[clause.index] as Block, 0, 0)],
      text,
    };
  });
}
