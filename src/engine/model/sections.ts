import type { Element } from "../../ooxml/element.js";
import { partKey } from "../../ooxml/relationships.js";
import { isOn } from "../wml/styles/style-definitions.js";
import type { Document } from "./document.js";
import type { Block } from "./records.js";
import type { StoryPart } from "./stories.js";

export const bodyOf = (document: Document): Element => document.main.root.child("w:body") ?? document.main.root;

export const isHeaderReference = ({ name }: Element): boolean => /^w:(head|foot)erReference$/.test(name);

/** The properties of each section of the current view, or of those from a block on. */
export function sectionsOf(document: Document, from?: Block): Element[] {
  const breaks = document.blocks.filter(({ last, order }) => last.endsSection && order >= (from?.order ?? 0));
  const holders = [...breaks.map(({ last }) => document.elementOf(last).child("w:pPr")), bodyOf(document)];
  return holders.flatMap((holder) => holder?.child("w:sectPr") ?? []);
}

/** For each section, its headers and footers by kind, with those that it inherits. */
function marginsOf(document: Document, isShownOnly: boolean): Map<string, StoryPart>[] {
  const links = [...document.links("header"), ...document.links("footer")];
  const facing = document.pkg.read(document.partName("settings"))?.child("w:evenAndOddHeaders");
  const current = new Map<string, StoryPart>();
  return sectionsOf(document).map((section) => {
    for (const reference of section.children.filter(isHeaderReference)) {
      const target = links.find(({ id }) => id === reference.attribute("r:id"))?.target ?? "";
      const story = document.stories.find(({ part }) => partKey(part.name) === partKey(target));
      if (story) current.set(`${reference.name} ${reference.attribute("w:type") ?? "default"}`, story);
    }
    const switches = { first: section.child("w:titlePg"), even: facing };
    const unused = Object.entries(switches).flatMap(([type, on]) => (isShownOnly && !(on && isOn(on)) ? type : []));
    return new Map([...current].filter(([kind]) => !unused.some((type) => kind.endsWith(type))));
  });
}

/** The headers and footers that stand in the same place in two documents. One of a pair may be missing. */
export function pairHeadersAndFooters(
  old: Document,
  fresh: Document,
  isShownOnly = false,
): [StoryPart | undefined, StoryPart | undefined][] {
  const [ours, theirs] = [marginsOf(old, isShownOnly), marginsOf(fresh, isShownOnly)];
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
