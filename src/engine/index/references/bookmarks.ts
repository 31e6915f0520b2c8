import type { Element } from "../../../ooxml/element.js";
import { type Document, derived } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import { remembered } from "../../model/remembered.js";
import { blockBeside, bookmarkNameOf, isProperties, outermost, paraIdOf } from "../../wml/vocabulary.js";
import { paragraphReferencesOf } from "./paragraph-references.js";

const bookmarkStartsOf = foundInBlocks((document, { paragraphs }) =>
  paragraphs.flatMap((paragraph) =>
    paragraph.hasReferences
      ? paragraphReferencesOf(document, paragraph).bookmarks.map((name) => [name, paragraph.id] as const)
      : [],
  ),
);

const mapOf = remembered((starts: readonly (readonly [name: string, id: string])[]) => new Map(starts));

/** The paragraph that each bookmark starts in, by its name in lower case. */
export function bookmarksOf(document: Document): (name: string) => string | undefined {
  const ids = mapOf(bookmarkStartsOf(document));
  return (name) => ids.get(name) ?? looseBookmarksOf(document).get(name);
}

/** Those that start between paragraphs, rows or cells belong to the paragraph after them. */
const looseBookmarksOf = derived("structure", (document) => {
  const ids = new Map<string, string>();
  const visit = (parent: Element): void => {
    for (let child = parent.first; child; child = child.next) {
      if (child.name === "w:bookmarkStart") {
        const next = blockBeside(child, "next");
        const paragraph = next?.name === "w:tbl" ? outermost(next, ["w:p"])[0] : next;
        if (paragraph) ids.set(bookmarkNameOf(child), paraIdOf(paragraph));
      } else if (child.name !== "w:p" && !isProperties(child)) visit(child);
    }
  };
  visit(document.main.root);
  return ids;
});
