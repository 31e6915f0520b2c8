// Compares what a reference shows with the clause that it means.
import { ReferenceFault, ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { languageOf } from "../../model/languages.js";
import type { Block } from "../../model/records.js";
import { plainWords } from "../../text/plain-words.js";
import type { Clause } from "../outline/clause.js";
import type { Outline } from "../outline/outline.js";
import { isPartial, labelFor } from "./label-form.js";
import { broken, captionOf, type ReferenceFinding, type Site } from "./reference.js";
import { isCaptionOf } from "./resolve-citation.js";
import type { Timeline } from "./timeline.js";

const LONGEST_CAPTION = 80;
const OPENING_PARAGRAPHS = 3;

/** How a typed reference names its clause. */
export interface ClauseNaming {
  /** The part of the number that runs within the clause's text, and stays as it is. */
  readonly rest?: string;
  /** Whether it counts within the clause that it stands in. */
  readonly isRelative?: boolean;
  /** The clause that its number named, in the outline that it was written against. */
  readonly clause?: Clause;
}

const labelOf = (
  { document }: Timeline,
  site: Site,
  clause: Clause,
  { rest = "", isRelative = false }: ClauseNaming = {},
): string =>
  site.label === clause.number + rest
    ? site.label
    : labelFor(site, clause, rest, isPartial(site, clause, isRelative), languageOf(document));

export function judge(timeline: Timeline, site: Site, meantId: string, naming: ClauseNaming = {}): ReferenceFinding {
  const clause = timeline.clauseNow(meantId);
  if (!clause) return judgeUnnumbered(timeline, site, meantId);
  const target = { meantId, targetId: clause.id };
  if (site.kind === ReferenceKind.CONTENTS && clause.id !== meantId)
    return { ...target, status: "drifted", fault: ReferenceFault.MOVED, isUnlisted: true };
  const label = naming.clause?.number === clause.number ? site.label : labelOf(timeline, site, clause, naming);
  const currentLabel = label === site.label ? undefined : label;
  const currentCaption = naming.rest ? undefined : captionFor(timeline, site, clause);
  const isEnding = isPartial(site, clause, naming.isRelative === true);
  const rival = miscaptioned(timeline, site, clause);
  const hasLeftList = isEnding && !site.bookmark && clause.id !== meantId && doubtOf(timeline, clause, meantId, true);
  if (hasLeftList) return { ...target, status: "drifted", fault: ReferenceFault.MOVED, reason: hasLeftList };
  if (currentLabel === undefined && currentCaption === undefined)
    return rival ? { ...target, status: "doubtful", ...rival } : { ...target, status: "sound" };
  const drifted = { ...target, status: "drifted", fault: ReferenceFault.MOVED, currentLabel, currentCaption } as const;
  if (currentLabel !== undefined && isStale(timeline, site, meantId)) {
    const reason = `It points at ${timeline.current.labelOf(clause)}, and did not show its number before any edit either. The link may be what is wrong.`;
    return { ...drifted, fault: ReferenceFault.STALE, staleKeys: [staleKeyOf(site)], reason };
  }
  // A field is tied to its clause whatever its caption says, and a caption that is no title names no other.
  if (rival && !site.bookmark && !rival.currentCaption) return { ...drifted, ...rival };
  return { ...drifted, reason: doubtOf(timeline, clause, meantId, false) };
}

export const staleKeyOf = ({ bookmark, block, label }: Site): string => `${bookmark ?? block.id} ${label}`;

/** A typed reference is never stale, as its number is all that says what it means. */
function isStale(timeline: Timeline, site: Site, meantId: string): boolean {
  if (site.kind === ReferenceKind.HARDCODED) return false;
  return timeline.isStale(staleKeyOf(site), () => {
    if (site.writtenIn) return false;
    const [before, now] = [clauseBefore(timeline, meantId), timeline.clauseNow(meantId)];
    if (!before) return false;
    return site.writtenIn === 0 ? before.key === now?.key : labelOf(timeline, site, before) !== site.label;
  });
}

const clauseBefore = ({ original }: Timeline, id: string): Clause | undefined =>
  original.startingAt(original.indexOf(id));

function judgeUnnumbered(timeline: Timeline, site: Site, meantId: string): ReferenceFinding {
  const block = timeline.document.find(meantId) as Block | undefined;
  const isLeft = block?.paragraphs.some(({ id, hasContent }) => id === meantId && hasContent) && block.index >= 0;
  if (!block || (!isLeft && (block.hasTrackedChanges || block.index < 0))) {
    return site.kind === ReferenceKind.CONTENTS
      ? { status: "drifted", fault: ReferenceFault.MOVED, meantId, isUnlisted: true }
      : broken("The clause that it meant is struck or gone.", meantId);
  }
  // A bookmark may lie in a paragraph below its number, or on something that Word numbers within the text.
  if (site.label === "" || (site.bookmark && !clauseBefore(timeline, meantId) && site.label !== "0")) {
    return { status: "sound", meantId, targetId: block.id };
  }
  return broken("The paragraph that it points at has no number.", meantId);
}

/** The title that a caption should now show. Only a pending change of the title puts a caption out of date. */
function captionFor(timeline: Timeline, site: Site, clause: Clause): string | undefined {
  const { current, document } = timeline;
  const isTitleChanged = [0, 1].some((below) => document.blocks[clause.index + below]?.hasTrackedChanges);
  const caption = isTitleChanged ? captionOf(site) : undefined;
  const title = caption && current.titleOf(clause);
  if (!caption || !title || plainWords(title) === plainWords(caption)) return undefined;
  const before = timeline.clauseIn(timeline.original, clause);
  const former = before ? plainWords(timeline.original.titleOf(before)) : undefined;
  const wasRight = former === plainWords(caption) || (site.isCaptionWritten && former !== plainWords(title));
  return wasRight ? title : undefined;
}

/** Why a drifted reference cannot be repaired with certainty. */
function doubtOf(timeline: Timeline, clause: Clause, meantId: string, isEnding: boolean): string | undefined {
  if (clause.id !== meantId) {
    const before = clauseBefore(timeline, meantId);
    const hasLeft = (then: Clause | undefined, now: Clause | undefined): boolean =>
      before !== undefined && then?.id !== now?.id && (then && timeline.clauseNow(then.id)) !== now;
    // Where clauses count on through the parts, a number needs no part to go with it.
    const staysInParts =
      before?.scope?.isPart && clause.scope?.isPart && timeline.current.labelOf(clause) === clause.number;
    if (!staysInParts && hasLeft(before?.scope, clause.scope))
      return `Its clause is now ${timeline.current.labelOf(clause)}.`;
    if (isEnding && hasLeft(before?.parent, clause.parent)) return "Its item moved to another list.";
  }
  return undefined;
}

type Proposal = Pick<ReferenceFinding, "fault" | "reason" | "currentLabel" | "currentCaption">;

/** Says so if a caption is the title of another clause than the one that the number names. */
function miscaptioned(timeline: Timeline, site: Site, clause: Clause): Proposal | undefined {
  const { current } = timeline;
  const caption = site.kind === ReferenceKind.CONTENTS ? undefined : captionOf(site);
  if (!caption || site.isCaptionWritten) return undefined;
  for (let around: Clause | undefined = clause; around; around = around.parent) {
    if (isCaptionOf(current, around, caption)) return undefined;
  }
  const before = timeline.clauseIn(timeline.original, clause);
  if (before && isCaptionOf(timeline.original, before, caption)) return undefined;
  const other = timeline.titled(caption).find(({ index }) => !clause.contains(index));
  if (!other) return site.citation?.isDivision ? undefined : unrelated(current, clause, caption);
  const reason = `Its number means ${current.labelOf(clause)}, but its caption is the title of ${current.labelOf(other)}.`;
  // Word would undo a change of a field's number.
  const repair = site.bookmark ? { currentCaption: current.titleOf(clause) || undefined } : byCaption(timeline, site);
  return { fault: ReferenceFault.DISAGREES, reason, ...repair };
}

/** Says so if a caption that reads as a title shares no word with a titled clause or the titles around it. */
function unrelated(outline: Outline, clause: Clause, caption: string): Proposal | undefined {
  const stems = stemsOfCaption(caption);
  const title = outline.titleOf(clause);
  if (stems.length === 0 || title === "" || title.length > LONGEST_CAPTION || /[\d“"]/.test(caption)) return undefined;
  const around = [clause.parent, clause.parent?.parent].map((each) => (each ? outline.titleOf(each) : ""));
  const paragraphs = outline.paragraphs.slice(clause.index, Math.min(clause.end, clause.index + OPENING_PARAGRAPHS));
  const text = [title, ...around, ...paragraphs.map(({ record }) => record.text.replaceAll(`(${caption})`, ""))]
    .join(" ")
    .toLowerCase();
  if (stems.some((stem) => text.includes(stem))) return undefined;
  const reason = `Its caption is "${caption}", but ${outline.labelOf(clause)} is titled "${title}".`;
  return { fault: ReferenceFault.DISAGREES, reason, currentCaption: title };
}

/** Proposes the number of the one clause whose title the caption is. */
export function byCaption(timeline: Timeline, site: Site): Proposal {
  const caption = captionOf(site);
  const [clause, rival] = caption ? timeline.titled(caption) : [];
  const label =
    clause && !rival && clause.isScope === site.citation?.isDivision ? labelOf(timeline, site, clause) : site.label;
  return { currentLabel: label === site.label ? undefined : label };
}

/** The starts of its longer words, in lower case. */
export const stemsOfCaption = (caption: string): string[] =>
  caption.toLowerCase().match(/\p{sc=Latin}{4,5}(?<!\p{L}{6})|\p{sc=Han}{2}/gu) ?? [];
