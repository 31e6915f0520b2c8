// Whether a clause's extent is certain. It is worked out when asked for, from the whole wording.

import {
  announcesSignatures,
  divisionLabelOf,
  introduces,
  isOnlyTitle,
  isPageNumber,
  isProse,
  isSignatureLine,
  isVacant,
  opensQuotedClause,
  startsWithTitle,
  typedLabelOf,
} from "../../text/cues.js";
import { partsOf } from "../../text/labels.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { anyOf, isWordFor, labelFormsOf, singularOf } from "../../text/outline-words.js";
import { firstIndex } from "../../text/sequence.js";
import type { Clause } from "./clause.js";
import { namesItsHost, wordsAfter } from "./clause.js";
import { headingBetween, signaturesBetween } from "./endings.js";
import {
  firstMatchIn,
  type HiddenLabel,
  hiddenNumberIn,
  itemLabelLike,
  LEADS_TO_CITATION,
  successorsOf,
} from "./hidden-labels.js";
import { stepCost } from "./label-evidence.js";
import type { Outline } from "./outline.js";
import { cellOf, filledAfter, filledBefore, type OutlineParagraph } from "./outline-paragraphs.js";

/** Where else a clause may end. With an `offset`, that is within the paragraph. */
export interface Doubt extends HiddenLabel {
  /** What may start there, such as `the next clause`. */
  readonly what: string;
}

/** A clause with the last of its sub-clauses, and the clause that comes after them all. */
interface Extent {
  readonly outline: Outline;
  readonly clause: Clause;
  readonly last: Clause;
  readonly next: Clause | undefined;
  /** The paragraphs from the last numbered label in it to its end. Whatever ends it unnoticed lies there. */
  readonly tail: readonly [number, number];
}

const ATTACHMENT = new RegExp(
  String.raw`(?<!\S)(${anyOf(labelFormsOf(["attachments"]).map((word) => word.toUpperCase()))})\s+"?(?:[A-Z]{1,4}|\d[\d.]*)(?:-\d+)?"?(?!\S)`,
  "gu",
);
const SIGNER = inAnyLanguage(({ proofreading: { signs, signer } }) => `${signs}|${signer}`);
const SIGNED = new RegExp(String.raw`\/s\/|(?:^|\s)${SIGNER}\s?[:：_]\s*_{3}|^[\s[]*_{10,}[\s\]]*$`, "giu");
const RUN_ON_ITEM = new RegExp(
  String.raw`(?<=[.;,:] (?:${inAnyLanguage(({ terms }) => terms.joins)} )?)\(\w{1,5}\)(?= )`,
  "gu",
);
/** The name of an attachment in a language that Morph does not know. */
const WORD_AND_NUMBER = /^\p{Lu}\p{L}+(?: \p{L}{1,3}\.?)? (?:\d{1,2}|[A-Z]|[IVX]+)\s*(?:$|[-–—:] )/gu;
const TESTIMONIUM = /(?<=[.\]] )\p{Lu}{2}/gu;

export function doubtAbout(outline: Outline, clause: Clause): Doubt | undefined {
  const { clauses } = outline;
  const after = firstIndex(clauses.length, (at) => (clauses[at] as Clause).index >= clause.end);
  const last = clauses[after - 1] as Clause;
  let numbered = last;
  while (numbered !== clause && numbered.kind === "item" && numbered.parent) numbered = numbered.parent;
  const extent = { outline, clause, last, next: clauses[after], tail: [numbered.index, clause.end] as const };
  if (clause.isAttachment) return otherAttachment(extent) ?? signaturesOfAgreement(extent);
  const doubts = [
    clause.kind === "item" ? runOnItem(extent) : nextClause(extent),
    ...(isLastOfAll(extent) ? backMatter(extent) : []),
  ];
  return doubts.filter((doubt) => doubt !== undefined).sort((a, b) => a.index - b.index)[0] ?? strayAfter(extent);
}

const starting = (what: string, place: HiddenLabel | number | undefined): Doubt | undefined =>
  place === undefined ? undefined : { what, ...(typeof place === "number" ? { index: place, offset: 0 } : place) };

const textAt = ({ paragraphs }: Outline, index: number): string => paragraphs[index]?.record.text ?? "";

/** Whether no later clause of its sequence tells where it ends. */
function isLastOfAll({ clause, next }: Extent): boolean {
  if (!next) return true;
  if (next.isScope) return !next.isPart;
  return clause.depth === 0
    ? next.kind !== clause.kind || next.scope !== clause.scope
    : next.kind === "item" && next.depth === 0 && next.count === 1;
}

