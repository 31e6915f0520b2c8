import type { Element } from "../../../ooxml/element.js";

export type StyleType = "paragraph" | "character" | "table" | "numbering";

/** The character formatting that a reader is shown. */
export interface TextFormat {
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strike: boolean;
  readonly highlight: boolean;
  readonly caps: boolean;
  readonly hidden: boolean;
}

/** The fonts of ASCII characters, and of other Western ones. A theme's font is the empty name. */
export interface Fonts {
  readonly asciiFont?: string;
  readonly otherFont?: string;
}

/** What sets text apart from its line, beyond its `TextFormat`. */
export interface TextEffects {
  readonly doubleStrike?: boolean;
  /** The `w:vertAlign` value. */
  readonly verticalAlignment?: string;
  /** How far it is raised, in half points. */
  readonly position?: number;
}

/** How far text must be raised to look so, in half points. Converters nudge ordinary text by less. */
export const LEAST_SHIFT = 4;

/** What a style states and passes on to those based on it. What it is silent about is absent. */
export interface Traits extends Partial<TextFormat>, Fonts, TextEffects, ParagraphTraits {
  /** From 1, or 0 for body text. */
  readonly outline?: number;
}

export interface ParagraphTraits {
  /** The list that its paragraphs join. `"0"` takes them out of an inherited one. */
  readonly numId?: string;
  readonly level?: number;
  /** The style, this one or an ancestor, that states the numbering. */
  readonly numberedBy?: string;
  /** The `w:jc` value. */
  readonly alignment?: string;
  readonly rightToLeft?: boolean;
  readonly pageBreakBefore?: boolean;
  readonly hasSpaceBefore?: boolean | undefined;
  readonly indents?: Indents;
  /** In half points. */
  readonly size?: number;
  readonly language?: string | undefined;
}

export interface StyleDefinition {
  readonly id: string;
  readonly name: string;
  readonly type: StyleType;
  readonly isDefault: boolean;
  readonly basedOn: string | undefined;
  readonly next: string | undefined;
  readonly traits: Traits;
}

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

const FORMAT_NAMES = new Map<string, keyof TextFormat>([
  ["w:b", "bold"],
  ["w:i", "italic"],
  ["w:u", "underline"],
  ["w:strike", "strike"],
  ["w:highlight", "highlight"],
  ["w:caps", "caps"],
  ["w:vanish", "hidden"],
]);

const offValues = new Set(["0", "false", "off", "none"]);

/** Whether a property such as `w:b` or `w:u` is there and not switched off. */
export function isOn(property: Element | undefined): boolean {
  return property !== undefined && !offValues.has(property.attribute("w:val") ?? "");
}

/** Whether an on/off attribute is there and on. */
export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true" || value === "on";

/** The value of an attribute that holds a whole number, if it does. */
export function integerOf(value: string | undefined): number | undefined {
  const number = Number.parseInt(value ?? "", 10);
  return Number.isSafeInteger(number) ? number : undefined;
}

/** In twentieths of a point. A first line that is indented hangs by less than 0. */
export interface Indents {
  readonly left?: number;
  readonly hanging?: number;
}

/** What a `w:ind` states. */
export function readIndents(indent: Element | undefined): Indents {
  const left = integerOf(indent?.attribute("w:left") ?? indent?.attribute("w:start"));
  const first = integerOf(indent?.attribute("w:firstLine"));
  const hanging = integerOf(indent?.attribute("w:hanging")) ?? (first && -first);
  return { ...(left !== undefined && { left }), ...(hanging !== undefined && { hanging }) };
}

/** Where a paragraph starts, or the number that hangs from it. */
export function indentOf({ left, hanging = 0 }: Indents = {}): number | undefined {
  return left === undefined ? undefined : left - Math.max(0, hanging);
}

/** The language that a `w:rPr` states, such as `de-DE`. */
export const statedLanguageOf = (properties: Element | undefined): string | undefined => properties?.value("w:lang");

/** The text formats that a `w:rPr` turns on or off. */
export function readTextFormat(properties: Element | undefined): Partial<TextFormat> {
  const format: Partial<Writable<TextFormat>> = {};
  for (let property = properties?.first; property; property = property.next) {
    const name = FORMAT_NAMES.get(property.name);
    // An underline that states only its colour draws nothing.
    if (name && (name !== "underline" || property.attribute("w:val"))) format[name] = isOn(property);
  }
  return format;
}

