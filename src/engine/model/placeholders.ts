// The one reading of an object, which views, comparing and auditing share.

import type { Element } from "../../ooxml/element.js";
import type { Relationship } from "../../ooxml/relationships.js";
import { isLinkAttribute } from "../../ooxml/relationships.js";
import { digestOf } from "../text/digest.js";
import { oneLine } from "../text/one-line.js";
import { atomsOf, currentText, isRun } from "../wml/atoms.js";
import { elementsOfObject, objectNameOf, shownChildrenOf, wordsOfElement } from "../wml/objects.js";
import { isEquation, isRsid, localNameOf } from "../wml/vocabulary.js";
import type { Document } from "./document.js";
import { linksOf } from "./links.js";
import { clipText } from "./passage.js";

export interface Placeholder {
  /** What it is, such as `picture` or `watermark`. */
  readonly name: string;
  /** Its description, and the words that it shows. */
  readonly text: string;
  /** Differs when anything in it does, its size and place included. Ids do not count. */
  readonly digest: string;
  /** Differs only when its words or the bytes that it points to do, however a program spells its frame. */
  readonly contentDigest: string;
}

const LONGEST_TEXT = 2000;

/** Attributes that only tell one element from another, name a dialect, or repeat the element for another reader. */
const INCIDENTAL =
  /^(id|name|uri|w:id|xml:space|mc:Ignorable|relativeHeight|ShapeID|ObjectID)$|:(anchorId|editId|spid|gfxdata|shapeid)$/;
/** Elements that programs add and drop as they save, and that show nothing. */
const UNSHOWN = /^(creationId|useLocalDpi|cNvGraphicFramePr|cNvPicPr|shapetype|proofErr)$/;

/** An external address, or the checksums of a part and of all that it leads to, whatever their names. */
function identityOf(document: Document, link: Relationship | undefined): string[] {
  const reached = new Map(link ? [[link.target, link]] : []);
  for (const { target, isExternal } of reached.values()) {
    for (const next of isExternal ? [] : linksOf(document, target).values())
      if (!reached.has(next.target)) reached.set(next.target, next);
  }
  return [...reached.values()].map(({ target, isExternal }) =>
    isExternal ? target : (document.pkg.checksum(target) ?? ""),
  );
}

/** The words in the part of a chart or a diagram. One that cannot be parsed still has its checksum. */
function wordsInPart(document: Document, link: Relationship | undefined): string[] {
  if (!link || link.isExternal || !/^(chart(Ex)?|diagramData)$/.test(link.kind)) return [];
  try {
    return document.pkg.read(link.target)?.descendants("a:p").map(wordsOfParagraph) ?? [];
  } catch {
    return [];
  }
}

const wordsOfParagraph = (paragraph: Element): string => paragraph.descendants("a:t").map(wordsOfElement).join("");

function wordsOf(element: Element): string {
  if (element.name === "w:fldSimple") return element.attribute("w:instr") ?? "";
  return element.name === "a:p" ? wordsOfParagraph(element) : element.name === "a:t" ? "" : wordsOfElement(element);
}

function descriptionOf(element: Element): string {
  if (element.name === "wp:docPr") return element.attribute("descr") ?? "";
  return element.name.startsWith("v:") ? (element.attribute("alt") ?? "") : "";
}

/** Reads an object: the node of an `object` atom, or a loose one. `part` is the name of the part that it lies in. */
export function placeholderOf(document: Document, node: Element, part: string): Placeholder {
  const linkOf = (id: string): Relationship | undefined => linksOf(document, part).get(id);
  const markupOf = (element: Element): unknown[] => {
    const attributes = Object.entries(element.attributes())
      .filter(
        ([name]) => !isRsid(name) && !INCIDENTAL.test(name) && !(element.name.startsWith("w:") && name.startsWith("{")),
      )
      .map(([name, value]) => `${name}=${isLinkAttribute(name) ? identityOf(document, linkOf(value)) : value}`);
    const children = shownChildrenOf(element).filter((child) => !UNSHOWN.test(localNameOf(child)));
    const text = element.first ? "" : element.text.trim();
    return [element.name.replace("w:delText", "w:t"), attributes.sort(), text, children.map(markupOf)];
  };
  const name = objectNameOf(node);
  const elements = elementsOfObject(node);
  const links = elements.flatMap((element) =>
    Object.entries(element.attributes()).flatMap(([attribute, id]) => (isLinkAttribute(attribute) && linkOf(id)) || []),
  );
  const isText = isRun(node) || isEquation(node);
  const words = isText
    ? [currentText(atomsOf(node))]
    : [...elements.map(wordsOf), ...links.flatMap((link) => wordsInPart(document, link))];
  const joined = (texts: readonly string[]): string => texts.map(oneLine).filter(Boolean).join("; ");
  const identities = new Set(links.map((link) => identityOf(document, link).join()));
  return {
    name,
    text: clipText(joined([...elements.map(descriptionOf), ...words]), LONGEST_TEXT),
    digest: digestOf(markupOf(node)),
    contentDigest: digestOf([joined(words), [...identities].sort()]),
  };
}

/** Reads a complex field that has no text. */
export function fieldPlaceholderOf(code: string): Placeholder {
  const text = code.trim();
  return { name: "field", text: clipText(text, LONGEST_TEXT), digest: digestOf(text), contentDigest: digestOf(text) };
}
