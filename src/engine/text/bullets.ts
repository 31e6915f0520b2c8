// Symbol fonts draw pictures at the codes of letters. These are the Unicode equivalents of the usual bullets.
const equivalents = new Map<string, Readonly<Record<number, string>>>([
  ["symbol", { 42: "∗", 45: "−", 167: "♣", 168: "♦", 169: "♥", 170: "♠", 174: "→", 190: "—", 222: "⇒", 224: "◊" }],
  [
    "wingdings",
    {
      108: "●",
      109: "❍",
      110: "■",
      111: "□",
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
]);

/** A bullet as text that needs no special font. A picture that has no known equivalent is a plain bullet. */
export function bulletText(text: string, font: string | undefined): string {
  const pictures = equivalents.get(font?.toLowerCase() ?? "");
  // Word mostly moves a symbol font's codes to U+F000, in the private use area.
  return text.replace(
    pictures ? /[!-\xff\p{Co}]/gu : /\p{Co}/gu,
    (code) => pictures?.[code.charCodeAt(0) & 0xff] ?? "•",
  );
}
