import type { Source } from "../../ooxml/element.js";
import type { Document } from "./document.js";
import type { Paragraph } from "./records.js";

type Reader<T> = (document: Document, paragraph: Paragraph) => T;

/**
 * Makes a function of a paragraph's XML remember its result until a commit rewrites the bytes around that paragraph,
 * so that a read after a write parses only what the write touched. The result must keep none of the XML.
 */
export function remembered<T>(read: Reader<T>): Reader<T> {
  const results = new WeakMap<Source, Map<string, T>>();
  return (document, paragraph) => {
    const source = paragraph.unit.source as Source;
    const known = results.get(source) ?? new Map<string, T>();
    results.set(source, known);
    if (!known.has(paragraph.id)) known.set(paragraph.id, read(document, paragraph));
    return known.get(paragraph.id) as T;
  };
}
