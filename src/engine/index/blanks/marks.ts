// Marks such as `XXX`, `●` and a dotted line stand for a missing answer only in some company.

/** What filings keep of their markup, and addresses. */
const NO_FIELD = /^<(?:page|table|caption|[sc]|fn|f\d+|br|[biup]|(?:https?:|www\.).*|.*\s)>$/i;
/** What the dots of a contents list or an account lead to. A year follows a missing date. */
const LED_TO =
  /^\s*(?:[$£€(]\s*\d|(?!(?:19|20)\d\d\b)\d[\d,.]*%?\s*(?:$|\p{Lu}|(?<=\s)\d)|--\s|(?:[ivx]{1,5}|[A-Z]{1,2}-\d+)\s*$)/u;
const OPENS_QUOTATION = /«[^«»\s]*\s|[(,]\s?(?:\p{L}{1,3}\s)?«/u;
/** How far around a mark the text's habit of quoting is read. */
const REACH = 1500;
const ENDS_LABEL = /(?:\d|\s\p{Lu})$/u;

/** Whether a mark at an offset stands for an answer. */
export function standsForAnswer(mark: string, text: string, start: number): boolean {
  const end = start + mark.length;
  const [before, after] = [text.slice(Math.max(0, start - 30), start), text.slice(end, end + 30)];
  if (/^(?:[_＿{$×○〇]|<<)/.test(mark)) return true;
  // Guillemets around a word are a merge field's only where they are not the text's quotes.
  if (mark.startsWith("«"))
    return /_|\p{Ll}\p{Lu}/u.test(mark) || !OPENS_QUOTATION.test(text.slice(Math.max(0, start - REACH), end + REACH));
  if (mark.startsWith("<")) return !NO_FIELD.test(mark);
  if (mark.startsWith("…") && /^…{2}$/.test(mark)) return !/[\p{sc=Han}\p{sc=Hiragana}]$/u.test(before);
  if (/^[.…]/.test(mark)) return !LED_TO.test(after) && !(ENDS_LABEL.test(before) && /^[\s.]*\p{Lu}/u.test(after));
  if (mark.startsWith("●")) return mark.length > 1 || !isBullet(before, after);
  if (/\p{sc=Latin}$/u.test(before) || /^\p{sc=Latin}/u.test(after)) return false;
  return !/^x/i.test(mark) || !isNumeralOrMask(mark, before, after);
}

/** It opens a line of text, or stands between the parts of an address. */
function isBullet(before: string, after: string): boolean {
  if (/(?:^|\n)\s*$/.test(before)) return /^\s*[\p{L}“"]/u.test(after) && !/^\s*,/.test(after);
  return /(?:\d|\p{Lu}\S*[^\s:])\s+$/u.test(before) && /^\s+[\p{Lu}\d+(]/u.test(after);
}

/** `Article XX` and `(xxx)` are numerals, and `XXXX-1234` is a number that is kept secret. */
function isNumeralOrMask(mark: string, before: string, after: string): boolean {
  if (/^[- ]?\d{4}\b/.test(after) && mark.length >= 4) return true;
  if (!/^x{2,3}$/i.test(mark)) return false;
  return /^[.)]/.test(after) && /^\s*\(?$|\($/.test(before) ? true : /(?<![\p{L}$])\p{Lu}\p{L}{3,}\s$/u.test(before);
}
