import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { InsertFootnoteRequest } from "../../../../gen/morph/v1/text_edits_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { type Element, element } from "../../../ooxml/element.js";
import { insertRuns, pointAt } from "../../edit/steps/insert-runs.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import { type NewText, readNewText } from "../../edit/steps/new-text.js";
import { trackParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { templateOf } from "../../edit/steps/paragraph-templates.js";
import { newNoteId, partFor } from "../../edit/steps/parts.js";
import { newRun } from "../../edit/steps/runs.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { lastBlock } from "../../model/passage.js";
import { setProperty, valued } from "../../wml/properties.js";
import { PARAGRAPH_ID } from "../../wml/vocabulary.js";
import { locateTarget } from "./replace.js";

export function insertFootnote(tx: Transaction, request: InsertFootnoteRequest): void {
  const passage = locateTarget(tx, request);
  claimsOf(tx).text({ blocks: passage.blocks.slice(-1), start: passage.end, end: passage.end });
  const block = lastBlock(passage);
  if (block.story !== Story.BODY) {
    throw new MorphError(
      "CAPABILITY_UNAVAILABLE",
      "Word allows a footnote only in the body, and not in a header, note or text box.",
      {
        nextAction: "Cite the note from a phrase of the body, or add the words in place with /document/replace.",
      },
    );
  }
  const text = readNewText(request.content, request.markdown);
  tx.asOneChange(() => {
    const point = pointAt(tx, { draft: tx.draft(block), start: passage.end, end: passage.end, bias: "before" });
    tx.touch(block);
    insertRuns(tx, point, [newFootnote(tx, text)]);
  });
}

/** Adds a note that is tracked as new. Returns the run that cites it, which the caller inserts. */
export function newFootnote(tx: Transaction, text: NewText): Element {
  const { document } = tx;
  const notes = partFor(document, "footnotes").root;
  if (!notes.first) notes.append([separator(tx, "-1", "separator"), separator(tx, "0", "continuationSeparator")]);
  const id = newNoteId(tx, notes);
  const model = document.blocks.find(({ story }) => story === Story.FOOTNOTE);
  const template = templateOf(tx, model);
  const style = model ? undefined : document.styles.find("footnote text", "paragraph");
  if (style) setProperty(template.paragraph, valued("w:pStyle", style.id));
  const referenceStyle = document.styles.find("footnote reference", "character");
  const raised = element("w:rPr", {}, [
    referenceStyle ? valued("w:rStyle", referenceStyle.id) : valued("w:vertAlign", "superscript"),
  ]);
  const paragraphs = newParagraphs(tx, [{ text: " " }, ...text], template);
  const first = paragraphs[0] as Element;
  insertRuns(tx, { parent: first, before: first.first?.next }, [newRun(raised, [element("w:footnoteRef")])]);
  notes.insert(
    element(
      "w:footnote",
      { "w:id": id },
      paragraphs.map((paragraph) => trackParagraphMark(tx, paragraph, "w:ins")),
    ),
  );
  return newRun(raised, [element("w:footnoteReference", { "w:id": id })]);
}

/** A separator note, which holds the line that Word draws above a page's footnotes. */
function separator(tx: Transaction, id: string, type: string): Element {
  const paragraph = element("w:p", { [PARAGRAPH_ID]: tx.newParagraphId() }, [
    newRun(undefined, [element(`w:${type}`)]),
  ]);
  return element("w:footnote", { "w:type": type, "w:id": id }, [paragraph]);
}
