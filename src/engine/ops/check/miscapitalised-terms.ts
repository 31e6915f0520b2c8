// Finds defined terms that have lost their capitals.
import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { type DefinitionReach, outsideTest } from "../../index/terms/own-definitions.js";
import type { Term } from "../../index/terms/terms.js";
import type { Document } from "../../model/document.js";
import type { Passage } from "../../model/passage.js";
import { grouped } from "../../text/grouped.js";
import type { Language } from "../../text/languages/language.js";
import { startsWithCapital } from "../../text/letter-case.js";
import { takesCapitalAt } from "../../text/sentences.js";
import { passageIn } from "./finding.js";
import { phraseTest, wordTest } from "./ordinary-sense.js";
import { beforeOf, formsAmong, type Occurrence, occurrencesIn } from "./term-occurrences.js";
import type { Vocabulary } from "./vocabulary.js";

export interface Miscapitalised {
  readonly passage: Passage;
  readonly term: Term;
  /** As it should read. */
  readonly form: string;
  /** Whether it kept capitals that only the term explains. */
  readonly isCertain: boolean;
}

export interface Spellings {
  readonly slips: Miscapitalised[];
  /** The terms that are used with other capitals, or in the form of another term. */
  readonly respelt: Set<Term>;
}

/** Words in lower case are a slip only if they are this rare beside the term. */
const USES_TO_A_SLIP = { phrase: 8, word: 40 };
/** The drafter has the habit of a term that is used at least once in this many characters. */
const LENGTH_TO_A_USE = 40_000;

export function spellingsIn(
  document: Document,
  terms: readonly Term[],
  language: Language,
  vocabulary: Vocabulary,
): Spellings {
  const forms = formsAmong(terms, language);
  const byLower = grouped(forms, ({ lower }) => lower);
  const proper = new Set(forms.map(({ form }) => form));
  const occurrences = occurrencesIn(document, forms);
  const entries = new Map(
    terms.flatMap(({ definitions: [own = []] }) =>
      own.flatMap(({ block, isEntry, term }) => (isEntry ? [[block, term.toLowerCase()] as const] : [])),
    ),
  );
  const length = document.blocks.reduce((sum, { text }) => sum + text.length, 0);
  const isShort = length < LENGTH_TO_A_USE;
  const respelt = new Set<Term>();
  const slips: Miscapitalised[] = [];
  for (const all of grouped(occurrences, ({ term }) => term.term).values()) {
    const { term } = all[0] as Occurrence;
    const isOutside = outsideTest(term.definitions[0] ?? [], EXPLAINING);
    const outside = all.filter(isOutside);
    const used = outside.filter(({ written, lower }) => written !== lower || proper.has(written));
    const spellings = term.term.includes(" ") && /\s\p{Ll}+$/u.test(term.term) ? outside : used;
    for (const lower of new Set(spellings.map((each) => each.lower)))
      for (const form of byLower.get(lower) ?? []) respelt.add(form.term);
    if (term.isUnused && all.some(isExplainedAfter)) respelt.add(term);
    const isOwn = (each: Occurrence): boolean =>
      !isOutside(each) && (entries.has(each.block) || !startsWithCapital(each.written) || isBesideName(each));
    const faulty = all.filter((each) => !proper.has(each.written) && lacksCapital(each, vocabulary) && !isOwn(each));
    if (faulty.length === 0) continue;
    const isPhrase = term.term.includes(" ");
    const isHabit = used.length >= Math.floor(length / LENGTH_TO_A_USE);
    const isRare =
      (isHabit || isPhrase) && faulty.length <= Math.max(1, used.length / USES_TO_A_SLIP[isPhrase ? "phrase" : "word"]);
    const standsForTerm = !isRare
      ? () => false
      : isPhrase
        ? phraseTest({ uses: used, isLoneLapse: faulty.length === 1, isHabit, isShort, entries }, vocabulary)
        : wordTest(used, isShort, vocabulary);
    // Words keep one sense within a paragraph.
    const ordinary = new Set(
      faulty.filter((each) => (!isPhrase && entries.has(each.block)) || !standsForTerm(each)).map(({ block }) => block),
    );
    for (const each of faulty) {
      if (each.written === each.lower && ordinary.has(each.block)) continue;
      const kept = each.written.split(" ").filter(startsWithCapital).join(" ");
      // `London` has its capital in any sense.
      const isPlain = kept === "" || vocabulary.nameWords.has(kept.toLowerCase());
      const startsAsTerm = !isPlain && each.written.startsWith(kept) && /\p{Ll}/u.test(kept);
      const opensSentence =
        startsAsTerm && !kept.includes(" ") && (beforeOf(each) === "(" || takesCapitalAt(each.block.text, each.start));
      // `Loan documents` may be documents about the Loan, and `existing Loans` are just Loans.
      const isCertain = /\p{Ll}/u.test(kept) && !opensSentence && !proper.has(kept) && !isPlain;
      const isLikely = startsAsTerm
        ? !opensSentence && (isRare || faulty.length <= 2)
        : isPlain && !ordinary.has(each.block);
      // In `the first Disbursement Request`, the last word starts another term.
      const runsOn =
        !startsAsTerm && /^ \p{Lu}\p{Ll}/u.test(each.text.slice(each.start + each.written.length).slice(0, 3));
      if ((!isCertain && !isLikely) || runsOn) continue;
      const passage = passageIn(each.block, each.start, each.start + each.written.length);
      slips.push({ passage, term, form: each.form, isCertain });
    }
  }
  return { slips, respelt };
}

/** `... under its control. "Control" means` has a capital only because it opens a sentence. */
const isExplainedAfter = ({ term, block, start, written, lower }: Occurrence): boolean =>
  written === lower &&
  !/ \p{Lu}/u.test(term.term) &&
  (term.definitions[0] ?? []).some(
    (each) => each.block === block && each.kind !== DefinitionKind.INLINE && each.start > start,
  );

const isBesideName = ({ term, block, start }: Occurrence): boolean =>
  term.definitions[0]?.some(
    (each) => each.block === block && Math.abs(each.start - start) < 2 * each.term.length + 16,
  ) ?? false;

/** A definition often gives the term's own words as its meaning: after an entry, and before a name in brackets. */
const EXPLAINING: DefinitionReach = { isWhole: ({ kind }) => kind !== DefinitionKind.INLINE, takesLead: true };

function lacksCapital({ written, form }: Occurrence, { smallWords }: Vocabulary): boolean {
  const meant = form.split(" ");
  const isLost = (word: string, at: number): boolean =>
    !startsWithCapital(word) && /^\p{Lu}\p{Ll}/u.test(meant[at] as string) && !smallWords.has(word);
  return written.split(" ").some(isLost);
}
