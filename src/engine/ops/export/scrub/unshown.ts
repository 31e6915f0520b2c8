import type { Element } from "../../../../ooxml/element.js";
import { removeComments } from "../../../edit/steps/comment-parts.js";
import { commentsOf, threadRootOf } from "../../../index/comments/threads.js";
import type { Document } from "../../../model/document.js";
import { allNotesIn, notesIn } from "../../../model/notes.js";
import { switchedOffReferences } from "../../../model/sections.js";
import { holdsNotes, isSeparatorNote, noteKeyOf } from "../../../wml/notes.js";
import type { ScrubReport } from "./report.js";

/** Removes the references to headers and footers that no section shows. Their parts then stay behind. */
export function removeUnshownHeaders(document: Document): void {
  const sections = document.main.root.descendants("w:sectPr").filter(({ parent }) => parent?.name !== "w:sectPrChange");
  for (const reference of switchedOffReferences(document, sections)) reference.remove();
}

/** Removes the notes and the comments that nothing on the page refers to. */
export function removeUncited(document: Document, report: ScrubReport): void {
  const roots = document.stories.map(({ part }) => part.root);
  const [notes, noteAt] = [allNotesIn(document), notesIn(document)];
  const shown = new Set([
    ...roots.filter((root) => !holdsNotes(root) && root.name !== "w:comments"),
    ...notes.filter(isSeparatorNote),
  ]);
  const cited = new Set<string>();
  // The set grows as it is walked.
  for (const holder of shown) {
    for (const reference of holder.descendants(isReference)) {
      cited.add(noteKeyOf(reference));
      shown.add(noteAt(reference) ?? holder);
    }
  }
  const comments = [...commentsOf(document).values()];
  const anchored = new Set(comments.filter(({ unit }) => cited.has(noteKeyOf(unit))).map(threadRootOf));
  const loose = comments.filter((comment) => !anchored.has(threadRootOf(comment)));
  if (loose.length > 0) {
    report.removed.add("comments with no anchor");
    removeComments(document, loose);
  }
  for (const note of notes.filter((each) => !shown.has(each))) {
    report.removed.add("uncited notes");
    note.remove();
  }
}

const isReference = ({ name }: Element): boolean =>
  /^w:((footnote|endnote|comment)Reference|commentRangeStart)$/.test(name);
