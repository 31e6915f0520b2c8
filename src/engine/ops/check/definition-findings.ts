// The terms that are defined and never used, twice, or only in hidden text.

import { FindingKind } from "../../../../gen/morph/v1/check_pb.js";
import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { outlineOf } from "../../index/outline/outline.js";
import { shownBlockOf } from "../../index/places/shown-text.js";
import type { Definition } from "../../index/terms/term-definitions.js";
import type { Term } from "../../index/terms/terms.js";
import type { Document } from "../../model/document.js";
import type { Passage } from "../../model/passage.js";
import { holdsHiddenText } from "../../model/unseen-content.js";
import { announcesSignatures, breaksOff, isClosing } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { firstIndex } from "../../text/sequence.js";
import { givesMeaning } from "../../text/term-words.js";
import { ERROR, type Finding, passageIn, quoted, WARNING } from "./finding.js";

/** A longer paragraph that starts with `Signature` is a clause about signing. */
const LONGEST_SIGNATURE_LINE = 160;
/** The room for `" shall mean any`. */
const LONGEST_VERB = 24;
const LONGEST_POINTER = 120;
/** `Proceeds (Actual)` and `Proceeds (Projected)` are two terms. */
const QUALIFIER = /^ \(\p{Lu}\p{L}+\)/u;
const POINTS_AT_PART = new RegExp(
  String.raw`\s${inAnyLanguage(({ proofreading }) => proofreading.capitals?.parts.replace(/\s+/g, "|") ?? "")}\b`,
  "i",
);

const passageOf = ({ block, start, end }: Definition): Passage => passageIn(block, start, end);

/** How near each other the names of one thing stand, as in `"Dollars" and "$"`. */
const ALIAS_GAP = 24;

/** A term counts as used if it is in another letter case, or if another name for the same thing is. */
export function unusedFindings(terms: readonly Term[], respelt: ReadonlySet<Term>): Finding[] {
  const isUsed = (term: Term): boolean => !term.isUnused || respelt.has(term);
  const used = grouped(
    terms
      .filter(isUsed)
      .flatMap(({ definitions: [own = []] }) => own)
      .sort((a, b) => a.start - b.start),
    ({ block }) => block,
  );
  const hasUsedAlias = ({ block, start, end }: Definition): boolean => {
    const others = used.get(block) ?? [];
    const next = firstIndex(others.length, (at) => (others[at] as Definition).start > start);
    return others
      .slice(Math.max(0, next - 1), next + 1)
      .some(
        (other) =>
          Math.max(other.start - end, start - other.end) < ALIAS_GAP &&
          !/[.;()]\s/.test(block.text.slice(Math.min(end, other.end), Math.max(start, other.start))),
      );
  };
  return terms.flatMap((each) => {
    const {
      term,
      definitions: [own = []],
    } = each;
    if (
      isUsed(each) ||
      own.length === 0 ||
      !/^(?=.*\p{L})[^[\],]+$/u.test(term) ||
      own.some(hasUsedAlias) ||
      !own.some(isFormal)
    )
      return [];
    return {
      kind: FindingKind.UNUSED_TERM,
      severity: WARNING,
      message: `${quoted(term)} is defined, and never used.`,
      passages: own.map(passageOf),
      text: term,
      isAboutName: true,
    };
  });
}

