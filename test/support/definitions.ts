// The children of the styles and numbering parts.
import { val } from "./snippets.js";

export interface StyleOptions {
  readonly type?: "paragraph" | "character" | "table" | "numbering";
  /** By default the id. */
  readonly name?: string;
  readonly isDefault?: boolean;
  readonly basedOn?: string;
  readonly numId?: number;
  readonly level?: number;
  /** From 0, as in the file. */
  readonly outlineLevel?: number;
  /** Children of `w:pPr`, which follow the numbering. */
  readonly props?: string;
  readonly keepNext?: boolean;
  /** Children of `w:rPr`. */
  readonly runProps?: string;
}

export function style(id: string, options: StyleOptions = {}): string {
  const { type = "paragraph", name = id, numId, level, props = "", runProps } = options;
  const list = val("ilvl", level) + val("numId", numId);
  const paragraph =
    (options.keepNext ? "<w:keepNext/>" : "") +
    (list && `<w:numPr>${list}</w:numPr>`) +
    props +
    val("outlineLvl", options.outlineLevel);
  return (
    `<w:style w:type="${type}"${options.isDefault ? ' w:default="1"' : ""} w:styleId="${id}">` +
    `${val("name", name)}${val("basedOn", options.basedOn)}${paragraph && `<w:pPr>${paragraph}</w:pPr>`}` +
    `${runProps ? `<w:rPr>${runProps}</w:rPr>` : ""}</w:style>`
  );
}

/** `Normal`, and `Heading1` to `Heading3` without numbers. */
export const basicStyles = [
  style("Normal", { isDefault: true }),
  ...[1, 2, 3].map((level) =>
    style(`Heading${level}`, {
      name: `heading ${level}`,
      basedOn: "Normal",
      outlineLevel: level - 1,
      runProps: "<w:b/>",
    }),
  ),
].join("");

export interface LevelOptions {
  /** The `w:numFmt`. By default `decimal`. */
  readonly format?: string;
  /** By default 1. */
  readonly start?: number;
  readonly restart?: number;
  readonly style?: string;
  readonly isLegal?: boolean;
  /** The level's `w:pPr` and `w:rPr`. */
  readonly props?: string;
}

/** A level of a list, whose text is such as `%1.%2`. */
export function lvl(level: number, text: string, options: LevelOptions = {}): string {
  const { format = "decimal", start = 1, props = "" } = options;
  return (
    `<w:lvl w:ilvl="${level}">${val("start", start)}${val("numFmt", format)}${val("lvlRestart", options.restart)}` +
    `${val("pStyle", options.style)}${options.isLegal ? "<w:isLgl/>" : ""}${val("lvlText", text)}${props}</w:lvl>`
  );
}

export function abstractNum(id: number, ...children: string[]): string {
  return `<w:abstractNum w:abstractNumId="${id}">${children.join("")}</w:abstractNum>`;
}

export function num(id: number, abstractId: number, ...overrides: string[]): string {
  return `<w:num w:numId="${id}">${val("abstractNumId", abstractId)}${overrides.join("")}</w:num>`;
}

/** Overrides a level of a `num`: its start if given a number, or all of it if given a `lvl`. */
export function override(level: number, by: number | string): string {
  return `<w:lvlOverride w:ilvl="${level}">${typeof by === "number" ? val("startOverride", by) : by}</w:lvlOverride>`;
}

/** List 1 counts `1.`, `1.1`, `(a)`, `(i)`, and list 2 has bullets. */
export const basicNumbering = [
  abstractNum(
    0,
    lvl(0, "%1."),
    lvl(1, "%1.%2"),
    lvl(2, "(%3)", { format: "lowerLetter" }),
    lvl(3, "(%4)", { format: "lowerRoman" }),
  ),
  abstractNum(1, lvl(0, "•", { format: "bullet" })),
  num(1, 0),
  num(2, 1),
].join("");
