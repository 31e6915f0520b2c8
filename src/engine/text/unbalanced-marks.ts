// Finds the brackets and quotation marks that have no partner.

import { BRACKET_FAMILIES } from "./brackets.js";
import { isBlank } from "./cues.js";
import { grouped } from "./grouped.js";
import { countingsOf, countOf } from "./labels.js";
import { matchesIn } from "./matches.js";

export interface UnbalancedMark {
  /** The position of its paragraph. */
  readonly index: number;
  readonly start: number;
  readonly mark: string;
  /** Whether it opens and is never closed, rather than the reverse. */
  readonly opens: boolean;
}

/** As with brackets, marks of one family pair with each other, straight or curly. */
const QUOTES = ['"“”„‟＂', "«»"];
const MARKS = new RegExp(
  `[${[...BRACKET_FAMILIES.flat(), ...QUOTES].join("").replace(/[[\]]/g, "\\$&")}]|''|‘‘|’’|\`\``,
  "g",
);
const FAMILIES = new Map<string, number>([
  ...BRACKET_FAMILIES.flatMap((pair, family) => [...pair.join("")].map((mark) => [mark, family] as const)),
  ...QUOTES.flatMap((marks, at) => [...marks].map((mark) => [mark, BRACKET_FAMILIES.length + at] as const)),
]);
const SQUARE = 1;
const DOUBLE_QUOTES = BRACKET_FAMILIES.length;

