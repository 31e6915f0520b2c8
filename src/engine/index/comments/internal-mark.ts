// What makes a comment internal in a file. It is plain text, so that a person sees it and every editor keeps it.

export const INTERNAL_MARK = "[Internal] ";

const GAP = String.raw`[\t\p{Zs}\p{Cf}]*`;
const MARK = String.raw`${GAP}[[［【]${GAP}internal(?:\p{Zs}+(?:only|note|comment|use(?: only)?))?:?${GAP}[\]］】]:?\p{Zs}?`;
const LEADING_MARK = new RegExp(`^${MARK}`, "iu");
const LINE_MARKS = new RegExp(`^(?:${MARK})+`, "gimu");

/** The marks that start any line, as an editor may join the comments of a thread into one. */
export const marksIn = (text: string): RegExpExecArray[] => [...text.matchAll(LINE_MARKS)];

export const hasMark = (text: string): boolean => text.search(LINE_MARKS) >= 0;

export const startsWithMark = (text: string): boolean => LEADING_MARK.test(text);

export const withoutLeadingMark = (text: string): string => text.replace(LEADING_MARK, "");

export const withoutMarks = (text: string): string => text.replace(LINE_MARKS, "");
