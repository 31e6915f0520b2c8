// How a paragraph and its runs look, as far as a reader of plain markup can be shown it.

import type { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { SpanKind, SpanMark } from "../../../../gen/morph/v1/view_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { type StylesAndLists, stylesAndListsIn } from "../../model/definitions.js";
import type { Document } from "../../model/document.js";
import type { OwnProperties } from "../../model/records.js";
import { LONGEST_TITLE, titleKindIn } from "../../model/titles.js";
import { headingLevelIn } from "../../model/traits.js";
import { isBlank } from "../../text/cues.js";
import { atomsOf } from "../../wml/atoms.js";
import { isHidden } from "../../wml/hidden.js";
import { propertiesInView } from "../../wml/properties.js";
import {
  indentOf,
  integerOf,
  isOn,
  LEAST_SHIFT,
  readIndents,
  type TextFormat,
} from "../../wml/styles/style-definitions.js";
import type { SequenceEntry } from "./paragraph-sequence.js";
import type { ViewParagraph, ViewSpan } from "./view-types.js";

const SPAN_FORMATS: readonly (readonly [keyof TextFormat, SpanMark])[] = [
  ["bold", SpanMark.BOLD],
  ["italic", SpanMark.ITALIC],
  ["underline", SpanMark.UNDERLINE],
  ["strike", SpanMark.STRIKE],
  ["highlight", SpanMark.HIGHLIGHT],
  ["caps", SpanMark.CAPS],
];

const ALIGNMENTS = new Map([
  ["center", "center"],
  ["right", "end"],
  ["end", "end"],
  ["both", "justify"],
  ["distribute", "justify"],
]);

const TWIPS_A_STEP = 360;
const DEEPEST_INDENT = 12;
/** In half points. */
const LARGE_SIZES = [28, 36];

export function textFormatOf(
  document: Document,
  { styleId }: Pick<OwnProperties, "styleId">,
  run: Element,
  mode: ReviewMode,
): SpanMark[] {
  const own = propertiesInView(run, "w:rPr", mode);
  const { styles } = stylesAndListsIn(document, mode);
  const shown = styles.shownFormat(styleId, own);
  const formats = SPAN_FORMATS.filter(([name]) => shown[name]).map(([, format]) => format);
  if (isHidden(styles, run, mode)) formats.push(SpanMark.HIDDEN);
  const { doubleStrike, verticalAlignment, position = 0 } = styles.shownEffects(styleId, own);
  if (doubleStrike && !formats.includes(SpanMark.STRIKE)) formats.push(SpanMark.STRIKE);
  if (verticalAlignment === "superscript") formats.push(SpanMark.SUPERSCRIPT);
  else if (verticalAlignment === "subscript") formats.push(SpanMark.SUBSCRIPT);
  else if (Math.abs(position) >= LEAST_SHIFT) formats.push(position > 0 ? SpanMark.SUPERSCRIPT : SpanMark.SUBSCRIPT);
  return formats;
}

type ParagraphAppearance = Pick<
  ViewParagraph,
  "headingLevel" | "prominence" | "indent" | "alignment" | "isRightToLeft"
>;

export function appearanceOf(
  document: Document,
  entry: SequenceEntry,
  spans: readonly ViewSpan[],
  mode: ReviewMode,
): ParagraphAppearance {
  const { properties } = entry;
  const element = document.elementOf(entry.head);
  const own = propertiesInView(element, "w:pPr", mode);
  const definitions = stylesAndListsIn(document, mode);
  const style = definitions.styles.paragraphStyle(properties.styleId);
  const listed = entry.number && indentOf(definitions.numbering.levelOf(properties)?.definition.indents);
  const styled = indentOf(style.indents);
  const inherited = properties.numId === undefined ? (styled ?? listed) : (listed ?? styled);
  const steps = Math.round((indentOf(readIndents(own?.child("w:ind"))) ?? inherited ?? 0) / TWIPS_A_STEP);
  const level = /^title$/i.test(style.name) ? 1 : headingLevelIn(definitions, properties);
  const direction = own?.child("w:bidi");
  return {
    headingLevel: level && isTitle(definitions, entry, spans) ? level : 0,
    prominence: entry.runIn || entry.block.text.length > LONGEST_TITLE ? 0 : prominenceOf(element, style.size),
    indent: Math.min(Math.max(steps, 0), DEEPEST_INDENT),
    alignment: ALIGNMENTS.get(own?.value("w:jc") ?? style.alignment ?? "") ?? "",
    isRightToLeft: direction ? isOn(direction) : (style.rightToLeft ?? false),
  };
}

function prominenceOf(paragraph: Element, inherited = 0): number {
  const words = atomsOf(paragraph).filter(({ text }) => !isBlank(text));
  const sizes = words.map(({ run }) => integerOf(run.child("w:rPr")?.value("w:sz")) ?? inherited);
  return sizes.length === 0 ? 0 : LARGE_SIZES.filter((large) => sizes.every((size) => size >= large)).length;
}

function isTitle(
  definitions: StylesAndLists,
  { properties, runIn }: SequenceEntry,
  spans: readonly ViewSpan[],
): boolean {
  if (runIn && [...runIn.keys()].some(({ text }) => !isBlank(text))) return false;
  const written = spans.filter(({ kind }) => kind === SpanKind.TEXT);
  const isBold = (): boolean =>
    written.every(({ text, marks }) => marks.includes(SpanMark.BOLD) || !/\p{L}/u.test(text));
  return titleKindIn(definitions, properties, written.map(({ text }) => text).join(""), isBold) !== undefined;
}