/** How many paragraphs a pair may span. */
const LONGEST_SPAN = 60;
const LABEL =
  /(?:^|[\s([（;:,，；：、])(?:\d+[.-]|[a-z]-)*(\d{1,2}|[a-z]{1,2}|[ivx]{3,5}|[一二三四五六七八九十])[.°º]?$/i;
const ENDS_SENTENCE = /[.。!?]["”’]?\s*$/;
/** What stands before a mark that opens a passage of its own: nothing, a label, or the end of a sentence. */
const OPENS_PASSAGE = /^\W*(?:\w{1,4}[.)][\d.]*\s+)?$|[:：.。]\s*$/;

export function unbalancedMarksIn(texts: readonly string[]): UnbalancedMark[] {
  const found: UnbalancedMark[] = [];
  /** By family, what earlier paragraphs left open and a later one may close. */
  const carried = new Map<number, UnbalancedMark[]>();
  const labels = new Labels();
  /** The last paragraph that has text. */
  let previous = 0;
  for (const [index, text] of texts.entries()) {
    for (const [family, marks] of marksByFamily(text)) {
      const open = carried.get(family) ?? [];
      carried.set(family, open);
      while (open[0] && index - open[0].index > LONGEST_SPAN) found.push(open.shift() as UnbalancedMark);
      const lone = family >= DOUBLE_QUOTES ? loneQuotes(text, marks) : loneBrackets(text, marks, family, labels);
      const isQuoted = (): boolean =>
        family >= DOUBLE_QUOTES && open.length > 0 && (open.at(-1) as UnbalancedMark).index >= previous;
      for (const { mayBeRule, ...each } of lone) {
        const mark = { ...each, index };
        // Each paragraph of a long quotation may open it again.
        if (isQuoted() && isBlank(text.slice(0, mark.start)) && mark.opens) open.pop();
        if (!mark.opens) {
          if (!open.pop() && !mayBeRule) found.push(mark);
        } else if (family === SQUARE || mayRunOn(text, mark.start, texts[index + 1] ?? "")) open.push(mark);
        else found.push(mark);
      }
      if (isQuoted() && lone.length === 0 && closesQuotation(text, marks, open.at(-1), texts)) open.pop();
    }
    if (text.includes("‘")) found.push(...loneSingleQuotes(text, index));
    if (!isBlank(text)) previous = index;
  }
  return [...found, ...[...carried.values()].flat()].sort((a, b) => a.index - b.index || a.start - b.start);
}

type Mark = Pick<UnbalancedMark, "start" | "mark">;
type LoneMark = Omit<UnbalancedMark, "index"> & { readonly mayBeRule?: boolean };

const marksByFamily = (text: string): Map<number, Mark[]> =>
  grouped(
    matchesIn(text, MARKS).map(({ 0: mark, index }) => ({ start: index, mark })),
    ({ mark }) => FAMILIES.get(mark) ?? DOUBLE_QUOTES,
  );

/** A page may break after an abbreviation's stop. */
const mayRunOn = (text: string, start: number, next: string): boolean =>
  !ENDS_SENTENCE.test(text.slice(-8)) ||
  /^\p{Ll}{3}/u.test(next) ||
  OPENS_PASSAGE.test(text.slice(Math.max(0, start - 16), start));

/** The last paragraph of a quotation that each paragraph opens again is quoted whole. */
function closesQuotation(
  text: string,
  marks: readonly Mark[],
  open: UnbalancedMark | undefined,
  texts: readonly string[],
): boolean {
  const isWhole = marks[0]?.start === text.search(/\S/) && !/[\p{L}\d]/u.test(text.slice(marks.at(-1)?.start));
  return (
    open !== undefined && isWhole && OPENS_PASSAGE.test((texts[open.index] as string).slice(0, open.start).slice(-16))
  );
}

/** Tells the bracket of a label such as `b)` from one that closes. */
class Labels {
  readonly #seen = new Set<string>();

  /** A label opens a line, is the first of its list, or follows one that was seen. */
  endsAt(text: string, start: number): boolean {
    const before = text.slice(Math.max(0, start - 12), start);
    const [whole, token] = LABEL.exec(before) ?? [];
    if (!whole || !token || /[(（]/.test(whole)) return false;
    const counts = countingsOf(token).map((counting) => [counting, countOf(token, counting)] as const);
    const opensLine =
      /(?:^|[\n\t:;：；])[\s[]*$/.test(text.slice(Math.max(0, start - 24), start - whole.trimStart().length)) ||
      /^[:;：；\n\t]/.test(whole);
    const goesOn = /^[\s\p{L}]/u.test(text.charAt(start + 1));
    const isNext = counts.some(([counting, count]) => count === 1 || this.#seen.has(`${counting} ${count - 1}`));
    const isCited = counts.some(([counting, count]) => this.#seen.has(`${counting} ${count}`)) && !/\d/.test(token);
    if (!opensLine && !isCited && !(isNext && goesOn && !whole.includes("."))) return false;
    for (const [counting, count] of counts) this.#seen.add(`${counting} ${count}`);
    return true;
  }
}

/** Brackets in a column draw the line beside a notary's venue or a signature. */
const isRule = (text: string, start: number): boolean =>
  /^[\s_]?$/.test(text.charAt(start - 1)) && !/^[.,;]/.test(text.charAt(start + 1));

function loneBrackets(text: string, marks: readonly Mark[], family: number, labels: Labels): LoneMark[] {
  const openers = (BRACKET_FAMILIES[family] as readonly string[])[0] as string;
  const [open, stray]: [LoneMark[], LoneMark[]] = [[], []];
  /** Brackets that were taken to close a pair, and may be labels within it. */
  const doubtful: Mark[] = [];
  let reopened = 0;
  for (const each of marks) {
    if (openers.includes(each.mark)) open.push({ ...each, opens: true });
    else if (open.pop()) doubtful.push(each);
    else if (family !== 0) stray.push({ ...each, opens: false });
    else if (isRule(text, each.start)) stray.push({ ...each, opens: false, mayBeRule: true });
    else {
      reopened += doubtful.splice(0).filter(({ start }) => labels.endsAt(text, start)).length;
      if (labels.endsAt(text, each.start)) continue;
      if (reopened > 0) reopened--;
      else stray.push({ ...each, opens: false });
    }
  }
  return [...stray, ...open];
}

/** Quotes often face the wrong way, so an even number is taken to pair up, unless two plainly open in a row. */
function loneQuotes(text: string, marks: readonly Mark[]): LoneMark[] {
  const [open, stray]: [LoneMark[], LoneMark[]] = [[], []];
  const hasWords = /\p{L}/u.test(text);
  let count = 0;
  for (const { start, mark } of marks) {
    const [before, after] = [text.charAt(start - 1), text.charAt(start + mark.length)];
    const [isFreeBefore, isFreeAfter] = [/^[\s([—–/-]?$/.test(before), /^[\s)\].,;:?!]?$/.test(after)];
    const isInch = /[\d¼-¾]/.test(before) && /["”']/.test(mark);
    const isDitto = isFreeBefore && isFreeAfter && (mark.length > 1 || !hasWords);
    if (open.length === 0 && (isDitto || (isInch && !/\d{4}$/.test(text.slice(Math.max(0, start - 4), start)))))
      continue;
    count++;
    const opens = isFreeBefore === isFreeAfter ? open.length === 0 && !/[”»]/.test(mark) : isFreeBefore;
    if (opens) open.push({ start, mark, opens });
    else if (!open.pop()) stray.push({ start, mark, opens });
  }
  return count % 2 === 0 ? [] : [stray[0] ?? (open.at(-1) as LoneMark)];
}

/** Only an opening single quote can be told from an apostrophe. */
function loneSingleQuotes(text: string, index: number): UnbalancedMark[] {
  const found: UnbalancedMark[] = [];
  let open: number | undefined;
  for (const { 0: mark, index: start } of text.matchAll(/(?<![‘’\p{L}\d])‘(?=\p{Lu})|[’'‘"”](?!\p{L})/gu)) {
    const opens = mark === "‘" && /\p{Lu}/u.test(text.charAt(start + 1));
    if (opens && open !== undefined) found.push({ index, start: open, mark, opens });
    open = opens ? start : undefined;
  }
  if (open !== undefined && ENDS_SENTENCE.test(text.slice(-8)) && !isBlank(text.slice(0, open)))
    found.push({ index, start: open, mark: "‘", opens: true });
  return found;
}
