// A watermark's words lie in an attribute, so they are no part of a block's text.
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { Document } from "../../model/document.js";
import { firstBlock, type Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { atomsOf } from "../../wml/atoms.js";
import { wordArtIn } from "../../wml/objects.js";
import { type Match, type Selector, select } from "./select.js";

const watermarksOf = remembered((document, paragraph) =>
  atomsOf(document.elementOf(paragraph)).flatMap(({ kind, node, deletion }) =>
    kind === "object" && !deletion ? wordArtIn(node) : [],
  ),
);

/** The matches in the watermarks of a scope. Each lies in a stand-in for its block, which reads as the watermark. */
export function watermarkMatches(document: Document, selector: Selector, scope: readonly Block[]): Match[] {
  if ("nodeType" in selector) return [];
  const standIns = scope
    .filter(({ story }) => story === Story.HEADER || story === Story.FOOTER)
    .flatMap((block) =>
      block.paragraphs
        .flatMap((each) => (each.hasObjects ? watermarksOf(document, each) : []))
        .map((text) => block.readingAs(text)),
    );
  return standIns.length > 0 ? select(document, selector, standIns) : [];
}

/** One sentence if there are any such matches. */
export function watermarkWarnings(matches: readonly Passage[]): string[] {
  const ids = [...new Set(matches.map((match) => firstBlock(match).id))].slice(0, 3).join(", ");
  return ids ? [`A watermark (in block ${ids}) has these words. Only /replace-all changes them there.`] : [];
}