/** A clause that the sequence lacks may lie in this one, with a label that was not read. */
function nextClause({ outline, clause, last, next, tail }: Extent): Doubt | undefined {
  if (clause.kind !== "numbered") return undefined;
  const goesOn = next?.kind === "numbered" && next.scope === clause.scope;
  const { parts } = clause.label;
  const hidden = successorsOf(parts)
    // Where a sibling follows, no later number of its parent's can come before that.
    .filter(
      (number) => !goesOn || next.label.parts.slice(0, number.length).join() !== parts.slice(0, number.length).join(),
    )
    .filter(
      (number) =>
        !outline.numbered(number.join(".")).some(({ scope, kind }) => kind === "numbered" && scope === clause.scope),
    )
    .flatMap((number) => hiddenNumberIn(outline, tail, number, goesOn) ?? []);
  const isGap = !goesOn || stepCost((last.kind === "numbered" ? last : clause).label, next.label) > 0;
  const unread = firstMatchIn(outline.paragraphs, [clause.index + 1, clause.end], /^(?=\S)/g, (_, index) =>
    looksLikePeer(outline, clause, index, isGap && index > tail[0]),
  );
  return starting("the next clause", [...hidden, ...(unread ? [unread] : [])].sort((a, b) => a.index - b.index)[0]);
}

/** Whether a paragraph that starts no clause has a title after a number of this rank, or after a garbled number. */
function looksLikePeer(outline: Outline, clause: Clause, index: number, isGap: boolean): boolean {
  const paragraph = outline.paragraphs[index] as OutlineParagraph;
  const { text } = paragraph.record;
  const above = textAt(outline, filledBefore(outline.paragraphs, index));
  if (outline.startingAt(index) || paragraph.number || cellOf(paragraph) || !clause.isTyped) return false;
  const label = typedLabelOf(text);
  if (!label) {
    const garbled = /^(?:\p{L}{2,12}\.? )?[\dIl[\]/]{1,12}\.(?:[\dIlO[\]/]{1,12}\.?)*\s+(?=\p{Lu})/u.exec(text)?.[0];
    return isGap && garbled !== undefined && /\d/.test(garbled) && startsWithTitle(text.slice(garbled.length));
  }
  const parts = partsOf(label.number);
  const isPeer =
    parts.length === clause.label.parts.length && (label.word && singularOf(label.word)) === clause.label.word;
  if (!isPeer || label.isBare || !/^\d/.test(parts[0] as string) || label.number.endsWith(")")) return false;
  const isQuoted =
    introduces(above) || opensQuotedClause(above) || (typedLabelOf(above) && !outline.startingAt(index - 1));
  return !isQuoted && /[.;]["”)]?\s*$/.test(above) && /^\p{Lu}/u.test(text.slice(label.textStart));
}

/** The next item of a list may go on in the same paragraph: `(b) this; and (c) that`. */
function runOnItem({ outline, clause, next }: Extent): Doubt | undefined {
  if (!clause.isTyped || !clause.label.isItem || !clause.label.written.number.startsWith("(")) return undefined;
  if (next?.kind === "item" && next.counting === clause.counting && next.count === clause.count + 1) return undefined;
  const [own, following] = [clause.count, clause.count + 1].map((count) => itemLabelLike(clause, count)) as [
    string,
    string,
  ];
  let hasOwnList = false;
  const found = firstMatchIn(
    outline.paragraphs,
    [clause.index, clause.end],
    RUN_ON_ITEM,
    ({ 0: label, input, index }) => {
      hasOwnList ||= input.lastIndexOf(` ${own} `, index) > 0;
      return label === following && !hasOwnList;
    },
  );
  return starting("the next item", found);
}

/** What may follow the last clause without a sign that Morph knows. */
function backMatter({ outline, clause, last, tail }: Extent): (Doubt | undefined)[] {
  const { paragraphs } = outline;
  const closing = firstMatchIn(
    paragraphs,
    tail,
    TESTIMONIUM,
    ({ input, index }) => announcesSignatures(input.slice(index, index + 200)) && !/\]\s*$/.test(input),
  );
  const signed = firstMatchIn(paragraphs, [tail[0] + 1, tail[1]], SIGNED);
  const isAfterSentence = ({ input }: RegExpExecArray, index: number): boolean =>
    !isPageNumber(input) &&
    !outline.startingAt(index) &&
    !cellOf(paragraphs[index] as OutlineParagraph) &&
    /\.\s*$/.test(textAt(outline, filledBefore(paragraphs, index)));
  const mayBeSigned = !clause.scope || clause.scope.isPart;
  return [
    starting("a heading of its own", headingBetween(outline, last.label, clause.end)),
    starting("an attachment", firstMatchIn(paragraphs, [tail[0] + 1, tail[1]], WORD_AND_NUMBER, isAfterSentence)),
    starting("the signatures", closing ?? (signed && firstAfterText(outline, last, signed.index))),
    starting("the signatures", mayBeSigned && !signed ? unannouncedClosing(outline, last, clause.end) : undefined),
    starting("the signatures", mayBeSigned ? trailingLines(outline, tail) : undefined),
    starting(
      "an attachment",
      hiddenAttachment(outline, tail, () => true),
    ),
  ];
}

/** Names, places and dates are short lines after the last sentence, in any language. */
function trailingLines(outline: Outline, [start, end]: readonly [number, number]): number | undefined {
  const { paragraphs } = outline;
  const isLine = (text: string): boolean => !isProse(text) && text.length < 100 && !/[.;。；]\W*$/.test(text);
  let first: number | undefined;
  for (let at = filledBefore(paragraphs, end); at >= start; at = filledBefore(paragraphs, at)) {
    const text = textAt(outline, at);
    if (cellOf(paragraphs[at] as OutlineParagraph) || isVacant(text)) return undefined;
    if (outline.startingAt(at) || !isLine(text)) return /\p{L}{3}[.。]\W*$|。$/u.test(text) ? first : undefined;
    first = at;
  }
  return undefined;
}

