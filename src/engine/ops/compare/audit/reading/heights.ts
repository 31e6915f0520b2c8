// A generous estimate of the height that content takes, in twentieths of a point. It is infinite where it cannot be told.
import { numberIn } from "../rules/facts.js";
import type { Content, ContentFlow, ParagraphContent } from "./content.js";
import type { Section } from "./sections.js";

/** As shares of the font's size. Common fonts need about 0.5 and 1.2. */
const [CHARACTER, LINE] = [0.7, 1.3];
const TAB = 720;
const ROW_PADDING = 120;
/** What is left of a page by a tall header and footer. */
const USABLE = 0.85;

/** Whether a section with this content starts a page and ends well within it. */
export const fitsOnePage = (content: ContentFlow, { facts }: Section): boolean =>
  !facts.has("section/type") && heightOf(content) <= USABLE * numberIn(facts, "~height");

const heightOf = (flow: ContentFlow): number => flow.reduce((sum, each) => sum + heightOfOne(each), 0);

function heightOfOne(content: Content): number {
  if (content.kind === "paragraph") return heightOfParagraph(content);
  if (content.kind !== "row") return heightOf(content.children);
  return ROW_PADDING + Math.max(numberIn(content.facts, "row/trHeight"), ...content.children.map(heightOfOne));
}

function heightOfParagraph({ facts, spans, markLook, label, text }: ParagraphContent): number {
  const hasThing = spans.some(({ thing }) => thing && thing.name !== "field");
  if (hasThing || text.includes("\f") || facts.has("paragraph/pageBreakBefore")) return Infinity;
  const measure = (name: string): number => Math.max(0, numberIn(facts, `paragraph/${name}`));
  const size =
    10 * [{ look: markLook }, ...spans].reduce((most, { look }) => Math.max(most, numberIn(look, "run/sz", 20)), 0);
  const room = Math.max(1, numberIn(facts, "~width") - measure("ind@left") - measure("ind@right"));
  const widthOf = (character: string): number =>
    character === "\t" ? TAB : character < "\u2e80" ? CHARACTER * size : size;
  const linesOf = (line: string): number =>
    Math.ceil([...line].reduce((sum, each) => sum + widthOf(each), 1 + measure("ind@firstLine")) / room);
  const lines = `${label ? `${label.text}\t` : ""}${text}`.split("\n").reduce((sum, line) => sum + linesOf(line), 0);
  const stated = measure("spacing@line");
  const line = Math.max(LINE * size, facts.has("paragraph/spacing@lineRule") ? stated : (LINE * size * stated) / 240);
  return lines * line + measure("spacing@before") + measure("spacing@after");
}
