// Tells the names of laws, bodies, places, posts and other documents from terms.
import { isAt, matchAt } from "../../text/matches.js";
import { numberTokensIn } from "../../text/written-numbers.js";
import type { CapitalisedPhrase } from "./capitalised-phrases.js";
import type { KnownWords } from "./reading.js";

const MOST_WORDS = 6;
const MOST_LINKS = 5;
/** A number, a web address, a trade mark's sign or a word that is cut in two. */
const FOLLOWS_NAME = /^(?:\s\d|\.\w|[®™-]|\s?[#§&$*])/;
const BRACKET_IN_TITLE = / \(\p{Lu}[^()]{1,60}\) (\p{Lu}\p{L}+)/uy;

/** The last part of a word such as `Sub-Contractor`. */
export const lastPartOf = (word: string): string => word.split(/[-‑/] ?/).at(-1) as string;

export const nounOf = ({ words }: CapitalisedPhrase, { vocabulary }: KnownWords): string =>
  lastPartOf((vocabulary.isNounFirst ? words[0] : words.at(-1)) as string);

/** Whether its own words make it a name. */
function isNameAlone(phrase: CapitalisedPhrase, reading: KnownWords): boolean {
  const { vocabulary, known } = reading;
  const words = phrase.name.toLowerCase().split(/[-‑/ ]/);
  return (
    vocabulary.nameEnds.has(known.stemOf(nounOf(phrase, reading))) ||
    // `Schedule II` is a part of a document, and `Title Company` is none.
    (vocabulary.parts.has(known.stemOf(phrase.words[0] as string)) && !/^\p{Lu}\p{Ll}/u.test(phrase.words[1] ?? "")) ||
    words.some((word, at) => vocabulary.nameWords.has(word) || vocabulary.nameWords.has(`${word} ${words[at + 1]}`))
  );
}

/** Whether it is a name, a label such as `Series A`, an amount, or a heading that runs into its sentence. */
export function isName(phrase: CapitalisedPhrase, reading: KnownWords): boolean {
  const { words, text, end } = phrase;
  const isForeign = (word: string, at: number): boolean =>
    word.length === 1 ||
    (at > 0 && reading.vocabulary.smallWords.has(word.toLowerCase())) ||
    numberTokensIn(word, reading.language, true)[0]?.kind === "count";
  return (
    words.length > MOST_WORDS ||
    isNameAlone(phrase, reading) ||
    FOLLOWS_NAME.test(text.slice(end, end + 2)) ||
    words.some(isForeign) ||
    startsLawWithBracket(phrase, reading) ||
    startsName(phrase, reading) ||
    endsName(phrase, reading)
  );
}

/** As the first words of `Transfer of Undertakings (Protection of Employment) Regulations`. */
function startsLawWithBracket({ text, end }: CapitalisedPhrase, { vocabulary, known }: KnownWords): boolean {
  const [, noun] = matchAt(BRACKET_IN_TITLE, text, end) ?? [];
  return noun !== undefined && vocabulary.nameEnds.has(known.stemOf(noun));
}

/** `The Code` names no law until something says which. */
export function isBareLaw(
  { words, name, before, next, text, end }: CapitalisedPhrase,
  { vocabulary }: KnownWords,
): boolean {
  return (
    words.length === 1 &&
    vocabulary.laws.test(name) &&
    vocabulary.articles.has(before) &&
    !next &&
    !/^(?: \(?[\p{Lu}\d]|-)/u.test(text.slice(end, end + 3))
  );
}

/** As `the Lease dated 1 May`, or `Debt (as defined in the Indenture)`. */
export function isIdentified({ text, end }: CapitalisedPhrase, { vocabulary: { identifies } }: KnownWords): boolean {
  return isAt(identifies, text, end);
}

/** Of those, the ones that say where its meaning is. */
export function isDefinedElsewhere(
  { text, end }: CapitalisedPhrase,
  { vocabulary: { identifies, defines } }: KnownWords,
): boolean {
  return text.startsWith(" (", end) || defines.test(matchAt(identifies, text, end)?.[0] ?? "");
}

/** An article starts another noun, unless it follows `of`. */
function partsBy(link: string, { vocabulary: { articles, of } }: KnownWords): "nothing" | "of the" | "article" {
  const words = link.split(" ");
  if (of.has(link) || !articles.has(words.at(-1) as string)) return "nothing";
  return of.has(words[0] as string) ? "of the" : "article";
}

/** As the first words of `Health and Safety at Work Act`, or of `Acme Widgets, Inc.` */
function startsName(phrase: CapitalisedPhrase, reading: KnownWords): boolean {
  const { known, vocabulary } = reading;
  for (let [count, next] = [0, phrase.next]; next && count < MOST_LINKS; [count, next] = [count + 1, next.next]) {
    const parted = partsBy(next.link, reading);
    const isOwned = parted === "of the" && count === 0 && phrase.words.length === 1;
    if (known.has(next.name) || (parted !== "nothing" && !isOwned) || vocabulary.separators.has(next.link))
      return false;
    const isCitation = vocabulary.parts.has(known.stemOf(next.words[0] as string));
    // The `Current Assets of Acme, Inc.` are that company's.
    const isOwners = count === 0 && vocabulary.of.has(next.link) && phrase.words.length > 1 && next.words.length > 1;
    if (isOwners && phrase.words.every((word) => vocabulary.nouns.has(known.stemOf(word)))) return false;
    if (!isCitation && isNameAlone(next, reading)) return true;
  }
  return false;
}

/** As the last words of `Institute of Certified Public Accountants`. */
function endsName(phrase: CapitalisedPhrase, reading: KnownWords): boolean {
  let own = phrase;
  for (let count = 0; count < MOST_LINKS; count++) {
    const { previous, link } = own;
    if (!previous) return false;
    const parted = partsBy(link, reading);
    if (isNameAlone(previous, reading) && !reading.known.has(previous.name))
      return parted === "nothing" || (parted === "of the" && (previous.words.length > 1 || phrase.words.length === 1));
    if (parted !== "nothing") return false;
    own = previous;
  }
  return false;
}
