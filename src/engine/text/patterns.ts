import { createRequire } from "node:module";
import type { RE2JS } from "re2js";
import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import { lowerCase } from "./letter-case.js";
import { IN_WORDS, splitsWord, UNSPACED_SCRIPTS } from "./word-edges.js";

export interface Pattern {
  readonly pattern: string;
  readonly regex?: boolean | undefined;
  readonly caseSensitive?: boolean | undefined;
  readonly wholeWord?: boolean | undefined;
}

/** A stretch of a string, in UTF-16 code units, up to but without `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface MatchSpan extends Span {
  /** Whether it matches only with quotes, dashes, spaces and Unicode forms folded. */
  readonly isFolded?: boolean;
}

/** Gives the matches in a text, in order. None is empty, and none overlaps another. */
export type Matcher = (text: string) => MatchSpan[];

const longestRegex = 2000;
/** Matching costs the text's length times the size of the compiled program. */
const largestProgram = 5000;

/** One pass over a paragraph cannot be interrupted, so its length times the program's size is bounded beforehand. */
const mostStepsInOneText = 500_000_000;
/** A search may take this long, and longer by the text that it has got through. Ordinary ones take a hundredth of it. */
const searchMs = 2000;
const searchMsPerCharacter = 0.002;

/** Stops a search that takes too long. The clock starts with its first text. */
class WorkLimit {
  #deadline: number | undefined;

  begin(text: string): void {
    this.#deadline = (this.#deadline ?? performance.now() + searchMs) + text.length * searchMsPerCharacter;
  }

  check(): void {
    if (performance.now() > (this.#deadline as number)) throw tooMuchWork();
  }
}

function tooMuchWork(): MorphError {
  return new MorphError("LIMIT_EXCEEDED", "The pattern takes too much work to search for in this document.", {
    detail: { limit: "searchWork", field: "pattern" },
    nextAction: "Send a simpler pattern, with smaller counts and some fixed words, or narrow the search with clause.",
  });
}

/** Whether an offset parts a letter from an accent that is stored after it. */
function splitsAccent(text: string, offset: number): boolean {
  const code = text.charCodeAt(offset);
  return code >= 0x300 && code <= 0x36f;
}

function literalMatcher({ pattern, caseSensitive, wholeWord }: Pattern): Matcher {
  const needle = caseSensitive ? pattern : lowerCase(pattern);
  const work = new WorkLimit();
  return (text) => {
    work.begin(text);
    const haystack = caseSensitive ? text : lowerCase(text);
    const spans: Span[] = [];
    for (let start = haystack.indexOf(needle); start >= 0; ) {
      const end = start + needle.length;
      const isPart = splitsAccent(text, end) || (wholeWord && (splitsWord(text, start) || splitsWord(text, end)));
      if (!isPart) spans.push({ start, end });
      else work.check();
      start = haystack.indexOf(needle, isPart ? start + 1 : end);
    }
    return spans;
  };
}

function compileRegex(source: string, caseSensitive: boolean | undefined): RE2JS {
  // The library is large, and most sessions never send a regular expression.
  const re2 = createRequire(import.meta.url)("re2js") as typeof import("re2js");
  try {
    return re2.RE2JS.compile(source, caseSensitive ? 0 : re2.RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    if (!(error instanceof re2.RE2JSSyntaxException)) throw error;
    throw new MorphError("VALIDATION", `The pattern is not a valid regular expression: ${error.getDescription()}.`, {
      detail: { field: "pattern" },
      nextAction:
        'Send RE2 syntax, which has no lookaround or backreferences, or send mode "contains" to find the text as it is.',
    });
  }
}

function regexMatcher({ pattern, caseSensitive, wholeWord }: Pattern): Matcher {
  if (pattern.length > longestRegex) {
    throw limitExceeded(`A regular expression may have ${longestRegex} characters.`, "regexLength", longestRegex);
  }
  const plain = compileRegex(pattern, caseSensitive);
  if (plain.programSize() > largestProgram) {
    throw limitExceeded("The regular expression repeats too much. Use smaller counts.", "regexSize", largestProgram);
  }
  // The edges are part of the expression, so that `day|days` can still match the whole word `days`.
  const edge = [`[^${IN_WORDS}]`, ...UNSPACED_SCRIPTS.map((script) => `\\p{${script}}`)].join("|");
  const regex = wholeWord ? compileRegex(`(?:^|${edge})(${pattern})(?:${edge}|$)`, caseSensitive) : plain;
  const group = wholeWord ? 1 : 0;
  const work = new WorkLimit();
  return (text) => {
    if (text.length * plain.programSize() > mostStepsInOneText) throw tooMuchWork();
    work.begin(text);
    work.check();
    const matcher = regex.matcher(text);
    const spans: Span[] = [];
    for (let from = 0; from < text.length && matcher.find(from); ) {
      const span = { start: matcher.start(group), end: matcher.end(group) };
      if (span.end > span.start) spans.push(span);
      work.check();
      const step = (text.codePointAt(from) as number) > 0xffff ? 2 : 1;
      from = Math.max(span.end, from + step);
    }
    return spans;
  };
}

/** Compiles literal text or an RE2 expression. Letter case counts only if `caseSensitive` is true. */
export function compilePattern(options: Pattern): Matcher {
  if (!options.pattern.isWellFormed()) {
    throw new MorphError("VALIDATION", "The text to find has half of a surrogate pair.", {
      nextAction: "Send the phrase again with each character whole.",
    });
  }
  if (options.pattern === "") return () => [];
  return options.regex ? regexMatcher(options) : literalMatcher(options);
}
