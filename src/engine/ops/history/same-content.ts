import { isDeepStrictEqual } from "node:util";
import type { Element } from "../../../ooxml/element.js";
import { partKey } from "../../../ooxml/relationships.js";
import { isContainer, parseEntry } from "../../../ooxml/units.js";
import { haveSameBytes, type ZipEntry } from "../../../ooxml/zip/entry.js";

export const byPartKey = (entries: readonly ZipEntry[]): Map<string, ZipEntry> =>
  new Map(entries.map((entry) => [partKey(entry.name), entry]));

export const isXml = ({ name, size }: ZipEntry): boolean => size > 0 && /\.(xml|rels)$/i.test(name);

/** A part's XML, whose units are parsed only when they are looked into. */
export const rootOf = (entry: ZipEntry): Element => parseEntry(entry, () => {});

export function hasSameBytes(a: ZipEntry | undefined, b: ZipEntry | undefined): boolean {
  return a && b ? haveSameBytes(a, b) : a === b;
}

/** The same but for how the XML is spelt, and for the namespaces that its root declares. */
export function hasSameContent(a: ZipEntry | undefined, b: ZipEntry | undefined): boolean {
  return hasSameBytes(a, b) || (!!a && !!b && isXml(a) && isXml(b) && hasSameChildren(rootOf(a), rootOf(b)));
}

export function isSameElement(a: Element | undefined, b: Element | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.name !== b.name) return false;
  if (!isContainer(a) && !isContainer(b) && a.parsedBytes.equals(b.parsedBytes)) return true;
  return hasSameAttributes(a, b) && (a.first || b.first ? hasSameChildren(a, b) : a.text === b.text);
}

export const hasSameAttributes = (a: Element, b: Element): boolean => isDeepStrictEqual(a.attributes(), b.attributes());

function hasSameChildren(a: Element, b: Element): boolean {
  const [ours, theirs] = [a.children, b.children];
  return ours.length === theirs.length && ours.every((child, i) => isSameElement(child, theirs[i]));
}
