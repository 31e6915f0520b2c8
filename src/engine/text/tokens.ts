import type { Span } from "./patterns.js";
import { UNSPACED, WORD_CHARACTER } from "./word-edges.js";

/** A word, a number or a sign. Space is no token. */
export interface Token extends Span {
  readonly text: string;
}

// A segmenter's time grows with the square of its input, so unspaced text is given to it in pieces.
const TOKEN = new RegExp(
  `((?:[${UNSPACED}]\\p{M}*){1,200})|${WORD_CHARACTER}+(?:(?:['’]|(?<=\\d)[.,](?=\\d)|(?<=[０-９])[．，](?=[０-９]))${WORD_CHARACTER}+)*` +
    "|\\.{3}|\\S(?:[\\p{M}\\p{EMod}]|\u200d\\S)*",
  "gu",
);
/** Text whose only letters are ASCII's, for which a much faster pattern finds the same tokens. */
const PLAIN_TEXT = /^[\0-\x7f\xa0£§‐-…€]*$/;
const PLAIN_TOKEN = /\w+(?:(?:['’]|(?<=\d)[.,](?=\d))\w+)*|\.{3}|\S/g;

const NUMERAL = "[\\p{Nd}〇零一二三四五六七八九十百千万萬億亿兆两壹壱贰貳弐叁參参肆伍陆陸柒捌玖拾佰仟]";
/** Two characters that a segmenter may part, though they are in one amount or one loanword. */
const INSEPARABLE = new RegExp(`^(?:${NUMERAL}{2}|[\\p{sc=Katakana}ーｰﾞﾟ]{2})$`, "u");

let segmenter: Intl.Segmenter | undefined;

export const isAscii = (text: string): boolean => /^[\0-\x7f]*$/.test(text);

export function tokensOf(text: string): Token[] {
  if (PLAIN_TEXT.test(text)) return plainTokensOf(text);
  const tokens: Token[] = [];
  const add = (word: string, start: number): number => tokens.push({ text: word, start, end: start + word.length });
  for (const { 0: word, 1: unspaced, index } of text.matchAll(TOKEN)) {
    if (unspaced) segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    for (const { segment, index: offset } of (unspaced && segmenter?.segment(word)) || [{ segment: word, index: 0 }]) {
      const start = index + offset;
      const last = tokens.at(-1);
      if (last?.end === start && INSEPARABLE.test(text.slice(start - 1, start + 1))) {
        tokens.pop();
        add(last.text + segment, last.start);
      } else add(segment, start);
    }
  }
  return tokens;
}

/** The words of a text in lower case, for telling how alike two texts are. It is rougher than `tokensOf`, and faster. */
export const roughWordsOf = (text: string): string[] =>
  text.toLowerCase().match(PLAIN_TEXT.test(text) ? /[a-z0-9]+/g : /[\p{sc=Han}\p{sc=Thai}]|[\p{L}\p{N}]+/gu) ?? [];

function plainTokensOf(text: string): Token[] {
  let end = 0;
  return (text.match(PLAIN_TOKEN) ?? []).map((word) => {
    // Only space lies between tokens, and none starts with it.
    let start = end;
    while (text.charCodeAt(start) !== word.charCodeAt(0)) start++;
    end = start + word.length;
    return { text: word, start, end };
  });
}
