import { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import { FindingKind } from "../../../../gen/morph/v1/check_pb.js";
import type { Blank } from "../../index/blanks/blank.js";
import type { RelatedFile } from "../../index/references/related.js";
import { type Term, termsAmong } from "../../index/terms/terms.js";
import type { Document } from "../../model/document.js";
import { languageOf, languagesOf } from "../../model/languages.js";
import { blockRanges, firstBlock, type Passage, passageText, refOf } from "../../model/passage.js";
import { grouped } from "../../text/grouped.js";
import { matchesIn } from "../../text/matches.js";
import { firstFew, times } from "../../text/phrasing.js";
import { sourceOfTerms } from "./borrowed-terms.js";
import { duplicateFindings, hiddenDefinitionFindings, unusedFindings } from "./definition-findings.js";
import { ERROR, type Finding, type Inspection, quoted, WARNING } from "./finding.js";
import { type Miscapitalised, spellingsIn } from "./miscapitalised-terms.js";
import { type KnownWords, readingOf } from "./reading.js";
import { type UndefinedTerm, undefinedTermsIn } from "./undefined-terms.js";
import { type Vocabulary, vocabularyOf } from "./vocabulary.js";

/** A file that lacks this many definitions, and more than it has, is one part of a contract. */
const MANY_UNDEFINED = 15;
const SHOWN_TERMS = 8;
const ADJECTIVE_AND_NOUN = /(?<!\p{L})(\p{Ll}+) (\p{Lu}\p{L}+)/gu;

export function checkTerms(document: Document, related: readonly RelatedFile[], blanks: readonly Blank[]): Inspection {
  const terms = termsAmong([{ name: undefined, document }, ...related]);
  const isFinal = finalTextTest(blanks);
  const faulty = [...duplicateFindings(document, terms), ...hiddenDefinitionFindings(document, terms)];
  const language = languageOf(document);
  const vocabulary = vocabularyOf(language);
  const { known: languages, hasUnknown } = languagesOf(document);
  if (!vocabulary || (hasUnknown && languages.length === 1)) {
    const warning = `Capitals do not mark terms in ${language.name}, so undefined and miscapitalised ones are not sought.`;
    return {
      findings: [...faulty, ...unusedFindings(terms, declinedIn(document, terms))],
      notChecked: [],
      warnings: hasUnknown ? [] : [warning],
    };
  }
  const { slips, respelt } = spellingsIn(document, terms, language, vocabulary);
  const reading = readingOf([document, ...related.map((each) => each.document)], terms, language, vocabulary);
  const missing = undefinedTermsIn(document, reading).flatMap(({ term, passages: all }) => {
    const passages = all.filter(isFinal);
    return passages.length > 0 ? [{ term, passages }] : [];
  });
  const source = related.length > 0 ? undefined : sourceOf(document, reading, missing, terms.length);
  return {
    findings: [
      ...[
        ...faulty,
        ...unusedFindings(
          terms.filter((term) => !isOnlyQuoted(term, vocabulary)),
          respelt,
        ),
        ...slips.map(miscapitalisedFinding),
      ].filter(({ passages }) => passages.some(isFinal)),
      ...(source ? [] : missing.map(undefinedFinding)),
    ],
    notChecked: source ? [leftTo(source, missing)] : [],
    warnings: [],
  };
}

/** The terms whose first word is used as an adjective: `Qualifizierte Textform` as `der qualifizierten Textform`. */
function declinedIn({ blocks }: Document, terms: readonly Term[]): Set<Term> {
  const unused = terms.filter(({ term, isUnused }) => isUnused && /^\p{L}+ \p{L}+$/u.test(term));
  if (unused.length === 0) return new Set();
  const keyOf = (adjective: string, noun: string): string => `${adjective.toLowerCase().replace(/e.?$/, "")} ${noun}`;
  const pairs = new Set(
    blocks.flatMap(({ text }) =>
      matchesIn(text, ADJECTIVE_AND_NOUN).map(([, first = "", noun = ""]) => keyOf(first, noun)),
    ),
  );
  return new Set(unused.filter(({ term }) => pairs.has(keyOf(...(term.split(" ") as [string, string])))));
}

/** A small word is no term, and `currently known as "Eurocurrency liabilities"` quotes what others call something. */
function isOnlyQuoted({ term, definitions: [own = []] }: Term, { smallWords, stockNames }: Vocabulary): boolean {
  const lower = term.toLowerCase();
  return (
    smallWords.has(lower) || (!own.some(({ isEntry }) => isEntry) && stockNames.includes(lower.replaceAll("-", "")))
  );
}

/** What a file uses as terms and does not define, whether or not another document does. */
export function termsMissingFrom(document: Document): UndefinedTerm[] {
  const language = languageOf(document);
  const vocabulary = vocabularyOf(language);
  if (!vocabulary || languagesOf(document).hasUnknown) return [];
  const terms = termsAmong([{ name: undefined, document }]);
  return undefinedTermsIn(document, readingOf([document], terms, language, vocabulary));
}

/** Tests whether a passage lies outside the drafting notes and placeholders, which will go. */
function finalTextTest(blanks: readonly Blank[]): (passage: Passage) => boolean {
  const going = blanks.filter(({ kind }) => kind === BlankKind.DRAFTING_NOTE || kind === BlankKind.PLACEHOLDER);
  const ranges = grouped(
    going.flatMap(({ passage }) => blockRanges(passage)),
    ({ block }) => block.id,
  );
  return (passage) =>
    !ranges.get(firstBlock(passage).id)?.some(({ start, end }) => start <= passage.start && passage.end <= end);
}

/** What defines the terms that this file does not, if it seems that something does. */
function sourceOf(
  document: Document,
  reading: KnownWords,
  missing: readonly UndefinedTerm[],
  definedCount: number,
): string | undefined {
  if (missing.length === 0) return undefined;
  const source = sourceOfTerms(document, reading);
  if (source) return quoted(source);
  return missing.length >= MANY_UNDEFINED && missing.length > definedCount ? "another document" : undefined;
}

function leftTo(source: string, missing: readonly UndefinedTerm[]): string {
  const names = missing.toSorted((a, b) => b.passages.length - a.passages.length).map(({ term }) => quoted(term));
  return `This file seems to take terms from ${source}, so these were not checked: ${firstFew(names, SHOWN_TERMS)}. Send that document in relatedSessionIds.`;
}

function undefinedFinding({ term, passages }: UndefinedTerm): Finding {
  return {
    kind: FindingKind.UNDEFINED_TERM,
    severity: ERROR,
    message: `${quoted(term)} is used ${times(passages.length)} as a defined term, and no definition was found.`,
    passages,
    text: term,
    isAboutName: true,
  };
}

function miscapitalisedFinding({ passage, term, form, isCertain }: Miscapitalised): Finding {
  const text = passageText(passage);
  const newText = text.replace(/\p{L}/gu, (_, at: number) => form.charAt(at));
  return {
    kind: FindingKind.MISCAPITALISED_TERM,
    severity: WARNING,
    message: `${quoted(text)} lacks the capitals of the defined term ${quoted(term.term)}.`,
    passages: [passage],
    text,
    fix: isCertain ? { op: { case: "replace", value: { ref: refOf(passage), newText } } } : undefined,
  };
}
