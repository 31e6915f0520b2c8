// Where a word ends.
import { isAt } from "./matches.js";

/** These scripts put no spaces between words, so a word may end at any of their letters. */
export const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
/** Their characters, with the marks that the kana share, as the inside of a character class. */
export const UNSPACED = `${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join("")}ーｰﾞﾟ`;
/** What words are made of, in the same form. */
export const IN_WORDS = "\\p{L}\\p{N}\\p{M}_\u00ad";
/** A pattern for a character that makes one word with its like on either side. */
export const WORD_CHARACTER = `(?:(?![${UNSPACED}])[${IN_WORDS}])`;

const INSIDE_WORD = new RegExp(`(?<=${WORD_CHARACTER})${WORD_CHARACTER}`, "uy");

/** Whether the characters on both sides of an offset belong to one word. */
export const splitsWord = (text: string, offset: number): boolean => isAt(INSIDE_WORD, text, offset);
