// The differences that leave every word as it was, and as easy to see. These are the only ones listed as layout.
import * as limits from "./limits.js";
import { type FactChange, keys, type Rule } from "./rule.js";

const isMinor = ({ isMinor }: FactChange): boolean => isMinor;
const isGone = ({ now }: FactChange): boolean => now === undefined;

/** The settings that only steer editing, printing or line breaking. */
const SETTINGS = `writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries
  displayBackgroundShape embedTrueTypeFonts embedSystemFonts saveSubsetFonts mirrorMargins alignBordersAndEdges
  bordersDoNotSurround\\w+ gutterAtTop hideSpellingErrors hideGrammaticalErrors formsDesign stylePane\\w+ documentType
  trackRevisions doNotTrack\\w+ documentProtection autoFormatOverride styleLock\\w+ autoHyphenation
  consecutiveHyphenLimit hyphenationZone doNotHyphenateCaps clickAndTypeStyle defaultTableStyle drawingGrid\\w+
  display\\w+DrawingGridEvery doNotUseMarginsForDrawingGridOrigin doNotShadeFormData noPunctuationKerning
  characterSpacingControl strictFirstAndLastChars noLineBreaks\\w+ savePreviewPicture doNotValidateAgainstSchema
  ignoreMixedContent alwaysShowPlaceholderText doNotDemarcateInvalidXml saveInvalidXml compat m:mathPr attachedSchema
  doNotIncludeSubdocsInStats doNotAutoCompressPictures captions smartTagType doNotEmbedSmartTags decimalSymbol
  listSeparator printFractionalCharacterWidth alwaysMergeEmptyNamespace summaryLength showEnvelope
  uiCompat97To2003 w14:defaultImageDpi w14:discardImageEditingData w15:chartTrackingRefBased`;

