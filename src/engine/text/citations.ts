// Finds the typed references in a text, such as `Clauses 4.1 to 4.3 (Payment) of the Core Terms`.
import { opensSentence } from "./cues.js";
import { BRACKETS, CLAUSE_WORDS, DECIMAL, DIVISION_NUMBER, DIVISION_WORDS, partsOf } from "./labels.js";
import type { Span } from "./patterns.js";

/** One number of a reference. Its span is that of the number alone. */
export interface Citation extends Span {
  /** In lower case and singular. */
  readonly word: string;
  readonly isDivision: boolean;
  /** In full: the `(b)` of `4.2(a) and (b)` is `4.2(b)`. */
  readonly number: string;
  /** The words in brackets after the number. */
  readonly caption: Span | undefined;
  /** The `Joint` of `Joint Schedule 1`. */
  readonly qualifier: string | undefined;
  /** The first end of the range that this one closes. */
  readonly rangeFrom: Citation | undefined;
  /** Whether it has no word before it, so that only its caption can show that it is a reference. */
  readonly isBare: boolean;
  /** The schedule or part that it is said to lie in. */
  within?: Citation | undefined;
  /** The other document that it is said to lie in. */
  source?: string | undefined;
  /** The source of the next mention, which a list may share: `Section 1 and Section 2 of the Code`. */
  likelySource?: string | undefined;
  isStatute?: boolean;
  /** Whether it is introduced or followed by `this`. */
  isOwn?: boolean;
  /** Whether it is followed by `of this Schedule` or the like. */
  isInOwnDivision?: boolean;
}

const WORD = new RegExp(
  String.raw`(?<![\p{L}\d])(?:sub-?)?(${CLAUSE_WORDS}|${DIVISION_WORDS}|appendices)(e?s|\(s\))?(?:\.(?<=paras?\.))?(?![\p{L}])\s*|§(§)?\s*`,
  "giu",
);
const ENDS = String.raw`(?![\p{L}\d])`;
const CLAUSE_NUMBER = new RegExp(
  String.raw`(?:(?:[A-Z]\.?)?${DECIMAL}|[IVXL]{1,7}(?:\.\d{1,3})*)${ENDS}(?: ?${BRACKETS}(?:${BRACKETS})*(?<! \(.{1,7}\)(?= [a-z]{4})))?|(?:${BRACKETS})+`,
  "uy",
);
const DIVISION_ITEM = new RegExp(`(?:${DIVISION_NUMBER})${ENDS}`, "uy");
const STATUTE_TAIL = /[-‑–/:]\d[\w.()/-]*|\.?\d[\w.()-]*/y;
const CAPTION = /\s?\(\s?(\p{Lu}(?:[^()]|\([^()]{0,40}\)){2,160}?)\s?\)/uy;
const JOINER =
  /(?:\s\(inclusive\)|\s(?:above|below))?(?:,?\s+(?:and\/or|and|or|&)\s+|[,;]\s+|(\s+(?:to|through)\s+|\s?[-‑–—]\s?))/y;
const QUANTITY =
  /\s?%|,\d{3}|\s(?:\(\w+\)\s)?(?:(?:business|working|calendar|clear)\s)?(?:days?|weeks?|months?|years?|hours?|per ?cent|times|million|january|february|march|april|june|july|august|september|october|november|december)\b/iy;
const LIST_AFTER_COLON = /[^.:;\d]{1,100}:\s+(?=\d)/y;
const BARE = new RegExp(String.raw`(?<=(?:,|\band|\bor)\s)${DECIMAL}(?= \(\p{Lu})`, "gu");
const NAME = String.raw`(?:\d{4} )?\p{Lu}[\p{L}\d.’'&-]*(?: (?:(?:of|on|the|from) ){0,2}\p{Lu}[\p{L}\d’'&-]*){0,8}`;
const PLACE = new RegExp(
  String.raw`(?:\s(?:above|below))?,?\s(?:(there(?:of|in|under))|(of|in|under|to)\s{1,3}(?:(this|these)\s|the\s{1,3}|that\s|such\s)?(${NAME}))`,
  "uy",
);
const LINK_TO_DIVISION = /^,?\s(?:of|in|to)\s(?:this\s|the\s)?(?:\S+\s){0,2}$/;
const LAW =
  /\b(?:Act|Code|Regulations?|Directive|Treaty|Statutes?|Stat|Rules?|Law|Convention|ERISA|D?FARS?|GDPR|C\.?F\.?R|U\.?S\.?C)\b/;
