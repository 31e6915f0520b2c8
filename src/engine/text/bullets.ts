// Symbol fonts draw pictures at the codes of letters.
import { codePoint } from "dingbat-to-unicode";

/** Equivalents that ordinary fonts can show, for the usual bullets and boxes. They go before Unicode's exact ones. */
const equivalents = new Map<string, Readonly<Record<number, string>>>([
  ["symbol", { 42: "∗", 45: "−", 167: "♣", 168: "♦", 169: "♥", 170: "♠", 174: "→", 190: "—", 222: "⇒", 224: "◊" }],
  [
    "wingdings",
    {
      108: "●",
      109: "❍",
      110: "■",
      111: "□",
      112: "⬜",
      113: "❑",
      114: "❒",
      117: "◆",
      118: "❖",
      119: "⬥",
      161: "○",
      167: "▪",
      168: "◻",
      171: "★",
      216: "➢",
      224: "→",
      232: "➔",
      240: "⇨",
      251: "✗",
      252: "✓",
      253: "☒",
      254: "☑",
    },
  ],
  ["wingdings 2", { 79: "✗", 80: "✓", 81: "⌧", 83: "⊠" }],
]);

const SYMBOL_FONT = /^(symbol|wingdings( [23])?|webdings)$/i;

export const isSymbolFont = (font: string | undefined): font is string => font !== undefined && SYMBOL_FONT.test(font);

/** The characters at the codes 128 to 159 of Windows-1252, by which Word stores those codes of a symbol font. */
const WINDOWS_CODES = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** The character that Windows-1252 has at a code. */
export const windowsCharacter = (code: number): string => WINDOWS_CODES[code - 128] ?? String.fromCharCode(code);

/** What one character shows in a font. One that has no known equivalent stays as it is. */
export function symbolText(character: string, font: string | undefined): string {
  if (!isSymbolFont(font) || /\s/.test(character)) return character;
  const [stated, windows] = [character.charCodeAt(0), WINDOWS_CODES.indexOf(character)];
  // Word mostly moves a symbol font's codes to U+F000, in the private use area.
  const code = stated >> 8 === 0xf0 ? stated & 0xff : windows < 0 ? stated : 128 + windows;
  return equivalents.get(font.toLowerCase())?.[code] ?? codePoint(font, code)?.string ?? character;
}

/** A bullet as text that needs no special font. A picture that ordinary fonts lack is a plain bullet. */
export function bulletText(text: string, font: string | undefined): string {
  const shown = Array.from(text, (character) => symbolText(character, font)).join("");
  return shown.replace(isSymbolFont(font) ? /\p{Co}|[^\0-\uffff]/gu : /\p{Co}/gu, "•");
}