export const LAYOUT = {
  "white-space": { says: "More or less space between words that stay apart, or at the edge of a paragraph." },
  "blank-paragraphs": { says: "Empty paragraphs were added, removed or reformatted." },
  "empty-cells": {
    says: "Empty cells were added or removed, as LibreOffice does to fill short rows, and the others kept their places.",
  },
  nudges: {
    says: "A floating table or frame moved by up to 6 points, or a picture moved or grew by up to 2 points or a hundredth, or a line by a quarter of a point.",
    covers: [
      [/^(table\/tblpPr@(tblp[XY]|\w+FromText)|paragraph\/framePr@([xy]|[hv]Space))$/, limits.isNudge],
      [/^drawing\/.*(\/(wp:extent|a:ext)@c[xy]|\/wp:posOffset#text)$/, limits.isEmuNudge],
      [/^drawing\/.*\/a:ln@w$/, limits.isSameStroke],
    ],
  },
  pagination: {
    says: "Where pages, columns, sections and lines break.",
    covers: [
      [
        keys(
          "paragraph/{break break@type keepNext keepLines pageBreakBefore widowControl suppressAutoHyphens suppressLineNumbers kinsoku wordWrap overflowPunct topLinePunct}",
        ),
      ],
      [
        keys(
          "row/{cantSplit tblHeader} cell/{noWrap hideMark} section/{type noEndnote footnotePr/pos endnotePr/pos} element/br@{type clear}",
        ),
      ],
    ],
  },
  fonts: {
    says: "Another typeface, if neither is a symbol font and the file brings no new letter shapes for it.",
    covers: [
      [/^run\/rFonts@(ascii|hAnsi|eastAsia|cs|hint)$/, limits.isTextFont],
      [/^run\/rFonts@cs$/, ({ after }) => !after.has("run/cs") && !after.has("run/rtl")],
      [keys("run/embeddedFont"), ({ was = "", now = "" }) => now.split(" ").every((face) => was.includes(face))],
      [keys("run/{kern snapToGrid bCs iCs w14:ligatures* w14:numForm* w14:numSpacing* w14:cntxtAlts*}")],
      [keys("run/szCs"), limits.isLegibleSize],
      [keys("run/spacing"), limits.isSlight(0, 20)],
      [keys("run/w"), limits.isSlight(100, 20)],
      [keys("run/position"), limits.isSlight(0, 2)],
      [keys("font*")],
    ],
  },
  "minor-emphasis": {
    says: "The weight, size or colour of spaces, numbering labels, computed results or comments, if they stay legible, and italics in a note.",
    covers: [
      [
        keys("run/{b i u cs color highlight smallCaps webHidden}"),
        (change) =>
          isMinor(change) &&
          (change.key !== "run/highlight" ||
            isGone(change) ||
            /^(yellow|green|cyan|lightGray)$/.test(change.now ?? "")),
      ],
      [keys("run/i"), ({ after }) => after.has("~inNote")],
      [keys("run/sz"), (change) => isMinor(change) && limits.isLegibleSize(change)],
    ],
  },
  spacing: {
    says: "Space between lines and paragraphs, if no lines overlap or are cut off.",
    covers: [
      [/^paragraph\/spacing@(before|after)$/, limits.isAtMost(4320)],
      [/^paragraph\/spacing@(before|after)(Lines|Autospacing)$/, limits.isAtMost(1000)],
      [/^paragraph\/spacing@line(Rule)?$/, limits.linesStayApart],
      [keys("paragraph/{contextualSpacing snapToGrid autoSpaceDE autoSpaceDN adjustRightInd textAlignment}")],
    ],
  },
  indents: {
    says: "Indents and tab stops that keep the text on the page.",
    covers: [
      [/^paragraph\/ind@(left|right|firstLine|(left|right|firstLine|hanging)Chars)$/, limits.staysOnPage],
      [/^paragraph\/tabs(\/-?\d+)?$/, limits.tabStaysOnPage],
      [keys("paragraph/mirrorIndents element/ptab@{relativeTo alignment leader} label/{suff lvlJc legacy*}")],
      [keys("settings/defaultTabStop"), limits.isAtMost(1440)],
    ],
  },
  "borders-and-shading": {
    says: "Borders, and shading that the text still stands out from.",
    covers: [
      [
        /^(run\/bdr|paragraph\/pBdr|(table|row\/tblPrEx)\/tblBorders|cell\/tcBorders|section\/pgBorders)(?!\/(tl2br|tr2bl))(\/\w+)?(@(color|theme\w+|shadow|frame|offsetFrom|display|zOrder))?$/,
      ],
      [
        /^(run\/bdr|paragraph\/pBdr|(table|row\/tblPrEx)\/tblBorders|cell\/tcBorders|section\/pgBorders)(\/\w+)?@(sz|space)$/,
        limits.isSlight(0, 48),
      ],
      [keys("{run paragraph table cell}/shd run/u@{color themeColor themeTint themeShade}")],
      [keys("row/tblPrEx/shd* document/background@{color themeColor themeTint themeShade}")],
    ],
  },
  "table-measures": {
    says: "The widths, heights, padding and alignment of tables and cells, if each cell keeps its place and shows its text.",
    covers: [
      [
        keys("{table row/tblPrEx}/{tblW* tblInd* jc tblLayout@type tblLook* tblOverlap} row/jc"),
        limits.tableStaysOnPage,
      ],
      [keys("cell/{tcW@w tcW@type width}"), limits.cellStaysWide],
      [
        /^((table|row\/tblPrEx)\/tblCellMar\/\w+|cell\/tcMar\/\w+|(table|row|row\/tblPrEx)\/tblCellSpacing|row\/w(Before|After))(@w)?$/,
        limits.isAtMost(360),
      ],
      [
        /^((table|row\/tblPrEx)\/tblCellMar\/\w+|cell\/tcMar\/\w+|(table|row|row\/tblPrEx)\/tblCellSpacing|row\/w(Before|After))@type$/,
      ],
      [/^(table\/tblCellMar|cell\/tcMar|row\/tblPrEx(\/tblCellMar)?|table\/tblGrid)$/],
      [keys("row/{trHeight trHeight@hRule}"), limits.rowStaysOpen],
      [keys("cell/vAlign")],
    ],
  },
  "page-setup": {
    says: "Paper, margins, columns and line numbers, if they leave the text about as much room.",
    covers: [
      [keys("section/pgMar@{header footer}"), limits.isAtMost(2880)],
      [/^section\/(pgSz@[wh]|pgMar@(top|bottom|left|right|gutter)|cols@(num|space))$/, limits.pageStaysUsable],
      [
        keys(
          "section/{pgSz@orient pgSz@code paperSrc* cols@equalWidth cols@sep lnNumType* vAlign docGrid docGrid@type formProt printerSettings* rtlGutter w15:footnoteColumns*}",
        ),
      ],
      [keys("section/cols/col@{w space}"), limits.isNudge],
      [keys("section/docGrid@linePitch"), limits.isSlight(0, 720)],
      [keys("section/docGrid@charSpace"), ({ after }) => !/chars/i.test(after.get("section/docGrid@type") ?? "")],
      [/^section\/(cols|pgNumType|(foot|end)notePr)$/],
    ],
  },
  styles: {
    says: "A paragraph has another style or outline level, and looks the same but for what is listed.",
    covers: [
      [keys("paragraph/{outlineLvl divId w15:collapsed*}"), ({ key, now }) => !key.endsWith("collapsed") || !now],
      [keys("paragraph/style"), ({ was = "", now = "", cited }) => !cited.has(was) && !cited.has(now)],
    ],
  },
  "controls-and-tags": {
    says: "The names, locks and prompts of content controls, form fields, links and tags, or a control around the same text.",
    covers: [
      [
        keys(
          "sdt/sdtPr/{alias tag lock placeholder showingPlcHdr temporary rPr text richText docPartObj docPartList group picture label tabIndex w15:appearance w15:color w15:repeatingSection w15:repeatingSectionItem}* sdt/sdtEndPr*",
        ),
      ],
      [/^sdt(\/sdtPr)?$/],
      [keys("sdt/sdtPr/w14:checkbox/w14:{checked unchecked}State@w14:font"), limits.isTextFont],
      [keys("sdt*"), ({ after }) => ![...after.keys()].some((key) => key.startsWith("sdt"))],

      [keys("smartTag* customXml* link@{history tooltip tgtFrame}")],
      [
        keys(
          "field/ffData/{name enabled calcOnExit helpText* statusText* textInput/maxLength checkBox/size checkBox/sizeAuto}",
        ),
      ],
    ],
  },
  "unlinked-fields": {
    says: "A field or a binding to data became plain text with the same words. Page numbers are not covered.",
    covers: [[keys("field/result"), (change) => isGone(change) && !change.after.has("field/inCode")]],
  },
  "contents-links": {
    says: "The links and page references in a table of contents or another computed result, which are made anew with it.",
    covers: [
      [keys("link"), ({ isMinor, was = "#", now = "#" }) => isMinor && was.startsWith("#") && now.startsWith("#")],
    ],
  },
  bookmarks: {
    says: "Bookmarks that no field or link points to, and the ranges that may be edited in a protected file.",
  },
  "picture-details": {
    says: "A picture's description, encoding, locks and distance from the text, and the copy of a shape that only older programs show.",
    covers: [
      [keys("fallback table/{tblCaption tblDescription}")],
      [
        /^drawing\/.*(\/(wp:docPr|\w+:cNvPr|v:\w+)@(descr|title|alt|o:title)|\/wp:(inline|anchor)@(dist[TBLR]|locked|layoutInCell)|\/wp:effectExtent@[ltrb])$/,
      ],
      // Only a shape that text does not flow around can come to cover it.
      [
        /^drawing\/.*\/wp:anchor@behindDoc$/,
        ({ now, after }) => now === "1" || !after.has("drawing/wp:anchor/wp:wrapNone"),
      ],
      [/^drawing\/.*\/ms:svgBlip@r:embed$/, isGone],
      [
        /^drawing\/((pic|wps):spPr\/a:noFill|a:ln\/a:noFill|(pic|wps):spPr\/a:ln@w|a:avLst\/a:gd@\w+)$/,
        limits.isUnpainted,
      ],
      [/^drawing\/[^/]*\/(a:\w+Locks|o:lock|\w+:cNv\w+Pr)(@\w+(:\w+)?)?$/],
    ],
  },
  watermarks: {
    says: "LibreOffice draws a watermark from its own template. The words, colour, angle and place stay.",
    covers: [
      [
        /^drawing\/(\w+\/v:shapetype|v:(shapetype|formulas|handles)\/|v:shape\/(v:path|w10:wrap)|\w+\/v:shape@(strokecolor|style\.(left|text-align|z-index|mso-(wrap-[\w-]+|\w+-percent)))$)/,
        limits.isWordArt,
      ],
      [
        /^drawing\/v:shape\/(v:stroke@(color|joinstyle|endcap)|v:fill@(o:detectmouseclick|color2)|v:textpath@(fitshape|trim))$/,
        limits.isWordArt,
      ],
      [
        /^drawing\/v:shape\/(v:fill@type|v:textpath@on)$/,
        (change) => limits.isWordArt(change) && /^(solid|t)$/.test(change.now ?? ""),
      ],
      [/^drawing\/pict\/v:shape@type$/, ({ was, now }) => was?.replace("#", "") === now?.replace("#", "")],
      [
        /^drawing\/pict\/v:shape@style\.(width|height)$/,
        ({ was = "", now = "" }) =>
          was.endsWith("pt") && now.endsWith("pt") && Math.abs(Number.parseFloat(was) - Number.parseFloat(now)) <= 2,
      ],
      [
        /^drawing\/pict\/v:shape@style\.margin-(left|top)$/,
        ({ key, after }) =>
          after.get(
            key.replace("margin-left", "mso-position-horizontal").replace("margin-top", "mso-position-vertical"),
          ) === "center",
      ],
    ],
  },
  "page-number-frames": {
    says: "LibreOffice saves the frame around a page number as a small text box in the same place.",
  },
  comments: { says: "A comment is attached to other words, or answers another comment." },
  "unshown-content": {
    says: "Headers and footers that no page shows, notes that nothing cites, building blocks, data that no control shows, and parts that nothing uses.",
    covers: [
      [
        /^section\/(foot|end)notePr\/num\w+$/,
        ({ key, cited }) => !cited.has(key.includes("footnote") ? "<footnote>" : "<endnote>"),
      ],
    ],
  },
  properties: {
    says: "The file's properties and variables that no field or control shows.",
    covers: [[keys("property* variable*"), limits.isNotCited]],
  },
  settings: {
    says: "Settings for editing, protection, printing and compatibility. Switching tracking off is one.",
    covers: [
      [keys(`settings/{${SETTINGS}}* webSettings`)],
      [keys("settings/{attachedTemplate updateFields linkStyles mailMerge revisionView}*"), isGone],
    ],
  },
} as const satisfies Record<string, Rule>;

export type LayoutName = keyof typeof LAYOUT;
