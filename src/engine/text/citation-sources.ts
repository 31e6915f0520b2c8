// Reads which document a citation is said to lie in, from the words before and after it.

import { anyWord, ENDS, type PatternField, perWord, UNSPACED_LANGUAGES } from "./citation-words.js";
import { opensSentence } from "./cues.js";
import { startsWithCapital } from "./letter-case.js";
import { matchAt } from "./matches.js";
import { anyOf, formsOf, isDivisionWord, UNSPACED_TABLES, WORD_KINDS } from "./outline-words.js";

/** What the words around a citation say of where its clause is. */
export interface CitedSource {
  /** The document that it is said to lie in, which may be this one under its name. */
  source?: string | undefined;
  /** A document that it may lie in, as the first of `Section 1 and Section 2 of the Code` may. */
  likelySource?: string | undefined;

  isStatute?: boolean | undefined;
  /** Whether its source follows with no word between, and so may be the title of its clause. */
  isSourceBare?: boolean | undefined;
  /** Whether it is introduced or followed by `this`. */
  isOwn?: boolean | undefined;
  /** Whether it is followed by `hereof` or the like. */
  isHere?: boolean | undefined;
  /** The `Note` of `of this Note`. */
  ownName?: string | undefined;
  /** Whether it is followed by `of this Schedule` or the like. */
  isInOwnDivision?: boolean | undefined;
  /** The `Joint` of `Joint Schedule 1`. */
  qualifier?: string | undefined;
}

const CITED_BEFORE = "the document cited before";
const LOOK_BACK = 60;
export const CAPITALISED = String.raw`(?:(?:\p{Lu}\.){2,}|\p{Lu}[\p{L}\d’'&-]*)`;
/** As in `Section 3 (or any successor) of the Code`. */
const ASIDE = /\s\(\p{Ll}[^()]{8,80}\)/uy;
const DETAIL =
  /\s?,?\s(?:\p{Ll}{1,3}\s(?=\(\w\)))?(?:\d{1,2}[a-z°º.]?|[IVX]{1,4}|\(?[a-z]{1,2}\)|\(\d{1,2}\)|\p{L}{1,6}\.(?=\s?\d))(?=[\s,])|(,\s[\p{Ll}\d°º ]{3,30},)/uy;