/** Where the body is not signed, the signatures after the last attachment may be those of the whole agreement. */
function signaturesOfAgreement({ outline, clause, last, next }: Extent): Doubt | undefined {
  const { paragraphs, clauses } = outline;
  const first = clauses.findIndex(({ isAttachment }) => isAttachment);
  const body = clauses[first - 1];
  if (next || !body) return undefined;
  const isSigned = paragraphs
    .slice(body.index + 1, clauses[first]?.index)
    .some(({ record: { text } }) => isSignatureLine(text) || text.search(SIGNED) >= 0);
  return isSigned
    ? undefined
    : starting("the signatures of the agreement itself", signaturesBetween(paragraphs, last.index, clause.end));
}

/** The paragraph after the running text that is nearest above another. */
function firstAfterText(outline: Outline, last: Clause, index: number): number {
  let at = index;
  while (at - 1 > last.index && !isProse(textAt(outline, at - 1))) at--;
  return Math.min(index, filledAfter(outline.paragraphs, at - 1));
}

/** Where no words announce the signatures, the last paragraph above them may, in words that Morph does not know. */
function unannouncedClosing(outline: Outline, last: Clause, end: number): number | undefined {
  const { paragraphs } = outline;
  const below = filledAfter(paragraphs, end - 1);
  const isSigned =
    below < paragraphs.length &&
    signaturesBetween(paragraphs, end - 1, Math.min(below + 12, paragraphs.length)) !== undefined;
  if (!isSigned || announcesSignatures(textAt(outline, below))) return undefined;
  let first = last.index;
  if (isOnlyTitle(wordsAfter(last.label)))
    do first = filledAfter(paragraphs, first);
    while (first < end && !/[.。]\s*$/.test(textAt(outline, first)));
  // After a colon, the clause's text goes on to the end of that sentence.
  while (first < end && /[:;：；]\s*$/.test(textAt(outline, first))) first = filledAfter(paragraphs, first);
  const second = filledAfter(paragraphs, first);
  return second < end && /[.。]\W*$/.test(textAt(outline, first)) && !cellOf(paragraphs[second] as OutlineParagraph)
    ? second
    : undefined;
}

/** The name of an attachment in capitals, at the start or the end of a paragraph that starts none. */
function hiddenAttachment(
  outline: Outline,
  range: readonly [number, number],
  test: (name: string) => boolean,
): HiddenLabel | undefined {
  return firstMatchIn(outline.paragraphs, range, ATTACHMENT, ({ 0: name, input, index: offset }, index) => {
    if (offset === 0 && outline.startingAt(index)) return false;
    const [before, rest] = [input.slice(0, offset), input.slice(offset + name.length)];
    const isCited = LEADS_TO_CITATION.test(before.slice(-30)) || /^\s+(?:\p{Ll}|HERE|IS\b)/u.test(rest);
    return !isCited && (offset === 0 || !/\p{Ll}{3}.*\p{Ll}{3}/u.test(rest.slice(0, 20))) && test(name);
  });
}

/** An attachment ends at the next, whose name may not have been read, or which may only seem to lie within it. */
function otherAttachment({ outline, clause, next }: Extent): Doubt | undefined {
  const isOther = (name: string): boolean => {
    const label = divisionLabelOf(name);
    const word = singularOf(label?.word ?? "");
    if (!label || !isWordFor("attachments", word)) return false;
    const named = outline.divisions(word, partsOf(label.number).join("."));
    return named.length === 0;
  };
  const hidden = hiddenAttachment(outline, [clause.index, clause.end], isOther);
  if (hidden) return starting("another attachment", hidden);
  const isWholeFile = clause === outline.clauses[0];
  const inner = outline.scopes.find((each) => {
    if (each.parent !== clause || !each.isAttachment || namesItsHost(each.label)) return false;
    if (each.word === clause.word) return each.label.written.number.includes("-");
    return (
      !isWholeFile &&
      next?.word !== clause.word &&
      !outline.scopes.some(({ word, parent, index }) => word === each.word && parent && index < clause.index)
    );
  });
  return starting("an attachment of the agreement itself", inner?.index);
}

/** A lone number out of order, after which the sequence goes on, may be a line of this clause's text. */
function strayAfter({ outline, clause, next }: Extent): Doubt | undefined {
  if (
    clause.kind !== "numbered" ||
    next?.kind !== "numbered" ||
    next.label.written.isCertain ||
    next.index !== clause.end
  )
    return undefined;
  const after = outline.startingAt(next.end);
  const isStray =
    after?.kind === "numbered" &&
    next.key !== clause.key &&
    stepCost(clause.label, after.label) === 0 &&
    stepCost(next.label, after.label) > 0;
  return isStray && stepCost(clause.label, next.label) > 0
    ? { what: "more of this clause", index: next.end, offset: 0 }
    : undefined;
}