/** The fonts that a `w:rPr` states. */
export function readFonts(properties: Element | undefined): Fonts {
  const stated = properties?.child("w:rFonts");
  const fonts: Writable<Fonts> = {};
  const ascii = stated?.attribute("w:asciiTheme") ? "" : stated?.attribute("w:ascii");
  const other = stated?.attribute("w:hAnsiTheme") ? "" : stated?.attribute("w:hAnsi");
  if (ascii !== undefined) fonts.asciiFont = ascii;
  if (other !== undefined) fonts.otherFont = other;
  return fonts;
}

/** The effects that a `w:rPr` states. */
export function readTextEffects(properties: Element | undefined): TextEffects {
  const effects: Writable<TextEffects> = {};
  for (let property = properties?.first; property; property = property.next) {
    if (property.name === "w:dstrike") effects.doubleStrike = isOn(property);
    else if (property.name === "w:vertAlign") effects.verticalAlignment = property.attribute("w:val");
    else if (property.name === "w:position") {
      const stated = property.attribute("w:val") ?? "";
      effects.position = (Number.parseFloat(stated) || 0) * (stated.endsWith("pt") ? 2 : 1);
    }
  }
  return effects;
}

/** All that a `w:rPr` passes on from a style or from the document's defaults. */
export function readRunTraits(properties: Element | undefined): Traits {
  return { ...readTextFormat(properties), ...readFonts(properties), ...readTextEffects(properties) };
}

/** The level in the name of one of Word's own heading styles, which is English in every language. */
export function levelInName(name: string): number | undefined {
  return integerOf(/^heading ?([1-9])$/i.exec(name)?.[1]);
}

function readTraits(style: Element, id: string, name: string): Traits {
  const traits: Writable<Traits> = readRunTraits(style.child("w:rPr"));
  const size = integerOf(style.child("w:rPr")?.value("w:sz"));
  if (size) traits.size = size;
  const language = statedLanguageOf(style.child("w:rPr"));
  if (language) traits.language = language;
  for (let property = style.child("w:pPr")?.first; property; property = property.next) {
    if (property.name === "w:jc") traits.alignment = property.attribute("w:val");
    else if (property.name === "w:pageBreakBefore") traits.pageBreakBefore = isOn(property);
    else if (property.name === "w:spacing" && readSpaceBefore(property) !== undefined)
      traits.hasSpaceBefore = readSpaceBefore(property);
    else if (property.name === "w:bidi") traits.rightToLeft = isOn(property);
    else if (property.name === "w:ind") traits.indents = readIndents(property);
    else if (property.name === "w:outlineLvl") {
      const level = integerOf(property.attribute("w:val")) ?? 9;
      traits.outline = level >= 0 && level < 9 ? level + 1 : 0;
    } else if (property.name === "w:numPr") {
      const numId = property.value("w:numId");
      const level = integerOf(property.value("w:ilvl"));
      if (numId !== undefined) traits.numId = numId;
      if (level !== undefined) traits.level = level;
      traits.numberedBy = id;
    }
  }
  // Word fixes the outline level of its own headings, whatever the style says.
  const namedLevel = levelInName(name);
  if (namedLevel) traits.outline = namedLevel;
  return traits;
}

/** The styles of a styles part, by id. Of two with one id the later counts. */
export function readDefinitions(root: Element | undefined): Map<string, StyleDefinition> {
  const definitions = new Map<string, StyleDefinition>();
  for (const style of root?.childrenNamed("w:style") ?? []) {
    const id = style.attribute("w:styleId");
    if (id === undefined) continue;
    const name = style.value("w:name") ?? id;
    definitions.set(id, {
      id,
      name,
      type: (style.attribute("w:type") ?? "paragraph") as StyleType,
      isDefault: isTrue(style.attribute("w:default")),
      basedOn: style.value("w:basedOn"),
      next: style.value("w:next"),
      traits: readTraits(style, id, name),
    });
  }
  return definitions;
}

/** Whether a paragraph's `w:spacing` leaves room above it, if it says. */
export function readSpaceBefore(spacing: Element | undefined): boolean | undefined {
  const before = spacing?.attribute("w:before");
  return before === undefined ? undefined : Number.parseFloat(before) > 0;
}

/** A `w:style` and those that it is based on, the nearest first. A cycle ends where it would repeat. */
export function styleChainOf(styles: ReadonlyMap<string | undefined, Element>, id: string | undefined): Element[] {
  const chain = new Set<Element>();
  for (let style = styles.get(id ?? ""); style && !chain.has(style); style = styles.get(style.value("w:basedOn") ?? ""))
    chain.add(style);
  return [...chain];
}
