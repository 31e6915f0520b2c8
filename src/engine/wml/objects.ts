// Whatever a document holds that is neither text nor an invisible marker is an object, and reads as a placeholder.
import type { Element } from "../../ooxml/element.js";
import { isRun } from "./atoms.js";
import { isMarker } from "./discards.js";
import { needsPlaceholder, textOfCode } from "./field-display.js";
import {
  blockBeside,
  chosenIn,
  isDeletion,
  isEquation,
  isInsertionOrDeletion,
  isStory,
  localNameOf,
  paragraphMarkOf,
  RUN_WRAPPERS,
} from "./vocabulary.js";

/** What an object is called, by the local name of an element in it. The first that fits counts. */
const NAMES: readonly (readonly [name: string, elements: RegExp])[] = [
  ["embedded document", /^altChunk$/],
  ["subdocument", /^subDoc$/],
  ["control", /^control$/],
  ["embedded object", /^(object|OLEObject)$/],
  ["chart", /^chart$/],
  ["diagram", /^relIds$/],
  ["ink", /^(contentPart|ink)$/],
  ["picture", /^(pic|blip|imagedata)$/],
  ["text box", /^txbxContent$/],
  ["shape", /^(drawing|pict)$/],
  ["equation", /^oMath(Para)?$/],
  ["field", /^fldSimple$/],
  ["page number", /^pgNum$/],
  ["day", /^day(Short|Long)$/],
  ["month", /^month(Short|Long)$/],
  ["year", /^year(Short|Long)$/],
  ["line", /^(continuationS|s)eparator$/],
];

/** The children that make an object what it is. A text box's paragraphs are read apart, and a fallback repeats. */
export function shownChildrenOf(element: Element): Element[] {
  if (element.name === "w:txbxContent") return [];
  return (element.name === "mc:AlternateContent" ? chosenIn(element) : element)?.children ?? [];
}

/** An object's own element, and all that is shown in it. */
export const elementsOfObject = (element: Element): Element[] => [
  element,
  ...shownChildrenOf(element).flatMap(elementsOfObject),
];

/** The words that an element of a drawing or chart shows. */
export function wordsOfElement(element: Element): string {
  if (element.name === "v:textpath") return element.attribute("string") ?? "";
  return element.name === "a:t" ? element.text : "";
}

/** The words of each piece of WordArt in an object. In a header, that is a watermark. */
export const wordArtIn = (node: Element): string[] =>
  elementsOfObject(node).flatMap((each) => (each.name === "v:textpath" && wordsOfElement(each)) || []);

/** An element that we do not know is called by its own name. */
export function objectNameOf(node: Element): string {
  if (wordArtIn(node).length > 0) return node.ancestor("w:hdr") ? "watermark" : "word art";
  const names = elementsOfObject(node).map(localNameOf);
  const known = NAMES.find(([, pattern]) => names.some((name) => pattern.test(name)));
  return known?.[0] ?? names.find((name) => name !== "AlternateContent") ?? "object";
}

/** Properties, the ends of ranges, and the marks of spelling and layout. */
const isInvisible = (element: Element): boolean =>
  isMarker(element) ||
  /(Pr|Range(Start|End))$|^w:(proofErr|lastRenderedPageBreak|tblGrid|tblPrEx|background)$/.test(element.name);

const WRAPPERS = new Set([
  ...RUN_WRAPPERS,
  ...["w:sdt", "w:sdtContent", "w:ins", "w:moveTo", "w:body", "w:tbl", "w:tr", "w:tc", "mc:AlternateContent"],
]);

const holdsText = (element: Element): boolean =>
  element.descendants((each) => isRun(each) || each.name === "w:p").length > 0;

function collectInline(parent: Element, found: Element[]): void {
  for (const child of shownChildrenOf(parent)) {
    if (isRun(child) || isEquation(child) || isDeletion(child) || isInvisible(child)) continue;
    const code = child.name === "w:fldSimple" ? (child.attribute("w:instr") ?? "") : undefined;
    if (WRAPPERS.has(child.name) || holdsText(child)) collectInline(child, found);
    else if (code === undefined || (!textOfCode(code, child) && needsPlaceholder(code, false))) found.push(child);
  }
}

type Side = "previous" | "next";

/** Paragraphs that need not be parsed, as they are known to have no tracked change, and what is in them is not wanted. */
type PassedOver = ReadonlySet<unknown> | undefined;

/** A paragraph that some view leaves out cannot stand for the objects beside it. */
function isInEveryView(paragraph: Element, passedOver: PassedOver): boolean {
  if (passedOver?.has(paragraph)) return true;
  const isTracked = paragraphMarkOf(paragraph)?.children.some(isInsertionOrDeletion);
  return !isTracked || !blockBeside(paragraph, "next");
}

/** Collects the objects from `first` on, among blocks. Returns whether it met a paragraph of every view. */
function collectBetween(first: Element | undefined, side: Side, found: Element[], passedOver: PassedOver): boolean {
  for (let node = first; node; node = node[side]) {
    if (node.name === "w:p" && isInEveryView(node, passedOver)) return true;
    if (node.name === "w:p" || isDeletion(node) || isInvisible(node)) continue;
    const holder = node.name === "mc:AlternateContent" ? chosenIn(node) : node;
    if (!WRAPPERS.has(node.name) && (isRun(node) || node.descendants("w:p").length === 0)) found.push(node);
    else if (collectBetween(side === "next" ? holder?.first : holder?.last, side, found, passedOver)) return true;
  }
  return false;
}

/** The objects between a paragraph and its neighbour, and whether it has a neighbour in its story. */
function objectsBeside(
  paragraph: Element,
  side: Side,
  passedOver: PassedOver,
): { objects: Element[]; hasNeighbour: boolean } {
  const objects: Element[] = [];
  for (let node: Element | undefined = paragraph; node && !isStory(node); node = node.parent) {
    if (node.name !== "mc:Choice" && collectBetween(node[side], side, objects, passedOver))
      return { objects, hasNeighbour: true };
  }
  return { objects, hasNeighbour: false };
}

/**
 * The objects that lie in no run, and so are no atom, and that are read with a paragraph: those in it and after it,
 * and those before it if it is the first of its story. No edit touches them.
 */
export function looseObjectsOf(paragraph: Element, passedOver?: PassedOver): { before: Element[]; after: Element[] } {
  const inline: Element[] = [];
  if (!passedOver?.has(paragraph)) collectInline(paragraph, inline);
  if (!isInEveryView(paragraph, passedOver)) return { before: [], after: inline };
  const { objects, hasNeighbour } = objectsBeside(paragraph, "previous", passedOver);
  return {
    before: hasNeighbour ? [] : objects.reverse(),
    after: [...inline, ...objectsBeside(paragraph, "next", passedOver).objects],
  };
}
