import type { Element } from "../../../../../ooxml/element.js";
import type { Document } from "../../../../model/document.js";

const SLOTS: Readonly<Record<string, string>> = {
  dark1: "dk1",
  dark2: "dk2",
  light1: "lt1",
  light2: "lt2",
  hyperlink: "hlink",
  followedHyperlink: "folHlink",
};

/** For the colours that settings may map to others: the attribute that does so, and the slot that they have without it. */
const MAPPED: Readonly<Record<string, readonly [string, string]>> = {
  text1: ["t1", "dark1"],
  text2: ["t2", "dark2"],
  background1: ["bg1", "light1"],
  background2: ["bg2", "light2"],
};

export const [BLACK, WHITE] = ["000000", "FFFFFF"];

/** How far a stated colour's channels may be from its theme's, as tints are only estimated here. */
const SAME_COLOUR = 48;

const channelsOf = (colour: string): number[] => [0, 2, 4].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** `share` of one colour over another. */
export function mixed(top: string, under: string, share: number): string {
  const below = channelsOf(under);
  const channels = channelsOf(top).map((channel, at) =>
    Math.round(channel * share + (below[at] as number) * (1 - share)),
  );
  return Buffer.from(channels).toString("hex").toUpperCase();
}

/** From 1 for equal colours to 21 for black on white, as WCAG defines it. */
export function contrastOf(a: string, b: string): number {
  const [x, y] = [a, b].map((colour) => {
    const [red, green, blue] = channelsOf(colour).map((channel) => (channel / 255) ** 2.2) as [number, number, number];
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }) as [number, number];
  return Math.max(x, y) / Math.min(x, y);
}

/** The colours and fonts that a document's formatting may name. */
export class Theme {
  readonly #elements: Element | undefined;
  readonly #mapping: Element | undefined;

  constructor(document: Document, settings: Element | undefined) {
    this.#elements = document.pkg.read(document.partName("theme"))?.child("a:themeElements");
    this.#mapping = settings?.child("w:clrSchemeMapping");
  }

  /** By its name in text, such as `text1`, or in a drawing, such as `tx1`. */
  colour(stated: string): string | undefined {
    const name = stated.replace(/^tx/, "text").replace(/^bg/, "background");
    const [attribute, usual] = (Object.hasOwn(MAPPED, name) && MAPPED[name]) || [name, name];
    const slot = this.#mapping?.attribute(`w:${attribute}`) ?? usual;
    const colour = this.#elements?.child("a:clrScheme")?.child(`a:${SLOTS[slot] ?? slot}`)?.first;
    const value = colour?.attribute("val");
    return value === "window"
      ? WHITE
      : value === "windowText"
        ? BLACK
        : (colour?.attribute("lastClr") ?? value)?.toUpperCase();
  }

  /** By a name such as `minorHAnsi`. */
  font(name: string): string | undefined {
    const script = name.endsWith("Bidi") ? "a:cs" : name.endsWith("EastAsia") ? "a:ea" : "a:latin";
    return this.#elements
      ?.child("a:fontScheme")
      ?.child(`a:${name.slice(0, 5)}Font`)
      ?.child(script)
      ?.attribute("typeface");
  }

  /**
   * A colour that is stated outright and perhaps by theme too. Word prefers the theme's, and other programs the stated
   * one, so where they disagree both are given, Word's first.
   */
  shown(stated: string | undefined, name?: string, tint?: string, shade?: string): string {
    const own = stated === undefined || stated === "auto" ? "auto" : stated.replace("#", "").toUpperCase();
    let themed = name && this.colour(name);
    if (!themed) return own;
    if (tint) themed = mixed(themed, WHITE, Number.parseInt(tint, 16) / 255);
    else if (shade) themed = mixed(themed, BLACK, Number.parseInt(shade, 16) / 255);
    if (own === "auto") return themed;
    const channels = channelsOf(own);
    const agrees = channelsOf(themed).every(
      (channel, at) => Math.abs(channel - (channels[at] as number)) <= SAME_COLOUR,
    );
    return agrees ? own : `${themed} or ${own}`;
  }
}
