import { Alignment, type FormatRequest, Mark } from "../../../../gen/morph/v1/formatting_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { changeProperties, formatPassage, type TextFormatChanges } from "../../edit/steps/change-properties.js";
import { setListLevel } from "../../edit/steps/lists.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { isOn } from "../../wml/styles/style-definitions.js";
import { isPendingDeletion, paragraphMarkOf } from "../../wml/vocabulary.js";
import { locateTarget } from "./replace.js";

/** The only colours that a highlight can have (ECMA-376 17.18.40). */
const HIGHLIGHTS = {
  yellow: "FFFF00",
  green: "00FF00",
  cyan: "00FFFF",
  magenta: "FF00FF",
  blue: "0000FF",
  red: "FF0000",
  darkBlue: "000080",
  darkCyan: "008080",
  darkGreen: "008000",
  darkMagenta: "800080",
  darkRed: "800000",
  darkYellow: "808000",
  darkGray: "808080",
  lightGray: "C0C0C0",
  black: "000000",
  white: "FFFFFF",
};

const formatName = (formatKind: Mark): string => Mark[formatKind || Mark.BOLD].toLowerCase();

export const formatOperation = (request: FormatRequest): string =>
  request.mark || !(request.inline || isParagraphFormat(request))
    ? `format.${formatName(request.mark)}`
    : "format.apply";

const isParagraphFormat = ({ paragraphStyle, alignment, listLevel }: FormatRequest): boolean =>
  Boolean(paragraphStyle || alignment) || listLevel !== undefined;

export function format(tx: Transaction, request: FormatRequest): void {
  const passage = locateTarget(tx, request);
  tx.asOneChange(() => {
    formatPassage(tx, passage, textFormatChangesOf(request));
    for (const block of isParagraphFormat(request) ? passage.blocks : []) {
      claimsOf(tx).mark(block);
      // An earlier step of a plan may have split it.
      const { paragraphs, last } = tx.draft(block);
      for (const paragraph of paragraphs.filter((each) => each === last || !isPendingDeletion(paragraphMarkOf(each)))) {
        const properties = propertiesOf(paragraph);
        if (changeProperties(tx, properties, () => formatParagraph(tx.document, block, properties, request)))
          tx.touch(block);
      }
    }
  });
}

function textFormatChangesOf(request: FormatRequest): TextFormatChanges {
  const formatKind = request.mark || (request.color && !request.inline ? Mark.HIGHLIGHT : Mark.UNSPECIFIED);
  const single =
    formatKind || !(request.inline || isParagraphFormat(request))
      ? { [formatName(formatKind)]: request.on ?? true }
      : {};
  const formats = { ...request.inline, ...single };
  return { ...formats, highlight: formats.highlight && highlightOf(request.color || "yellow") };
}

function highlightOf(color: string): string {
  const key = color
    .replace(/[#\s_-]/g, "")
    .toLowerCase()
    .replace("grey", "gray");
  const [name] =
    Object.entries(HIGHLIGHTS).find((spellings) => spellings.some((each) => each.toLowerCase() === key)) ?? [];
  if (name) return name;
  throw new MorphError("VALIDATION", `Word has no highlight of the colour "${clipText(color, 40)}".`, {
    detail: { field: "color", allowed: Object.keys(HIGHLIGHTS) },
    nextAction: "Send one of the colours in detail.allowed.",
  });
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
    if (style.id !== styles.paragraphStyle(block.last.styleId).id)
      setProperty(properties, valued("w:pStyle", style.id));
    if (style.id === styles.paragraphStyle(undefined).id) properties.child("w:pStyle")?.remove();
  }
  if (request.alignment) align(document, properties, request.alignment);
  if (request.listLevel === undefined) return;
  const item = document.numbering.levelOf(block.last);
  if (!item) {
    throw new MorphError("INVALID_ANCHOR", `Block ${block.id} is in no list, so it has no level to change.`, {
      nextAction: "Give it a numbered paragraphStyle, or add an item with /document/list/insert.",
    });
  }
  if (item.level !== request.listLevel) setListLevel(properties, item, request.listLevel);
}

/** Word's `left` and `right` mean start and end, so in a right-to-left paragraph they swap. */
function align(document: Document, properties: Element, alignment: Alignment): void {
  const style = document.styles.paragraphStyle(properties.value("w:pStyle"));
  const direction = properties.child("w:bidi");
  const isAtStart = (alignment === Alignment.LEFT) !== Boolean(direction ? isOn(direction) : style.rightToLeft);
  const [start, end] = document.main.isStrict ? ["start", "end"] : ["left", "right"];
  const value =
    alignment === Alignment.CENTER ? "center" : alignment === Alignment.JUSTIFY ? "both" : isAtStart ? start : end;
  if (value === (style.alignment ?? start)) properties.child("w:jc")?.remove();
  else setProperty(properties, valued("w:jc", value));
}
