import { type Attributes, type Element, element } from "../../../ooxml/element.js";
import { writeZip } from "../../../ooxml/zip/writer.js";
import type { Document } from "../../model/document.js";
import { openOther, reindex } from "../../model/other-file.js";
import { atomsOf, originalText } from "../../wml/atoms.js";
import { renameAsDeleted } from "../../wml/deleted-text.js";
import { firstContentIn } from "../../wml/paragraph-content.js";
import { blockBeside, newEndOf, paragraphMarkOf } from "../../wml/vocabulary.js";

const markOf = (paragraph: Element | undefined, name: string): Element | undefined =>
  paragraph && paragraphMarkOf(paragraph)?.child(name);

/** The copy with those words and ranges tracked again. They are known by the text that the move left behind. */
export function withMendedMoves(copy: Document): Document {
  const { allBlocks, ledger } = copy;
  const paragraphs = allBlocks.flatMap((block) =>
    block.paragraphs.flatMap((each) => (each.hasTrackedChanges ? copy.elementOf(each) : [])),
  );
  const sources = new Map(paragraphs.filter((each) => markOf(each, "w:moveFrom")).map((each) => [oldText(each), each]));
  const named = (name: string): Element[] => paragraphs.flatMap((each) => each.descendants(name));
  const ranges = new Set(named("w:moveToRangeStart").map((start) => start.attribute("w:name")));
  const signedLike = (model: Element): Attributes => ({
    "w:id": String(ledger.newAnnotationId()),
    "w:author": model.attribute("w:author"),
    "w:date": model.attribute("w:date"),
  });
  let isMended = false;
  for (const paragraph of sources.size > 0 ? paragraphs : []) {
    const move = markOf(paragraph, "w:moveTo");
    const plain = paragraph.childrenNamed("w:r").filter((run) => run.child("w:t"));
    const source = move && plain.length > 0 ? sources.get(arrivedText(paragraph)) : undefined;
    // With no moved text beside them, the words may be those of a move that was accepted.
    if (!move || !source || !paragraph.child("w:moveTo")) continue;
    isMended = true;
    for (const run of plain) {
      const striker = [run.next, run.previous].find((each) => each?.name === "w:ins") ?? move;
      const struck = element("w:del", signedLike(striker));
      run.addBefore(element("w:moveTo", signedLike(move), [struck]));
      struck.append([run]);
      renameAsDeleted(struck);
    }
    const name = source.descendants("w:moveFromRangeStart")[0]?.attribute("w:name");
    if (name && !ranges.has(name)) enclose(paragraph, { ...signedLike(move), "w:name": name });
  }
  if (!isMended) return copy;
  reindex(copy);
  return openOther({ docx: writeZip(copy.pkg.entries()) }, "The copy");
}

const oldText = (paragraph: Element): string => originalText(atomsOf(paragraph));

const arrivedText = (paragraph: Element): string =>
  atomsOf(paragraph).reduce((all, { text, insertion }) => (insertion?.name === "w:ins" ? all : all + text), "");

/** Puts a range around a moved paragraph, and those that came with it. */
function enclose(first: Element, attributes: Attributes): void {
  const continues = (next: Element | undefined): next is Element =>
    markOf(next, "w:moveTo") !== undefined && next?.descendants("w:moveToRangeStart").length === 0;
  let last = first;
  for (let next = blockBeside(last, "next"); continues(next); next = blockBeside(last, "next")) last = next;
  const start = element("w:moveToRangeStart", attributes);
  first.insert(start, firstContentIn(first));
  last.insert(newEndOf(start));
}
