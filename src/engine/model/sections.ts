import type { Element } from "../../ooxml/element.js";
import { partKey } from "../../ooxml/relationships.js";
import { isOn } from "../wml/styles/style-definitions.js";
import { isHeaderReference, isInsertionOrDeletion } from "../wml/vocabulary.js";
import { type Document, derived } from "./document.js";
import type { Block } from "./records.js";
import type { StoryPart } from "./stories.js";

export const bodyOf = (document: Document): Element => document.main.root.child("w:body") ?? document.main.root;

/** The properties of each section of the current view, or of those from a block on. */
export function sectionsOf(document: Document, from?: Block): Element[] {
  const breaks = document.blocks.filter(({ last, order }) => last.endsSection && order >= (from?.order ?? 0));
  const holders = [...breaks.map(({ last }) => document.elementOf(last).child("w:pPr")), bodyOf(document)];
  return holders.flatMap((holder) => holder?.child("w:sectPr") ?? []);
}

/** The header or footer that a section's reference names, if the file has it. */
export function headerOrFooterOf(document: Document, reference: Element): StoryPart | undefined {
  return headersAndFootersById(document).get(reference.attribute("r:id"));
}

const headersAndFootersById = derived("definitions", (document) => {
  const stories = new Map(document.stories.map((story) => [partKey(story.part.name), story]));
  const links = [...document.links("header"), ...document.links("footer")];
  return new Map<unknown, StoryPart | undefined>(
    links.reverse().map(({ id, target }) => [id, stories.get(partKey(target))]),
  );
});

const hasEvenPages = (document: Document): boolean => isOn(document.readSettings()?.child("w:evenAndOddHeaders"));

/** For each of these sections, its references to headers and footers by kind. It inherits each kind that it lacks. */
export function inheritedReferences(document: Document, sections: readonly Element[]): Map<string, Element>[] {
  const current = new Map<string, Element>();
  return sections.map((section) => {
    for (const reference of section.children.filter(isHeaderReference)) {
      const kind = `${reference.name} ${reference.attribute("w:type") ?? "default"}`;
      if (headerOrFooterOf(document, reference)) current.set(kind, reference);
    }
    return new Map(current);
  });
}

/**
 * The references to first-page and even-page headers and footers that none of these sections shows, whether pending
 * changes are accepted or rejected.
 */
export function switchedOffReferences(document: Document, sections: readonly Element[]): Element[] {
  const showsEven = hasEvenPages(document);
  const hasTitlePage = (section: Element): boolean => section.descendants("w:titlePg").some(isOn);
  const mayGo = (section: Element): boolean => {
    const mark = section.parent?.child("w:rPr");
    return mark?.children.some(isInsertionOrDeletion) ?? false;
  };
  const off: Element[] = [];
  // The kinds of reference that a section with a title page would inherit from the one in hand.
  const wanted = new Set<string>();
  for (const section of sections.toReversed()) {
    if (hasTitlePage(section)) wanted.add("w:headerReference").add("w:footerReference");
    for (const reference of section.children.filter(isHeaderReference)) {
      const type = reference.attribute("w:type");
      if (type === "first" ? !wanted.has(reference.name) : type === "even" && !showsEven) off.push(reference);
      else if (type === "first" && !mayGo(section)) wanted.delete(reference.name);
    }
  }
  return off;
}

/** For each section, its headers and footers by kind. `isShownOnly` leaves out the kinds that are switched off. */
function headersAndFootersOf(document: Document, isShownOnly: boolean): Map<string, StoryPart | undefined>[] {
  const switchesOf = isShownOnly ? switchesIn(document) : () => ({});
  const sections = sectionsOf(document);
  return inheritedReferences(document, sections).map((references, at) => {
    const unused = Object.entries(switchesOf(sections[at])).flatMap(([type, isShown]) => (isShown ? [] : type));
    const used = [...references].filter(([kind]) => !unused.some((type) => kind.endsWith(type)));
    return new Map(used.map(([kind, reference]) => [kind, headerOrFooterOf(document, reference)]));
  });
}

/** The headers and footers that stand in the same place in two documents. One of a pair may be missing. */
export function pairHeadersAndFooters(
  old: Document,
  fresh: Document,
  isShownOnly = false,
): [StoryPart | undefined, StoryPart | undefined][] {
  const [ours, theirs] = [headersAndFootersOf(old, isShownOnly), headersAndFootersOf(fresh, isShownOnly)];
  const pairs = new Map<string, [StoryPart | undefined, StoryPart | undefined]>();
  for (let at = 0; at < Math.max(ours.length, theirs.length); at++) {
    const [was, now] = [ours[at] ?? ours.at(-1), theirs[at] ?? theirs.at(-1)];
    for (const kind of new Set([...(was?.keys() ?? []), ...(now?.keys() ?? [])])) {
      const [a, b] = [was?.get(kind), now?.get(kind)];
      pairs.set(`${a?.part.name} ${b?.part.name}`, [a, b]);
    }
  }
  return [...pairs.values()];
}

/** Tells whether a section shows each type of header and footer. Where it does not, it shows the default one. */
export function switchesIn(
  document: Document,
): (section: Element | undefined) => Record<"default" | "first" | "even", boolean> {
  const even = hasEvenPages(document);
  return (section) => ({ default: true, first: isOn(section?.child("w:titlePg")), even });
}
