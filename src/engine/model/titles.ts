// Whether a paragraph reads as a title. A heading style alone does not tell: many contracts set whole clauses in one,
// and many forms make a title with bold or capitals alone.

import type { Element } from "../../ooxml/element.js";
import { isBlank, withoutTypedLabel } from "../text/cues.js";
import { isInCapitals } from "../text/letter-case.js";
import { atomsOf } from "../wml/atoms.js";
import { readTextFormat } from "../wml/styles/style-definitions.js";
import type { Styles } from "../wml/styles/styles.js";
import type { StylesAndLists } from "./definitions.js";
import type { Document } from "./document.js";
import type { Block, OwnProperties, Paragraph } from "./records.js";
import { remembered } from "./remembered.js";
import { headingLevelIn } from "./traits.js";

export const LONGEST_TITLE = 120;

/** A `styled` title has a heading level or a title's style. An `unstyled` one is a short line in bold or capitals. */
export type TitleKind = "styled" | "unstyled";

const ENDS_AS_PROSE = /([.,;:]|\band|\bor)[\]\s]*$/;
const SHORT_LINE = /^(?=.*\p{L})[\p{L}\p{N}["“][^\n\t_]{2,80}(?<![.,;])$/u;

/** The kind of title that a paragraph of any view is, if it is one. `isBold` is called only if the answer needs it. */
export function titleKindIn(
  definitions: StylesAndLists,
  properties: OwnProperties,
  text: string,
  isBold: () => boolean,
): TitleKind | undefined {
  const words = text.trim();
  if (words.length > LONGEST_TITLE || !/[\p{L}\p{N}]/u.test(words)) return undefined;
  const level = headingLevelIn(definitions, properties);
  if (level === 1 || /^(sub)?title$/i.test(definitions.styles.paragraphStyle(properties.styleId).name)) return "styled";
  if (level) return !ENDS_AS_PROSE.test(words) || isBold() ? "styled" : undefined;
  return isUnstyledTitle(words, isBold) ? "unstyled" : undefined;
}

function isUnstyledTitle(text: string, isBold: () => boolean): boolean {
  const words = text.trim();
  return SHORT_LINE.test(withoutTypedLabel(words)) && (isInCapitals(words) || isBold());
}

/** The same for a block of the current view. A heading that runs into its text makes no title of the two. */
export function titleKindOf(document: Document, block: Block): TitleKind | undefined {
  if (block.head !== block.last && !isBlank(block.last.text)) return undefined;
  return titleKindIn(document, block.head, block.text, () => isAllBold(document, block));
}

/** What the runs that hold letters say of their weight: their own setting, or else their style. */
type Weights = readonly (boolean | string | undefined)[];

function weightsIn(paragraph: Element): Weights {
  const lettered = atomsOf(paragraph).filter(({ text, deletion }) => !deletion && /\p{L}/u.test(text));
  const properties = lettered.map(({ run }) => run.child("w:rPr"));
  return [...new Set(properties.map((own) => readTextFormat(own).bold ?? own?.value("w:rStyle")))];
}

const weightsOf = remembered((document: Document, paragraph: Paragraph) => weightsIn(document.elementOf(paragraph)));

const areAllBold = (styles: Styles, styleId: string | undefined, weights: Weights): boolean =>
  weights.every((weight) => (typeof weight === "boolean" ? weight : styles.textFormat(styleId, weight).bold));

/** Whether every letter of a block is bold, by its own formatting or by a style. */
export function isAllBold(document: Document, { paragraphs, head }: Block): boolean {
  return paragraphs.every((paragraph) => areAllBold(document.styles, head.styleId, weightsOf(document, paragraph)));
}
