import { CONTENT_TYPES } from "./content-types.js";
import type { Package } from "./package.js";
import { partKey } from "./relationships.js";

export interface Inventory {
  /** The type and the target of every relationship, as the file spells them. */
  readonly links: readonly { readonly type: string; readonly target: string }[];
  /** The files in the archive whose name no relationship has. */
  readonly strays: readonly string[];
}

const LINK = /<(\w+:)?Relationship\s[^<>]*>/g;
const TYPE = /\sType\s*=\s*["']([^"']*)/;
const TARGET = /\sTarget\s*=\s*(["'])(.*?)\1/s;

const fileNameIn = (path: string): string => partKey(path).split("/").at(-1) as string;

/** A quick look at what a file holds, good for telling a person. It searches the relationships and parses nothing. */
export function inventoryOf(pkg: Package): Inventory {
  const { names } = pkg;
  const tags = names.flatMap((name) => (name.endsWith(".rels") && pkg.bytes(name)?.toString().match(LINK)) || []);
  const links = tags.map((tag) => ({ type: TYPE.exec(tag)?.[1] ?? "", target: TARGET.exec(tag)?.[2] ?? "" }));
  const known = new Set([CONTENT_TYPES, ...links.map(({ target }) => target)].map(fileNameIn));
  return { links, strays: names.filter((name) => !/\/$|\.rels$/.test(name) && !known.has(fileNameIn(name))) };
}
