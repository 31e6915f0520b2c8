import type { Relationship } from "../../ooxml/relationships.js";
import { cached } from "../text/cached.js";
import { type Document, derived } from "./document.js";

const linksByPart = derived("definitions", () => new Map<string, ReadonlyMap<string, Relationship>>());

/** A part's relationships by id. One that was added since the last flush may be missing. */
export function linksOf(document: Document, part: string): ReadonlyMap<string, Relationship> {
  return cached(
    linksByPart(document),
    part,
    () => new Map(document.pkg.relationships(part).map((link) => [link.id, link])),
  );
}
