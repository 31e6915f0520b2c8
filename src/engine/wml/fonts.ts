// Which runs are in a symbol font, whose letters show as other characters.
import type { Element } from "../../ooxml/element.js";
import { isSymbolFont, symbolText } from "../text/bullets.js";
import { partRootOf } from "./discards.js";
import { type Fonts, readFonts } from "./styles/style-definitions.js";
import type { Styles } from "./styles/styles.js";

const stylesByRoot = new WeakMap<Element, () => Styles | undefined>();

/** Tells the runs below a part's root of their styles. `styles` may give nothing if no style has a symbol font. */
export function inheritFonts(root: Element, styles: () => Styles | undefined): void {
  stylesByRoot.set(root, styles);
}

/** The styles that may give a symbol font to the runs in an element. */
export const fontStylesOf = (element: Element): Styles | undefined => stylesByRoot.get(partRootOf(element))?.();

const [EQUALS, LOWER_CASE, S, W, Y] = [61, 32, 115, 119, 121];

/** Whether an attribute among these bytes of XML names a symbol font. It is far quicker than parsing them. */
export function namesSymbolFont(bytes: Buffer): boolean {
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== EQUALS) continue;
    const first = (bytes[at + 2] as number) | LOWER_CASE;
    if (first !== W && (first !== S || ((bytes[at + 3] as number) | LOWER_CASE) !== Y)) continue;
    if (isSymbolFont(bytes.toString("latin1", at + 2, at + 14).split(/["']/)[0])) return true;
  }
  return false;
}

/** The fonts of text with this `w:rPr` in a paragraph of this style, if either is a symbol font. */
export function symbolFontsOf(
  properties: Element | undefined,
  styles: Styles | undefined,
  paragraphStyleId: string | undefined,
): Fonts | undefined {
  const fonts = { ...styles?.runTraits(paragraphStyleId, properties?.value("w:rStyle")), ...readFonts(properties) };
  return isSymbolFont(fonts.asciiFont) || isSymbolFont(fonts.otherFont) ? fonts : undefined;
}

/** The same for a run where it stands. */
export function symbolFontsOfRun(run: Element, styles = fontStylesOf(run)): Fonts | undefined {
  return styles ? inheritedFonts(run, styles) : ownSymbolFonts(run);
}

function inheritedFonts(run: Element, styles: Styles): Fonts | undefined {
  return symbolFontsOf(run.peek("w:rPr"), styles, run.ancestor("w:p")?.peek("w:pPr")?.value("w:pStyle"));
}

const sharedFonts = new WeakMap<Element, Fonts | null>();

/** For a run whose styles have no symbol font. */
export function ownSymbolFonts(run: Element): Fonts | undefined {
  const properties = run.first?.name === "w:rPr" ? run.first : undefined;
  const shared = properties?.shared;
  if (!shared) return properties?.child("w:rFonts") && symbolFontsOf(properties, undefined, undefined);
  if (!sharedFonts.has(shared)) sharedFonts.set(shared, symbolFontsOf(shared, undefined, undefined) ?? null);
  return sharedFonts.get(shared) ?? undefined;
}

/** What stored text shows in these fonts, character for character. */
export function textInFonts(stored: string, { asciiFont, otherFont = asciiFont }: Fonts): string {
  return Array.from(stored, (character) => {
    const isMoved = character.charCodeAt(0) >> 8 === 0xf0 && !isSymbolFont(otherFont);
    return symbolText(character, character < "\x80" || isMoved ? asciiFont : otherFont);
  }).join("");
}