const DOCUMENT = /\b(?:Terms|Agreement|Contract|Conditions|Addendum|Deed|Lease|Policy)\b/;
const ITSELF = /^(?:Agreement|Contract)\b/i;
const WORDS_BEFORE = /(?:^|(\S)\s+|[\s[(“"])((?:Core |Standard |Call[- ](?=Off))?\p{L}[\p{L}.-]*)\s$/u;
const SCHEDULE_KINDS = /^(?:joint|framework|call[- ]off|order|disclosure)$/i;
const IS_DIVISION = new RegExp(`^(?:${DIVISION_WORDS})$`);

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

interface Mention extends Span {
  readonly citations: Citation[];
}

export function citationsIn(text: string): Citation[] {
  const mentions: Mention[] = [];
  for (let word = matchAt(WORD, text, 0); word; word = matchAt(WORD, text, WORD.lastIndex)) {
    const mention = readMention(text, word);
    if (!mention) continue;
    mentions.push(mention);
    WORD.lastIndex = mention.end;
  }
  // From the right, as `Section 1 and Section 2 of the Code` names its source last.
  for (let at = mentions.length - 1; at >= 0; at--) place(text, mentions[at] as Mention, mentions[at + 1]);
  const citations = mentions.flatMap((mention) => mention.citations);
  return [...citations, ...bareCitations(text, citations)].sort((a, b) => a.start - b.start);
}

function readMention(text: string, found: RegExpExecArray): Mention | undefined {
  const word = (found[1] ?? "§")
    .toLowerCase()
    .replace("appendices", "appendix")
    .replace(/^para$/, "paragraph");
  const isPlural = Boolean(found[2] ?? found[3]) || /ces$/i.test(found[1] ?? "");
  const isDivision = IS_DIVISION.test(word);
  const lead = readLead(
    text.slice(Math.max(0, found.index - 40), found.index).replaceAll("\u2011", "-"),
    found[0],
    isDivision,
  );
  const citations: Citation[] = [];
  let at = found.index + found[0].length;
  at += (isPlural && !isDivision && matchAt(LIST_AFTER_COLON, text, at)?.[0].length) || 0;
  let end = at;
  for (let joiner: RegExpExecArray | null = null; ; at = end + joiner[0].length) {
    const written = matchAt(isDivision ? DIVISION_ITEM : CLAUSE_NUMBER, text, at)?.[0];
    const previous = citations.at(-1);
    if (!written || matchAt(QUANTITY, text, at + written.length)) break;
    const tail = statuteTail(text, at, written, isPlural);
    const after = at + written.length + tail.length;
    const caption = matchAt(CAPTION, text, after);
    const number = completed(written, previous?.number);
    if (previous && !(isPlural || caption || isAlike(previous.number, number, text, after))) break;
    if (!number) break;
    const captionStart = caption ? after + caption[0].indexOf(caption[1] as string) : 0;
    citations.push({
      start: at,
      end: after,
      word,
      isDivision,
      number: number + tail,
      caption: caption ? { start: captionStart, end: captionStart + (caption[1] as string).length } : undefined,
      qualifier: lead.qualifier,
      rangeFrom: joiner?.[1] ? previous : undefined,
      isBare: false,
      source: lead.source,
      isStatute: tail !== "" || LAW.test(lead.source ?? "") || (previous?.isStatute && written.startsWith("(")),
      isOwn: lead.isOwn,
    });
    end = after + (caption?.[0].length ?? 0);
    joiner = matchAt(JOINER, text, end);
    if (!joiner) break;
  }
  return citations.length > 0 ? { start: found.index, end, citations } : undefined;
}

/** What the word before says: `this Clause`, `Code Section`, `Joint Schedule`. */
function readLead(before: string, word: string, isDivision: boolean): Partial<Citation> {
  const [, form] = /\b(Forms? \d+),?\s$/.exec(before) ?? [];
  if (form) return { source: form };
  const [, earlier, lead = ""] = WORDS_BEFORE.exec(before) ?? [];
  if (/^th(?:is|ese)$/i.test(lead)) return { isOwn: true };
  if (isDivision && /^(?:joint|framework|call-off)$/.test(lead)) return { qualifier: lead };
  if (!/^\p{Lu}/u.test(lead) || opensSentence(lead)) return {};
  const isShouted = !/\p{Ll}/u.test(word) && !word.startsWith("§");
  const endsSentence = lead.endsWith(".") && !/^(?:Stat|(?:\p{Lu}\.)+\p{Lu})\.$/u.test(lead);
  const namesSource = LAW.test(lead) || /Terms$/.test(lead) || (/^[A-Z]{3,6}$/.test(lead) && !isShouted);
  if (endsSentence) return {};
  if (namesSource) return { source: lead };
  const isMidSentence = earlier !== undefined && /\p{Ll}/u.test(earlier) && !isShouted;
  return isDivision && (isMidSentence || SCHEDULE_KINDS.test(lead)) ? { qualifier: lead } : {};
}

/** The `-2(g)` of `1.704-2(g)`, which no clause of a contract has. The dash of a range is not one. */
function statuteTail(text: string, at: number, written: string, isPlural: boolean): string {
  const tail =
    matchAt(STATUTE_TAIL, text, at + written.length)?.[0].replace(/(?<!\(\w+)[.)]+$|(?<=\))[.)]+$/, "") ?? "";
  if (!/^[-‑–]/.test(tail)) return tail;
  const [from, to] = [written, tail.slice(1)].map((number) => partsOf(number.replace(/\(.*/, ""))) as [
    string[],
    string[],
  ];
  return from.length === to.length && (from.length > 1 || isPlural) && Number(to[0]) < 100 ? "" : tail;
}

/** A lone `(b)` takes the place of the last brackets of the number before it. */
function completed(written: string, previous: string | undefined): string | undefined {
  if (!written.startsWith("(") || previous === undefined) return written.replace(" ", "");
  const kindOf = (item: string): string =>
    item
      .replace(/\d+/, "1")
      .replace(/[a-z]+/, "a")
      .replace(/[A-Z]+/, "A");
  const items = previous.match(/\(\w+\)/g) ?? [];
  const [first = "", ...others] = written.match(/\(\w+\)/g) ?? [];
  const isRoman = (item: string): boolean => /^\([ivx]+\)$/i.test(item);
  const level = items.findLastIndex((item) => kindOf(item) === kindOf(first) && isRoman(item) === isRoman(first));
  if (level < 0 || (others.length === 0 && level === items.length - 1 && first === items[level])) return undefined;
  return previous.slice(0, previous.length - items.slice(level).join("").length) + written;
}

/** After a singular word, a list goes on only with numbers that could hardly be anything else. */
function isAlike(previous: string, number: string | undefined, text: string, after: number): boolean {
  if (number === undefined) return false;
  const endsPhrase = /^(?:[.,;:)\]]|\s*$|\s(?:of|above|below|and|or|appl(?:y|ies)|hereof)\b)/.test(
    text.slice(after, after + 12),
  );
  if (text.charAt(after - 1) === ")")
    return endsPhrase || !/^\(/.test(text.slice(text.lastIndexOf(" ", after - 1) + 1));
  return endsPhrase || (previous.includes(".") && number.includes("."));
}

/** Reads where a mention is said to be: `of Schedule 2`, `of the Code`, `of this Agreement`. */
function place(text: string, mention: Mention, next: Mention | undefined): void {
  const between = next ? text.slice(mention.end, Math.min(next.start, mention.end + 60)) : "";
  const [outer] = next?.citations ?? [];
  const last = mention.citations.at(-1) as Citation;
  const set = (facts: Partial<Citation>, citations = mention.citations): void => {
    for (const citation of citations) Object.assign(citation, facts);
  };
  if (outer && LINK_TO_DIVISION.test(between) && (outer.isDivision || /^\sof\s(?:this\s)?$/.test(between))) {
    set({ within: outer, source: outer.source, isStatute: outer.isStatute });
    return;
  }
  if (
    last.isDivision &&
    outer &&
    /^(?:[,:]|\s?[-–—])?\s$/.test(between) &&
    (!outer.isDivision || outer.word !== last.word)
  ) {
    set({ within: last }, next?.citations);
  }
  const [, elsewhere, link, own, name = ""] = matchAt(PLACE, text, mention.end) ?? [];
  if (own) set({ isOwn: true, isInOwnDivision: IS_DIVISION.test(name.split(" ")[0]?.toLowerCase() ?? "") });
  else if (elsewhere) set({ source: "the document cited before" });
  else if (name && !ITSELF.test(name) && (link === "of" || LAW.test(name) || DOCUMENT.test(name))) {
    set({ source: name.replace(/\.$/, ""), isStatute: last.isStatute || LAW.test(name) });
  } else if (outer?.word === last.word && !last.caption && !last.isOwn && /^(?:,?\s(?:and|or)|,)\s$/.test(between)) {
    set({ likelySource: outer.source ?? outer.likelySource });
  }
}

/** The later entries of a list that other words interrupt: `Sections 1 (Scope) for a year, 3 (Fees)`. */
function bareCitations(text: string, known: readonly Citation[]): Citation[] {
  const first = known.find(({ caption, isDivision }) => caption && !isDivision);
  if (!first) return [];
  const taken = new Set(known.map(({ start }) => start));
  return [...text.matchAll(BARE)].flatMap(({ 0: number, index: start }) => {
    const end = start + number.length;
    const words = matchAt(CAPTION, text, end)?.[1];
    if (!words || start < first.start || taken.has(start)) return [];
    const caption = { start: end + 2, end: end + 2 + words.length };
    return [{ ...first, start, end, number, caption, rangeFrom: undefined, isBare: true }];
  });
}
