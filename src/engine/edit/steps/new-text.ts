import { createRequire } from "node:module";
import type MarkdownIt from "markdown-it";
import type { Element } from "../../../ooxml/element.js";
import { BLANK_LINE, PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { requireWritable } from "../../text/writable.js";
import type { Accent, AccentedSpan } from "../look/accents.js";

export interface Emphasis {
  readonly bold?: boolean | undefined;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly link?: string | undefined;
}

export interface Stretch extends Emphasis {
  readonly text: string;
  /** Whether its text, which is a line feed, is a page break. */
  readonly isPageBreak?: boolean;
  /** Further run properties, which count for more than those that the text takes from its place. */
  readonly stated?: readonly Element[] | undefined;
  /** How the contract sets these words apart. */
  readonly accent?: Accent;
}

/** A caller's text, checked, in which `PARAGRAPH_BREAK` stands for each blank line. */
export type NewText = readonly Stretch[];

export const plainOf = (text: NewText): string => text.map((stretch) => stretch.text).join("");

/** The line breaks around new paragraphs would only add empty ones. */
const withoutOuterBreaks = (text: string): string => text.replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, "");

export function readNewText(typed: string, isMarkdown = false): NewText {
  requireWritable(typed.replaceAll("\f", "\n"));
  const text = typed.replace(/\r\n?/g, "\n").replace(BLANK_LINE, PARAGRAPH_BREAK);
  return (isMarkdown ? readMarkdown(text) : [{ text }]).flatMap(withPageBreaks);
}

/** A form feed asks for a page break, which reads as a line feed as every break does. */
function withPageBreaks(stretch: Stretch): Stretch[] {
  if (!stretch.text.includes("\f")) return [stretch];
  const parts = stretch.text.split(/(\f)/).filter(Boolean);
  return parts.map((text) => (text === "\f" ? { ...stretch, text: "\n", isPageBreak: true } : { ...stretch, text }));
}

/** Content as a caller typed it, or as another step has already read it. */
export interface NewContent {
  readonly content?: string | NewText | undefined;
  readonly markdown?: boolean;
}

/** The text of new paragraphs. */
export const contentOf = ({ content = "", markdown }: NewContent): NewText =>
  typeof content === "string" ? readNewText(withoutOuterBreaks(content), markdown) : content;

/** The paragraphs in which a caller may have typed a clause number. Content that was read has had its numbers taken off. */
export const typedParagraphsOf = (request: NewContent): string[] =>
  typeof request.content === "string" ? splitAtBreaks(contentOf(request)).map(plainOf) : [];

let parser: InstanceType<typeof MarkdownIt> | undefined;

function readMarkdown(source: string): NewText {
  parser ??= new (createRequire(import.meta.url)("markdown-it") as typeof MarkdownIt)("zero", { html: true }).enable([
    "html_inline",
    "emphasis",
    "link",
    "escape",
  ]);
  const stretches: Stretch[] = [];
  let emphasis: Emphasis = {};
  // A row of underscores is a blank to fill in, and never emphasis.
  const [inline] = parser.parseInline(
    source.replace(/_{3,}/g, (blank) => "\\_".repeat(blank.length)),
    {},
  );
  for (const token of inline?.children ?? []) {
    const opens = token.nesting === 1;
    if (token.tag === "strong") emphasis = { ...emphasis, bold: opens };
    else if (token.tag === "em") emphasis = { ...emphasis, italic: opens };
    else if (token.type === "html_inline" && /^<\/?u>$/i.test(token.content))
      emphasis = { ...emphasis, underline: !token.content.includes("/") };
    else if (token.tag === "a") emphasis = { ...emphasis, link: token.attrGet("href")?.toString() };
    else stretches.push({ ...emphasis, text: token.tag === "br" ? "\n" : token.content });
  }
  return stretches;
}

export function sliceOf(text: NewText, start: number, end: number): NewText {
  let at = 0;
  return text.flatMap((stretch) => {
    const part = stretch.text.slice(Math.max(0, start - at), Math.max(0, end - at));
    at += stretch.text.length;
    return part ? [{ ...stretch, text: part }] : [];
  });
}

/** Gives spans of a text, which are in order, their accents. */
export function withAccents(text: NewText, spans: readonly AccentedSpan[]): NewText {
  if (spans.length === 0) return text;
  const accented: Stretch[] = [];
  let [offset, next] = [0, 0];
  for (const stretch of text) {
    const [start, end] = [offset, offset + stretch.text.length];
    while (offset < end) {
      while ((spans[next]?.end ?? end) <= offset) next++;
      const span = spans[next];
      const isInside = span !== undefined && span.start <= offset;
      const stop = Math.min(end, (isInside ? span.end : span?.start) ?? end);
      const part = stretch.text.slice(offset - start, stop - start);
      accented.push({ ...stretch, text: part, ...(isInside && { accent: span.accent }) });
      offset = stop;
    }
  }
  return accented;
}

export function splitAtBreaks(text: NewText): NewText[] {
  const paragraphs: Stretch[][] = [[]];
  for (const stretch of text) {
    stretch.text.split(PARAGRAPH_BREAK).forEach((part, i) => {
      if (i > 0) paragraphs.push([]);
      if (part) paragraphs.at(-1)?.push({ ...stretch, text: part });
    });
  }
  return paragraphs;
}
