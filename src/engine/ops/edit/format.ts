import { Alignment, type FormatRequest, Mark, type Marks } from "../../../../gen/morph/v1/formatting_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { changeProperties } from "../../edit/steps/change-properties.js";
import type { TextFormatChanges } from "../../edit/steps/format-passage.js";
import { formatPassage } from "../../edit/steps/format-passage.js";
import { setListLevel } from "../../edit/steps/lists.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import { expectFormatting } from "../../edit/transaction/expectations.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { readOwnProperties } from "../../model/indexer.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { hasPageBreakBefore, setPageBreakBefore } from "../../wml/page-breaks.js";
import { propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { isOn } from "../../wml/styles/style-definitions.js";
import { survivorBeside } from "../../wml/survivors.js";
import { isStruck } from "../../wml/vocabulary.js";
import { appearanceProperties, highlightOf } from "./appearance.js";
import { locateTarget } from "./replace.js";

const formatName = (formatKind: Mark): string => Mark[formatKind || Mark.BOLD].toLowerCase();

export const formatOperation = (request: FormatRequest): string =>
  request.mark || !asksForMore(request) ? `format.${formatName(request.mark)}` : "format.apply";

const isParagraphFormat = ({ paragraphStyle, alignment, listLevel, pageBreakBefore }: FormatRequest): boolean =>
  Boolean(paragraphStyle || alignment) || listLevel !== undefined || pageBreakBefore !== undefined;

/** Whether it asks for anything but a single mark. */
const asksForMore = (request: FormatRequest): boolean =>
  Boolean(request.inline || request.textColor || request.font || request.size) || isParagraphFormat(request);

export function format(tx: Transaction, request: FormatRequest): void {
  const passage = locateTarget(tx, request);
  const formats = textFormatChangesOf(request);
  tx.asOneChange(() => {
    for (const block of isParagraphFormat(request) ? passage.blocks : []) {
      claimsOf(tx).mark(block);
      // An earlier step of a plan may have split it.
      const { paragraphs, separators, last } = tx.draft(block);
      // Or it may have struck its mark, so that it takes the properties of the next mark that stays.
      const heir = isStruck(last) ? survivorBeside(last, "next") : undefined;
      const own = paragraphs.filter((each) => each === last || !isStruck(each));
      for (const paragraph of heir?.name === "w:p" ? [...own, heir] : own) {
        // A style and a level are a run-in heading's, and its text keeps its own.
        const isRunIn = separators.includes(own[own.indexOf(paragraph) - 1] as Element);
        const wanted = isRunIn
          ? { ...request, paragraphStyle: "", listLevel: undefined, pageBreakBefore: undefined }
          : request;
        expectFormatting(tx, () => isFormatted(tx.document, paragraph.child("w:pPr"), wanted));
        const properties = propertiesOf(paragraph);
        if (changeProperties(tx, properties, () => formatParagraph(tx.document, block, properties, wanted)))
          tx.touch(block);
      }
    }
    // This comes second, as the paragraph's style decides which formats its text needs.
    formatPassage(tx, passage, formats);
  });
}

/** Whether a paragraph's properties give the style, alignment, list level and page break that were asked for. */
function isFormatted(document: Document, properties: Element | undefined, request: FormatRequest): boolean {
  const { paragraphStyle, alignment, listLevel, pageBreakBefore } = request;
  if (pageBreakBefore === !hasPageBreakBefore(document.styles, properties)) return false;
  const own = readOwnProperties(properties);
  const style = document.styles.paragraphStyle(own.styleId);
  // A list level may bring a style of its own, and a style may take the paragraph out of its list.
  if (paragraphStyle && listLevel === undefined && style.id !== document.styles.find(paragraphStyle, "paragraph")?.id)
    return false;
  if (!paragraphStyle && listLevel !== undefined && document.numbering.levelOf(own)?.level !== listLevel) return false;
  const shown = properties?.value("w:jc") ?? inheritedJustificationOf(document, properties);
  return !alignment || shown === justificationOf(document, properties, alignment);
}

function textFormatChangesOf(request: FormatRequest): TextFormatChanges {
  const formatKind = request.mark || (request.color && !request.inline ? Mark.HIGHLIGHT : Mark.UNSPECIFIED);
  const single = formatKind || !asksForMore(request) ? { [formatName(formatKind)]: request.on ?? true } : {};
  const { textColor, font, size, ...marks } = request.inline ?? {};
  const { bold, italic, underline, strike, highlight }: Partial<Marks> = { ...marks, ...single };
  const stated = appearanceProperties({
    textColor: request.textColor || textColor,
    font: request.font || font,
    size: request.size ?? size,
  });
  return {
    ...{ bold, italic, underline, strike },
    highlight: highlight && highlightOf(request.color || "yellow"),
    stated: stated.length > 0 ? stated : undefined,
  };
}

function formatParagraph(document: Document, block: Block, properties: Element, request: FormatRequest): void {
  const { styles } = document;
  if (request.paragraphStyle) {
    const style = styles.find(request.paragraphStyle, "paragraph");
    if (!style) {
      throw new MorphError(
        "VALIDATION",
        `The document has no paragraph style "${clipText(request.paragraphStyle, 80)}".`,
        {
          detail: { field: "paragraphStyle", allowed: styles.names("paragraph").slice(0, 60) },
          nextAction: "Send one of the styles in detail.allowed. /document/block names a block's style.",
        },
      );
    }
    if (style.id !== styles.paragraphStyle(block.head.styleId).id)
      setProperty(properties, valued("w:pStyle", style.id));
    if (style.id === styles.paragraphStyle(undefined).id) properties.child("w:pStyle")?.remove();
  }
  if (request.listLevel !== undefined) changeLevel(document, block, properties, request.listLevel);
  // These come last, as a level may bring a style with an alignment and a page break of its own.
  if (request.alignment) align(document, properties, request.alignment);
  if (request.pageBreakBefore !== undefined) setPageBreakBefore(styles, properties, request.pageBreakBefore);
}

function changeLevel(document: Document, block: Block, properties: Element, level: number): void {
  const item = document.numbering.levelOf(block.head);
  if (!item) {
    throw new MorphError("INVALID_ANCHOR", `Block ${block.id} is in no list, so it has no level to change.`, {
      nextAction: "Give it a numbered paragraphStyle, or add an item with /document/list/insert.",
    });
  }
  if (item.level !== level) setListLevel(properties, item, level);
}

const sidesOf = ({ main }: Document): [start: string, end: string] =>
  main.isStrict ? ["start", "end"] : ["left", "right"];

const inheritedJustificationOf = (document: Document, properties: Element | undefined): string =>
  document.styles.paragraphStyle(properties?.value("w:pStyle")).alignment ?? sidesOf(document)[0];

/** The `w:jc` of an alignment. Word's `left` and `right` mean start and end, so in a right-to-left paragraph they swap. */
function justificationOf(document: Document, properties: Element | undefined, alignment: Alignment): string {
  if (alignment === Alignment.CENTER) return "center";
  if (alignment === Alignment.JUSTIFY) return "both";
  const style = document.styles.paragraphStyle(properties?.value("w:pStyle"));
  const direction = properties?.child("w:bidi");
  const isAtStart = (alignment === Alignment.LEFT) !== Boolean(direction ? isOn(direction) : style.rightToLeft);
  return sidesOf(document)[isAtStart ? 0 : 1];
}

function align(document: Document, properties: Element, alignment: Alignment): void {
  const value = justificationOf(document, properties, alignment);
  if (value === inheritedJustificationOf(document, properties)) properties.child("w:jc")?.remove();
  else setProperty(properties, valued("w:jc", value));
}