const MOST_DETAILS = 5;
const ACRONYM = /^\p{Lu}[\p{L}&-]{0,9}\p{Lu}\p{Ll}?$/u;
const WORD_BEFORE =
  /(?:^|(\S)\s+|[\s[(“"])((?:Core |Standard |Call[- ](?=Off))?\p{L}[\p{L}.’'-]*)(\s+\d{4}|(?:\s\(\w+\))?(?:\sn\S{1,2})?\s\d[\d.]{0,6}\/[\d/]{2,7})?(,?)\s?$/u;

const patternsFor = perWord((languages) => {
  const any = (field: PatternField): string => anyWord(field, languages);
  const word = (field: PatternField): string => String.raw`${any(field)}(?:\s{1,3}|(?<=['’]))`;
  const sticky = (pattern: string, flags = "iuy"): RegExp => new RegExp(pattern, flags);
  return {
    capitalisesNouns: languages.some(({ references }) => references.capitalisesNouns),
    here: sticky(String.raw`,?\s${any("here")}${ENDS}`),
    there: sticky(String.raw`,?\s${any("there")}${ENDS}`),
    link: sticky(
      String.raw`\s?,?\s(?:(${word("of")})|(${word("in")}))?((?:${word("determiners")}){0,2})(${word("own")})?`,
    ),
    name: sticky(
      String.raw`(?:\d{4}\s)?${CAPITALISED}(?:\s(?:(?:${any("of")}|${any("nameLinks")})\s){0,2}${CAPITALISED}){0,8}`,
      "uy",
    ),
    plainOf: new Set(languages.flatMap(({ references }) => references.of.split("|", 1))),
    documentAhead: sticky(String.raw`(?:\p{Ll}+\s){1,2}(?:${any("laws")}|${any("documents")})${ENDS}`),
    knownName: sticky(`(?:${any("laws")}|${any("documents")})${ENDS}`),
    abbreviation: sticky(`${anyWord("lawAbbreviations", languages)}${ENDS}`, "uy"),
    law: sticky(String.raw`(?<![\p{L}-])${any("laws")}${ENDS}`, "iu"),
    lawAbbreviation: sticky(String.raw`(?<!\p{L})${any("lawAbbreviations")}${ENDS}`, "u"),
    document: sticky(String.raw`(?<!\p{L})${any("documents")}${ENDS}`, "iu"),
    shortenedLaw: sticky(String.raw`^${any("shortenedLaws")}\.$`, "u"),
    form: sticky(String.raw`\b(${any("forms")} \d+),?\s$`, "u"),
    attachmentKind: sticky(`^(?:${any("attachmentKinds")}|${any("plainAttachmentKinds")})$`, "iu"),
    plainAttachmentKind: sticky(`^${any("plainAttachmentKinds")}$`, "u"),
    lawBeforeBracket: sticky(String.raw`(?<!\p{L})(${any("laws")}(?:\s[^\s,;()]+){0,4})\s\($`, "iu"),
    own: sticky(String.raw`(?<!\p{L})${word("own")}$`, "iu"),
    ownName: sticky(String.raw`(?<!\p{L})${word("own")}(?:\S+\s){0,2}\S+,?\s$`, "iu"),
  };
});

type Patterns = ReturnType<typeof patternsFor>;

const namesLaw = ({ law, lawAbbreviation }: Patterns, name: string): boolean =>
  law.test(name) || lawAbbreviation.test(name);

const isShouted = (text: string): boolean => !/\p{Ll}/u.test(text) && /\p{Lu}{3}/u.test(text);

/** What follows a citation that ends at `at`: `of the Code`, `of this Agreement`, `GDPR`, `thereof`. */
export function sourceAfter(text: string, at: number, word: string, isDivision: boolean): CitedSource {
  const found = sourceAt(text, at, word, isDivision);
  if (isDivision || found.isStatute || found.isOwn || found.isHere) return found;
  // Laws are cited more finely than any table foresees: `§ 3 II 1 BGB`, `Article 6, second limb, of the Directive`.
  for (let count = 0, end = at; count < MOST_DETAILS; count++) {
    const [detail, phrase] = matchAt(DETAIL, text, end) ?? [];
    if (!detail) break;
    end += detail.length;
    const { source, isStatute, isSourceBare } = sourceAt(text, end, word, false);
    if (isStatute && !(phrase && isSourceBare)) return phrase ? { likelySource: source } : { source, isStatute };
    if (phrase) break;
    if (source && !isSourceBare && !found.source) return { likelySource: source };
  }
  return found;
}

function sourceAt(text: string, at: number, word: string, isDivision: boolean): CitedSource {
  const patterns = patternsFor(word);
  if (matchAt(patterns.here, text, at)) return { isHere: true };
  if (matchAt(patterns.there, text, at)) return { source: CITED_BEFORE };
  const aside = matchAt(ASIDE, text, at)?.[0].length ?? 0;
  const [lead, of, weak, determiner, own] = matchAt(patterns.link, text, at + aside) ?? [];
  if (lead === undefined || (aside > 0 && !of)) return {};
  const start = at + aside + lead.length;
  const names = [patterns.abbreviation, patterns.name, ...(of || own ? [patterns.knownName] : [])].map(
    (pattern) => matchAt(pattern, text, start)?.[0] ?? "",
  );
  const name = names.reduce((longest, each) => (each.length > longest.length ? each : longest));
  // `Section 409A under this Plan` and `Clause 3, this Agreement` only go on with the sentence.
  if (own && name && (of || (weak ? isDivision : !lead.includes(",")))) {
    const [first] = name.split(/\s/);
    return {
      isOwn: true,
      ownName: name,
      isInOwnDivision: isDivisionWord(first),
    };
  }
  if (own) return {};
  const isStatute = (name !== "" && name === names[0]) || namesLaw(patterns, name);
  const isKnown = isStatute || patterns.document.test(name);
  if (of) {
    if (name) return { source: name, isStatute };
    // `du` and `della` hold an article, while `de` and `di` as often start a phrase such as `di cui sopra`.
    const hasArticle = determiner || !patterns.plainOf.has(of.trim().toLowerCase());
    const noun = matchAt(hasArticle ? /\p{L}+/uy : patterns.documentAhead, text, start)?.[0];
    return noun ? { likelySource: noun } : {};
  }
  if (weak) {
    if (!isKnown) return {};
    return isStatute || isDivision || word === "§" ? { source: name, isStatute } : { likelySource: name };
  }
  if (determiner || !name || isDivision) return {};
  if (lead.includes(",")) {
    // `Under Section 3, Code amounts are` may as well start a clause of the sentence.
    const endsPhrase = /^(?:[.,;:)]|\s\d|$)/.test(text.slice(start + name.length, start + name.length + 2));
    return isStatute && ((endsPhrase && (!isShouted(name) || name.length < 20)) || name === names[0])
      ? { likelySource: name }
      : {};
  }
  return bareSource(patterns, text, start, name, word, isStatute);
}

/** A name right after a number, as in `Article 3 GDPR`. */
function bareSource(
  patterns: Patterns,
  text: string,
  start: number,
  name: string,
  word: string,
  isStatute: boolean,
): CitedSource {
  const after = text.slice(start + name.length, start + name.length + 12);
  // In a sentence in capitals, any word looks like the short name of a law.
  if (/\p{Lu}{3}\.?\s+\S+\s+$/u.test(text.slice(Math.max(0, start - 24), start)) && isShouted(name)) {
    const abbreviation = matchAt(patterns.abbreviation, text, start)?.[0];
    if (abbreviation) return { source: abbreviation, isStatute: true, isSourceBare: true };
    return patterns.law.test(name) ? { likelySource: name, isSourceBare: true } : {};
  }
  if (isStatute) return { source: name, isStatute, isSourceBare: true };
  if (patterns.document.test(name) && word !== "§") {
    const isWhole =
      !/^\s\p{Ll}/u.test(after) || (name.includes(" ") && patterns.document.test(name.split(" ").at(-1) as string));
    return isWhole ? { source: name, isSourceBare: true } : { likelySource: name, isSourceBare: true };
  }
  // A name that no verb follows, as in `art. 4 St. Lav.`, is no subject of the sentence.
  const isAlone = /^(?:[.,;)]|\s\d+[/-]\d)/.test(after);
  if (!ACRONYM.test(name))
    return isAlone || patterns.document.test(name) ? { likelySource: name, isSourceBare: true } : {};
  // `Under clause 3 VAT is due` starts a clause of the sentence.
  return word === "§" || !/^\s\p{Ll}/u.test(after) ? { source: name, isSourceBare: true } : { likelySource: name };
}

/** What the words before the one at `at` say: `this Clause`, `Code Section`, `Joint Schedule`. */
export function sourceBefore(
  text: string,
  at: number,
  written: string,
  word: string,
  isDivision: boolean,
): CitedSource {
  const patterns = patternsFor(word);
  const before = text
    .slice(Math.max(0, at - LOOK_BACK), at)
    .replaceAll("\u2011", "-")
    .replace(/[ \u00a0]+/g, " ");
  if (patterns.own.test(before.slice(-16))) return { isOwn: true };
  const [, form] = patterns.form.exec(before.slice(-14)) ?? [];
  if (form) return { source: form };
  // As in `the Civil Code (article 4)`. The name of a law has a capital.
  const law = !isDivision && before.endsWith("(") ? patterns.lawBeforeBracket.exec(before)?.[1] : undefined;
  if (law && /^\p{Lu}\S*(?: (?:\p{Ll}{1,3} )*[\p{Lu}\d]\S*)*$/u.test(law)) return { likelySource: law };
  const [, earlier, lead = "", date, comma] = WORD_BEFORE.exec(before.slice(-40)) ?? [];
  if (isDivision && !comma && patterns.plainAttachmentKind.test(lead)) return { qualifier: lead };
  if (!startsWithCapital(lead) || opensSentence(lead)) return {};
  const isAbbreviation = matchAt(patterns.abbreviation, lead, 0)?.[0] === lead;
  if (lead.endsWith(".") && !(isAbbreviation && /\..*\./.test(lead)) && !patterns.shortenedLaw.test(lead)) return {};
  const isStatute = isAbbreviation || patterns.law.test(lead);
  const isKnown = isStatute || (!isDivision && patterns.document.test(lead));
  if (isKnown && patterns.ownName.test(before)) return {};
  // In `§ 3 BGB, § 4`, the name is that of the citation before.
  if (comma && /[\d.)]/.test(earlier ?? "")) return {};
  // `complies with Law, Clause 12` names no law.
  if (comma && !date && !isAbbreviation && !/(?:\bthe|\p{Lu}\S*) \S+, $/u.test(before)) return {};
  if (comma)
    return isStatute && date ? { source: lead, isStatute } : isStatute && !isDivision ? { likelySource: lead } : {};
  if (isStatute || /Terms$/.test(lead)) return { source: lead, isStatute };
  if (date) return {};
  if (/^[A-Z]{3,6}$/.test(lead) && !isShouted(written)) return { source: lead };
  if (isKnown) {
    const name = /(?:\p{Lu}\p{Ll}+\s){1,4}$/u.exec(before)?.[0].trim() ?? lead;
    return word === "§" ? { likelySource: name } : { source: name.replace(/^The /, "") };
  }
  const isMidSentence = earlier !== undefined && /\p{Ll}/u.test(earlier) && !isShouted(written);
  const isQualifier = patterns.attachmentKind.test(lead) || (isMidSentence && !patterns.capitalisesNouns);
  return isDivision && isQualifier ? { qualifier: lead } : {};
}

const unspaced = (field: PatternField): string => anyWord(field, UNSPACED_LANGUAGES);
const BEFORE_NAME = new RegExp(String.raw`(?:[（(][^（()）]{0,50}[）)])?\s?${unspaced("of")}?$`, "u");
const QUOTED_NAME = /[《「『]([^《「『》」』]{1,40})[》」』]$/u;
const NAME = /(?:[\p{sc=Han}\p{sc=Katakana}ー]{1,20}|[A-Z][A-Za-z]{1,10})$/u;
const UP_TO_NAME = new RegExp(`^.*(?:${unspaced("determiners")}|${unspaced("and")})(?=..)`, "u");
const OWN = new RegExp(`${unspaced("own")}${unspaced("documents")}?$`, "u");
const NOT_OWN = new RegExp(unspaced("notOwn"), "u");
const THERE = new RegExp(`${unspaced("there")}$`, "u");
const KANA = /\p{sc=Hiragana}/u;
const NO_NAME = new RegExp(
  `(?:${unspaced("leadingDirections")}|${unspaced("through")}|${unspaced("asides")}|${anyOf(formsOf(WORD_KINDS, UNSPACED_TABLES))})$`,
  "u",
);
const LAW = new RegExp(`${unspaced("laws")}$`, "u");
const DOCUMENT = new RegExp(`${unspaced("documents")}$`, "u");

/** The same where words have no spaces between them, and the name comes first: `民法第415条`, `《民法典》第五条`. */
export function sourceBeforeUnspaced(text: string, at: number): CitedSource {
  const before = text.slice(Math.max(0, at - 2 * LOOK_BACK), at).replace(BEFORE_NAME, "");
  const quoted = QUOTED_NAME.exec(before)?.[1];
  if (quoted) return { source: quoted, isStatute: LAW.test(quoted) };
  if (OWN.test(before) && !NOT_OWN.test(before.slice(-5))) return { isOwn: true };
  const name = NAME.exec(before)?.[0].replace(UP_TO_NAME, "") ?? "";
  if (LAW.test(name)) return { source: name, isStatute: true };
  if (THERE.test(name) && name.length === 1) return { source: CITED_BEFORE };
  if (DOCUMENT.test(name) || ACRONYM.test(name)) return { source: name };
  // Japanese puts a particle after any noun but the name of what is cited.
  const isNoun = name.length > 2 && KANA.test(text) && !NO_NAME.test(name);
  return isNoun ? { likelySource: name } : {};
}
