import type { Element } from "../../../ooxml/element.js";
import type { Span } from "../../text/patterns.js";
import { setProperty, valued } from "../../wml/properties.js";
import type { TextFormat } from "../../wml/styles/style-definitions.js";
import type { Styles } from "../../wml/styles/styles.js";
import { commonest, meaningKeyOf, type Sample, shownFormatOf } from "./samples.js";

/** What sets some words apart from the text around them: the run properties that they have, or lack, by name. */
export type Accent = ReadonlyMap<string, Element | undefined>;

export interface AccentedSpan extends Span {
  readonly accent: Accent;
}

export const NO_ACCENT: Accent = new Map();

/** These are compared as they show, since a style may turn them on. */
const SWITCHES = [
  ["bold", ["w:b", "w:bCs"]],
  ["italic", ["w:i", "w:iCs"]],
  ["caps", ["w:caps"]],
] as const;
const STATED = ["w:rStyle", "w:smallCaps", "w:color", "w:sz", "w:szCs"];

/** How a sample differs from the text around it. */
export function accentOf(styles: Styles, sample: Sample | undefined, around: Sample | undefined): Accent {
  if (!sample || !around || (sample.properties === around.properties && sample.styleId === around.styleId))
    return NO_ACCENT;
  const [own, other] = [shownFormatOf(styles, sample), shownFormatOf(styles, around)];
  const accent = new Map<string, Element | undefined>();
  // Another character style may turn on what neither sample shows.
  const [ownStyle, otherStyle] = [sample, around].map(({ properties }) =>
    styles.textFormat(around.styleId, properties?.value("w:rStyle")),
  );
  const differs = (format: keyof TextFormat): boolean =>
    own[format] !== other[format] || ownStyle?.[format] !== otherStyle?.[format];
  for (const [format, names] of SWITCHES)
    if (differs(format)) for (const name of names) accent.set(name, valued(name, own[format] ? undefined : 0));
  if (differs("underline"))
    accent.set("w:u", valued("w:u", own.underline ? (sample.properties?.value("w:u") ?? "single") : "none"));
  if (own.asciiFont !== other.asciiFont) accent.set("w:rFonts", sample.properties?.child("w:rFonts"));
  for (const name of STATED) {
    const property = sample.properties?.child(name);
    if (meaningKeyOf(property) !== meaningKeyOf(around.properties?.child(name))) accent.set(name, property);
  }
  return accent;
}

/** Each property that more than half of these accents agree on. */
export function usualAccent(accents: readonly Accent[]): Accent {
  const usual = new Map<string, Element | undefined>();
  for (const name of new Set(accents.flatMap((accent) => [...accent.keys()]))) {
    const keyOf = (accent: Accent): string => (accent.has(name) ? `=${meaningKeyOf(accent.get(name))}` : "");
    const best = commonest(accents, keyOf, () => 1) as Accent;
    const agreeing = accents.filter((accent) => keyOf(accent) === keyOf(best));
    if (best.has(name) && 2 * agreeing.length > accents.length) usual.set(name, best.get(name));
  }
  return usual;
}

/** Whether a reader would notice an accent. Converters vary fonts and sizes for no reason. */
export const isStriking = (accent: Accent): boolean =>
  [...accent.keys()].some((name) => !/^w:(?:rFonts|sz|szCs)$/.test(name));

export function applyAccent(properties: Element, accent: Accent): void {
  for (const [name, property] of accent) {
    if (property) setProperty(properties, property.clone());
    else properties.child(name)?.remove();
  }
}
