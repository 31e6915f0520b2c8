import type { Element } from "../../../ooxml/element.js";
import { bulletText } from "../../text/bullets.js";
import { knownFormat } from "../../text/number-formats.js";
import { type Indents, integerOf, isOn, readIndents, statedLanguageOf } from "../styles/style-definitions.js";

export const levelCount = 9;

/** Far more than Word lets anyone type, and a bound on what one definition can add to every paragraph. */
const longestTemplate = 255;

/** How one level of a list counts and looks. */
export interface LevelDefinition {
  readonly start: number;
  /** The `w:numFmt`, or for a custom one its sample, such as `001, 002, 003, ...`. */
  readonly format: string;
  /** Whether that stands in for a format that Morph does not know. */
  readonly isFallback?: boolean | undefined;
  /** The label, with `%1` to `%9` for the count at each level. */
  readonly template: string;
  /** It starts again after an item of any level lower than this. */
  readonly restartBelow: number;
  /** Whether its label shows every level in Arabic numerals. */
  readonly isLegal: boolean;
  /** The paragraph style that is tied to it. */
  readonly styleId: string | undefined;
  readonly indents?: Indents;
  /** What its own `w:rPr` says of its label, which counts for more than what the paragraph's mark says. */
  readonly isHidden?: boolean | undefined;
  readonly language?: string | undefined;
}

/** The level that a `w:lvl` or `w:lvlOverride` is about, if Word has such a level. */
export function levelIndex(element: Element): number | undefined {
  const index = integerOf(element.attribute("w:ilvl")) ?? 0;
  return index >= 0 && index < levelCount ? index : undefined;
}

/** Word stores a newer format as a choice, beside a fallback for older readers. */
function readFormat(level: Element): Pick<LevelDefinition, "format" | "isFallback"> {
  const formats = level.child("mc:AlternateContent")?.descendants("w:numFmt") ?? [];
  const named = [level.child("w:numFmt"), ...formats].map((format) => {
    const name = format?.attribute("w:val");
    return name === "custom" ? format?.attribute("w:format") : name;
  });
  const known = named.filter((name) => name !== undefined).map(knownFormat);
  return { format: known.find(Boolean) ?? "decimal", isFallback: known.length > 0 && !known[0] };
}

export function readLevel(level: Element, index: number): LevelDefinition {
  const { format, isFallback } = readFormat(level);
  const text = (level.value("w:lvlText") ?? "").slice(0, longestTemplate);
  const font = (): string | undefined => level.child("w:rPr")?.child("w:rFonts")?.attribute("w:ascii");
  const hiding = level.child("w:rPr")?.child("w:vanish");
  return {
    start: integerOf(level.value("w:start")) ?? 0,
    format,
    isFallback,
    template: format === "bullet" ? bulletText(text, font()) : text,
    restartBelow: Math.min(integerOf(level.value("w:lvlRestart")) ?? index, index),
    isLegal: isOn(level.child("w:isLgl")),
    styleId: level.value("w:pStyle"),
    indents: readIndents(level.child("w:pPr")?.child("w:ind")),
    isHidden: hiding && isOn(hiding),
    language: statedLanguageOf(level.child("w:rPr")),
  };
}