/** Whether it opens a sentence or stands in brackets. `The term "Agent" shall then mean the successor` does neither. */
function isFormal({ block: { text }, start, end, kind, isEntry }: Definition): boolean {
  // What follows a number, as in `Statement No. 87, "Accounting for Pensions"`, is a title.
  if (/\d, ["“]$/.test(text.slice(Math.max(0, start - 4), start))) return false;
  if (kind === DefinitionKind.INLINE)
    return /^\W{0,3}(?:[)）.;]|$)|^[^.()]{0,60}["”]\)/.test(text.slice(end, end + 80));
  return isEntry || /[.;:。]\s*(?:\p{L}{1,3} )?\W{1,2}$/u.test(text.slice(Math.max(0, start - 10), start));
}

/** `"Lender": see the preamble` gives no second meaning, and nor does `"Fee" means the fee under clause 4`. */
function cites({ block: { text }, end, isEntry }: Definition, reach: number): boolean {
  const isOnlyNumber = text.length - end < LONGEST_VERB && /\d\.\d/.test(text.slice(end));
  return isEntry && (isOnlyNumber || POINTS_AT_PART.test(text.slice(end, end + reach)));
}

/** Whether words such as `means` follow it. */
const hasVerb = ({ block: { text }, end }: Definition): boolean =>
  givesMeaning(text.slice(end, end + LONGEST_POINTER).replace(/^["”’»]/, ""));

/** Where small capitals were lost, `"Subsidiary" means any subsidiary of` follows the entry for `"subsidiary"`. */
function narrows({ block, term, end }: Definition, previous: Definition | undefined): boolean {
  const mayBeTwin = previous?.isEntry && term === term.toUpperCase();
  return !!mayBeTwin && block.text.slice(end, end + LONGEST_VERB + term.length).includes(term.toLowerCase());
}

export function duplicateFindings(document: Document, terms: readonly Term[]): Finding[] {
  const twice = terms.filter(({ isDefinedTwice }) => isDefinedTwice);
  if (twice.length === 0) return [];
  const signatures = document.blocks.flatMap(({ text, index }) =>
    (text.length < LONGEST_SIGNATURE_LINE ? isClosing(text) : announcesSignatures(text)) ? index : [],
  );
  return twice.flatMap((term) => duplicatesOf(document, term, signatures));
}

/** The definitions that give a meaning of their own. */
function meaningsAmong({ blocks }: Document, own: readonly Definition[]): Definition[] {
  const worded = own.filter((each, at) => {
    const goesOn =
      each.isEntry && each.start < 2 && breaksOff(blocks[each.block.index - 1]?.text ?? "") && !hasVerb(each);
    const isRepeated = own[at - 1]?.block === each.block || narrows(each, own[at - 1]);
    return each.kind !== DefinitionKind.POINTER && isFormal(each) && !isRepeated && !goesOn;
  });
  // An entry that cites a clause is taken to mean a name that is given there, within a sentence.
  const isSpeltOut = worded.filter(({ kind }) => kind !== DefinitionKind.INLINE).length > 1;
  return worded.filter((each) =>
    isSpeltOut ? hasVerb(each) || !cites(each, LONGEST_VERB) : !cites(each, LONGEST_POINTER),
  );
}

/** Each schedule, and each form that is signed by itself, may give a term a meaning of its own. */
function duplicatesOf(
  document: Document,
  { term, definitions: [own = []] }: Term,
  signatures: readonly number[],
): Finding[] {
  const outline = outlineOf(document);
  const wordings = meaningsAmong(document, own);
  const byScope = grouped(wordings, ({ block, end }) => {
    const owner = outline.ownerOf(block.index);
    const signed = firstIndex(signatures.length, (at) => (signatures[at] as number) >= block.index);
    return `${owner?.scopeOfText?.id} ${signed} ${QUALIFIER.exec(block.text.slice(end, end + LONGEST_VERB))?.[0]}`;
  });
  return [...byScope.values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return [];
    const place = clauseOf(document, first.block);
    return {
      kind: FindingKind.DUPLICATE_DEFINITION,
      severity: WARNING,
      message: `${quoted(term)} is defined here, and already ${place ? `in ${place}` : "above"}.`,
      passages: [...others, first].map(passageOf),
      text: term,
      isAboutName: true,
    };
  });
}

/** The page that is signed does not show such a definition. */
export function hiddenDefinitionFindings(document: Document, terms: readonly Term[]): Finding[] {
  if (terms.length === 0 || !holdsHiddenText(document)) return [];
  const isHidden = ({ block, start }: Definition): boolean => {
    const { hasHiddenText, runs } = shownBlockOf(document, block);
    return (
      hasHiddenText &&
      !runs.some((run) => !run.deletedBy && run.offset <= start && start < run.offset + run.end - run.start)
    );
  };
  return terms.flatMap(({ term, definitions: [own = [], ...others], uses: [uses = []] }) => {
    if (uses.length === 0 || others.some(({ length }) => length > 0) || !own.every(isHidden)) return [];
    return {
      kind: FindingKind.UNDEFINED_TERM,
      severity: ERROR,
      message: `${quoted(term)} is defined only in hidden text.`,
      passages: uses.map(({ block, start }) =>
        passageIn(block, start, Math.min(block.text.length, start + term.length)),
      ),
      text: term,
      isAboutName: true,
    };
  });
}
