import { type Element, element } from "../../ooxml/element.js";

export const isInsertion = (element: Element): boolean => element.name === "w:ins" || element.name === "w:moveTo";
export const isDeletion = (element: Element): boolean => element.name === "w:del" || element.name === "w:moveFrom";

export const isInsertionOrDeletion = (element: Element): boolean => isInsertion(element) || isDeletion(element);

/** Whether a run has nothing left but its properties. */
export const isEmptyRun = (run: Element): boolean =>
  run.children.every(({ name }) => name.endsWith(":rPr") || name === "w:lastRenderedPageBreak");

export const isEquation = ({ name }: Element): boolean => name === "m:oMath" || name === "m:oMathPara";

/** The outermost equation that an element is or lies in. */
export const equationAround = (element: Element): Element | undefined =>
  element.ancestor("m:oMathPara") ?? element.ancestor("m:oMath") ?? (isEquation(element) ? element : undefined);

/** The branch of an `mc:AlternateContent` that Word shows. */
export const chosenIn = (alternatives: Element): Element | undefined =>
  alternatives.child("mc:Choice") ?? alternatives.child("mc:Fallback");

export const localNameOf = ({ name }: Pick<Element, "name">): string => name.slice(name.lastIndexOf(":") + 1);

/** An attribute of any namespace. */
export const attributeNamed = (element: Element, local: string): string | undefined =>
  Object.entries(element.attributes()).find(([name]) => localNameOf({ name }) === local)?.[1];

/** The records that hold properties as they were. */
export const PROPERTY_CHANGES = new Set(
  ["rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr"].map((name) => `w:${name}Change`),
);

/** Every element that records a tracked change, but for range markers. */
export const TRACKED_ELEMENTS = new Set([
  ...["w:ins", "w:del", "w:moveFrom", "w:moveTo", "w:cellIns", "w:cellDel", "w:cellMerge", "w:numberingChange"],
  ...PROPERTY_CHANGES,
]);

const RANGES = ["moveFrom", "moveTo", "customXmlIns", "customXmlDel", "customXmlMoveFrom", "customXmlMoveTo"];

/** The starts and ends of moves and of tracked content controls. Each pair shares an id. */
export const TRACKED_RANGES = new Set(RANGES.flatMap((name) => [`w:${name}RangeStart`, `w:${name}RangeEnd`]));

/** The other elements whose `w:id` a new tracked element must stay clear of. */
export const ANNOTATIONS = new Set([...TRACKED_RANGES, "w:bookmarkStart", "w:permStart", "w:comment"]);

/** The elements that hold a sequence of paragraphs and tables, whose last paragraph mark can never go. */
export const FLOWS: ReadonlySet<string> = new Set([
  "w:body",
  "w:tc",
  "w:txbxContent",
  "w:footnote",
  "w:endnote",
  "w:comment",
  "w:hdr",
  "w:ftr",
]);

/** A flow that is no part of another, as a cell is. */
export const isStory = ({ name }: Element): boolean => FLOWS.has(name) && name !== "w:tc";

export const PARAGRAPH_ID = "w14:paraId";

/** Whether an attribute only says which of Word's editing sessions wrote its element. */
export const isRsid = (attribute: string): boolean => attribute.startsWith("w:rsid");

/** Whether an attribute is one that each program numbers afresh: an rsid, or an id of a paragraph or its text. */
export const isRenumbered = (attribute: string): boolean =>
  isRsid(attribute) || attribute === PARAGRAPH_ID || attribute === "w14:textId";

export function paraIdOf(paragraphOrRow: Element): string {
  return paragraphOrRow.attribute(PARAGRAPH_ID)?.toUpperCase() ?? "";
}

/** The properties of a paragraph's mark, which also record whether the mark was inserted or deleted. */
export function paragraphMarkOf(paragraph: Element): Element | undefined {
  return paragraph.child("w:pPr")?.child("w:rPr");
}

export const styleIdOf = (paragraph: Element | undefined): string | undefined =>
  paragraph?.child("w:pPr")?.value("w:pStyle");

/** The properties of the section that a paragraph ends, if it ends one. */
export const sectionBreakOf = (paragraph: Element): Element | undefined => paragraph.child("w:pPr")?.child("w:sectPr");

