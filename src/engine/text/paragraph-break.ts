/** Stands between blocks in a passage's text, and for a blank line in new text. */
export const PARAGRAPH_BREAK = "\u2029";

/** A blank line in new text. */
export const BLANK_LINE = /\n(?:[ \t]*\n)+/g;
