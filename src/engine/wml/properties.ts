import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { type Element, element } from "../../ooxml/element.js";
import { HEADER_REFERENCES, TRACKED_ELEMENTS } from "./vocabulary.js";

/** The order of each kind of properties' children, from ECMA-376's wml.xsd. */
const ORDERS: Record<string, string> = {
  "w:rPr":
    "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof " +
    "snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl " +
    "cs em lang eastAsianLayout specVanish oMath * rPrChange",
  "w:pPr":
    "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs " +
    "suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd " +
    "snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment " +
    "textboxTightWrap outlineLvl divId cnfStyle * rPr sectPr pPrChange",
  "w:numPr": "ilvl numId * numberingChange ins",
  "w:trPr": "* ins del trPrChange",
  "w:tcPr":
    "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign hideMark headers * cellIns cellDel cellMerge tcPrChange",
  "w:tblPr":
    "tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd " +
    "tblBorders shd tblLayout tblCellMar tblLook tblCaption tblDescription * tblPrChange",
  "w:tr": "tblPrEx trPr *",
  // Only as far as it tells where the tracking of changes and the separators of notes go.
  "w:settings":
    "writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries " +
    "displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts " +
    "embedSystemFonts saveSubsetFonts saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader " +
    "bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors hideGrammaticalErrors activeWritingStyle proofState " +
    "formsDesign attachedTemplate linkStyles stylePaneFormatFilter stylePaneSortMethod documentType mailMerge " +
    "revisionView trackRevisions doNotTrackMoves doNotTrackFormatting documentProtection autoFormatOverride " +
    "styleLockTheme styleLockQFSet defaultTabStop autoHyphenation consecutiveHyphenLimit hyphenationZone " +
    "doNotHyphenateCaps showEnvelope summaryLength clickAndTypeStyle defaultTableStyle evenAndOddHeaders " +
    "bookFoldRevPrinting bookFoldPrinting bookFoldPrintingSheets drawingGridHorizontalSpacing " +
    "drawingGridVerticalSpacing displayHorizontalDrawingGridEvery displayVerticalDrawingGridEvery " +
    "doNotUseMarginsForDrawingGridOrigin drawingGridHorizontalOrigin drawingGridVerticalOrigin doNotShadeFormData " +
    "noPunctuationKerning characterSpacingControl printTwoOnOne strictFirstAndLastChars noLineBreaksAfter " +
    "noLineBreaksBefore savePreviewPicture doNotValidateAgainstSchema saveInvalidXml ignoreMixedContent " +
    "alwaysShowPlaceholderText doNotDemarcateInvalidXml saveXmlDataOnly useXSLTWhenSaving saveThroughXslt " +
    "showXMLTags alwaysMergeEmptyNamespace updateFields hdrShapeDefaults footnotePr endnotePr *",
};
const RANKS = new Map(
  Object.entries(ORDERS).map(([holder, order]) => [
    holder,
    new Map(order.split(" ").map((name, rank) => [`w:${name}`, rank])),
  ]),
);

/** Puts a property at its place in the schema, in place of any of its name. */
export function setProperty(holder: Element, property: Element): Element {
  const ranks = RANKS.get(holder.name);
  const rankOf = ({ name }: Element): number =>
    ranks?.get(name) ?? ranks?.get("w:*") ?? Number(name.endsWith("Change"));
  holder.child(property.name)?.remove();
  holder.insert(
    property,
    holder.children.find((child) => rankOf(child) > rankOf(property)),
  );
  return property;
}

/** Whether properties stand in the order that they come in, and may repeat a name as a grid does. */
export const keepsOwnOrder = ({ name }: Element): boolean =>
  name === "w:tblGrid" || name === "w:sectPr" || name === "w:tblPrEx";

/** Adds a property that comes from the same kind of properties elsewhere. */
export function addProperty(holder: Element, property: Element): void {
  if (keepsOwnOrder(holder)) holder.insert(property, changeIn(holder));
  else setProperty(holder, property);
}

/** A property that has just a `w:val`. */
export function valued(name: string, value?: string | number): Element {
  return element(name, { "w:val": value?.toString() });
}

/** The `w:rPr`, `w:pPr`, `w:trPr` or `w:tcPr` of a run, paragraph mark, paragraph, row or cell, made if it has none. */
export function propertiesOf(owner: Element, name = `${owner.name}Pr`): Element {
  const found = owner.child(name);
  if (found) return found;
  const made = element(name);
  if (RANKS.has(owner.name)) return setProperty(owner, made);
  owner.insert(made, owner.first?.name === "m:rPr" ? owner.first.next : owner.first);
  return made;
}

const UNRECORDED = new Set(["w:rPr", "w:sectPr", ...HEADER_REFERENCES]);

/**
 * The children that a change record covers: no tracked elements, and not a paragraph's mark or section, or a section's
 * headers.
 */
export function currentProperties(holder: Element | undefined): Element[] {
  return holder?.children.filter(({ name }) => !TRACKED_ELEMENTS.has(name) && !UNRECORDED.has(name)) ?? [];
}

/** Properties that no reader of the page sees, and that programs set by themselves. */
const INCIDENTAL = new Set(["w:lang", "w:noProof", "w:cnfStyle", "w:webHidden"]);

const isEmptyNumbering = (property: Element): boolean =>
  property.name === "w:numPr" && currentProperties(property).length === 0;

/** The current properties that make a difference to a reader. */
export const comparedIn = (holder: Element | undefined): Element[] =>
  currentProperties(holder).filter((property) => !INCIDENTAL.has(property.name) && !isEmptyNumbering(property));

/** The record of a pending change to these properties. */
export const changeIn = (holder: Element | undefined): Element | undefined => holder?.child(`${holder.name}Change`);

/** The properties with any pending change to them rejected. */
export function formerProperties(holder: Element): Element[] {
  const record = changeIn(holder);
  return currentProperties(record ? record.child(holder.name) : holder);
}

/** A run's or paragraph's properties as a view has them. */
export function propertiesInView(owner: Element, name: "w:rPr" | "w:pPr", mode: ReviewMode): Element | undefined {
  const current = owner.child(name);
  const record = mode === ReviewMode.ORIGINAL ? changeIn(current) : undefined;
  return record ? record.child(name) : current;
}

/** A string for properties that is equal whenever they mean the same. */
export function canonical(properties: readonly Element[]): string {
  const spell = (property: Element): string =>
    `${property.name}(${Object.entries(property.attributes()).sort()}${canonical(currentProperties(property))})`;
  return properties.map(spell).sort().join("");
}

/** A copy of properties for new content: without tracked elements, and without a section break. */
export function plainCopy(holder: Element): Element {
  const copy = holder.clone();
  for (const child of copy.descendants(({ name }) => TRACKED_ELEMENTS.has(name) || name === "w:sectPr")) child.remove();
  return copy;
}

/** A paragraph's `paragraphMarkOf`, made if it has none. */
export const markPropertiesOf = (paragraph: Element): Element => propertiesOf(propertiesOf(paragraph), "w:rPr");