/** Whether a paragraph's mark, a row or a cell is pending deletion, given its `w:rPr`, `w:trPr` or `w:tcPr`. */
export function isPendingDeletion(properties: Element | undefined): boolean {
  for (let child = properties?.first; child; child = child.next)
    if (isDeletion(child) || child.name === "w:cellDel") return true;
  return false;
}

/** The nearest elements of these names below `parent`, through any wrappers, such as a table's rows. */
export function outermost(parent: Element, names: readonly string[], found: Element[] = []): Element[] {
  for (let child = parent.first; child; child = child.next) {
    if (names.includes(child.name)) found.push(child);
    else if (child.name !== "mc:Fallback") outermost(child, names, found);
  }
  return found;
}

export const paragraphsAndTablesIn = (holder: Element): Element[] => outermost(holder, ["w:p", "w:tbl"]);

export function flowOf(element: Element): Element {
  const { parent } = element;
  return !parent ? element : FLOWS.has(parent.name) ? parent : flowOf(parent);
}

/** The paragraph or table beside this one in its flow, through block-level wrappers. */
export function blockBeside(block: Element, side: "previous" | "next"): Element | undefined {
  for (let sibling = block[side]; sibling; sibling = sibling[side]) {
    if (sibling.name === "w:p" || sibling.name === "w:tbl") return sibling;
    const inner = paragraphsAndTablesIn(sibling).at(side === "next" ? 0 : -1);
    if (inner) return inner;
  }
  return block.parent && !FLOWS.has(block.parent.name) ? blockBeside(block.parent, side) : undefined;
}

export const HEADER_REFERENCES: ReadonlySet<string> = new Set(["w:headerReference", "w:footerReference"]);

export const isHeaderReference = ({ name }: Element): boolean => HEADER_REFERENCES.has(name);

/** The elements that lie around runs and only say something of them. */
export const RUN_WRAPPERS: ReadonlySet<string> = new Set([
  "w:hyperlink",
  "w:smartTag",
  "w:customXml",
  "w:dir",
  "w:bdo",
]);

/** The starts and ends of bookmarks, comments and editable ranges. Each pair shares an id. */
export const RANGE_MARKERS: ReadonlySet<string> = new Set(
  ["bookmark", "commentRange", "perm"].flatMap((name) => [`w:${name}Start`, `w:${name}End`]),
);

export const markerIdOf = (marker: Element): string => marker.attribute("w:id") ?? "";

export const isEndOf = (end: Element, start: Element): boolean =>
  end.name === start.name.replace("Start", "End") && end.attribute("w:id") === start.attribute("w:id");

export const newEndOf = (start: Element): Element =>
  element(start.name.replace("Start", "End"), { "w:id": start.attribute("w:id") });

export const isCommentAnchor = ({ name }: Element): boolean => /^w:comment(RangeStart|RangeEnd|Reference)$/.test(name);

/** In lower case, the bookmark that Word leaves at the last edit. */
export const LAST_EDIT_BOOKMARK = "_goback";

/** The kinds of part that hold comments and their records. */
export const COMMENT_PARTS = ["comments", "commentsExtended", "commentsIds", "commentsExtensible"];

/** The properties that say whether a paragraph's mark, a row or a cell is pending insertion or deletion. */
export const trackingPropertiesOf = (owner: Element): Element | undefined =>
  owner.name === "w:p" ? paragraphMarkOf(owner) : owner.child(owner.name === "w:tr" ? "w:trPr" : "w:tcPr");

/** Whether a paragraph's mark, a row, a cell, or every row of a table is pending deletion. */
export const isStruck = (owner: Element): boolean =>
  owner.name === "w:tbl" ? outermost(owner, ["w:tr"]).every(isStruck) : isPendingDeletion(trackingPropertiesOf(owner));

export const isProperties = ({ name }: Element): boolean => name.endsWith("Pr");

/** In lower case, as Word matches them. */
export const bookmarkNameOf = (start: Element): string => start.attribute("w:name")?.toLowerCase() ?? "";

/** The element itself if it is a paragraph, or else the one that it lies in. */
export const paragraphAt = (element: Element): Element | undefined =>
  element.name === "w:p" ? element : element.ancestor("w:p");
