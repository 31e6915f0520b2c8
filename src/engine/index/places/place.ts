// Where a block is, as a person would name it.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { type Document, derived } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { LONGEST_TITLE, titleKindOf } from "../../model/titles.js";
import { isBlank, isFragment } from "../../text/cues.js";
import { capitalised } from "../../text/letter-case.js";
import { mayBeHeading } from "../../text/run-in-headings.js";
import type { PendingChange } from "../changes/changes.js";
import { anchorsOf } from "../comments/comment-anchors.js";
import { commentsOf, threadRootOf } from "../comments/threads.js";
import type { Clause } from "../outline/clause.js";
import { clauseAround, currentIndexOf } from "../outline/clauses.js";
import { type Outline, outlineOf } from "../outline/outline.js";
import { noteIdOf } from "../view/notes-and-comments.js";
import { View } from "../view/view.js";
import { clausesUpTo, headingAbove } from "./headings.js";
import { labelOf } from "./labels.js";
import { isInContents } from "./main-blocks.js";
import { excerptsOfChange } from "./sentence.js";
import { shownBlockOf, wordsOf } from "./shown-text.js";

/** As the message `Place`. */
export interface Place {
  readonly name: string;
  readonly clause?: string | undefined;
  readonly title?: string | undefined;
  readonly label?: string | undefined;
}

export function placeOf(document: Document, block: Block): Place {
  const host = hostOf(document, block);
  if (host) {
    const outer = placeOf(document, host.block);
    return { ...outer, name: `${host.words} ${outer.name}` };
  }
  if (block.story === Story.BODY) return placeInBody(document, block);
  const name = Story[block.story].toLowerCase().replace("_", " ");
  return { name: capitalised(name) };
}

export function placeOfChange(document: Document, change: PendingChange): Place {
  const block = blockOfChange(document, change);
  if (block) return placeOf(document, block);
  return { name: change.isToDefinition ? "Styles and lists" : "Page layout" };
}

/** The block that a change is named after: the first that stays, such as where a move arrives, or else the first. */
export function blockOfChange(document: Document, change: PendingChange): Block | undefined {
  const blocks = excerptsOfChange(document, change).map(({ block }) => block);
  return blocks.find(({ text }) => !isBlank(text)) ?? blocks[0];
}

/** The block of the body or of a header that a note, a text box or a comment hangs from, and the words that say so. */
export function hostOf(document: Document, block: Block): { block: Block; words: string } | undefined {
  const { story, noteId = "" } = block.flow;
  if (story === Story.TEXT_BOX) {
    const host = document.elementOf(block.first).ancestor("w:txbxContent");
    const holder = host && document.blockAt(host);
    return holder && { block: holder, words: "Text box in" };
  }
  if (story === Story.COMMENT) {
    const comment = commentsOf(document).get(noteId);
    const anchor = comment && anchorsOf(document).get(threadRootOf(comment).id)?.block;
    return anchor && anchor.flow.part !== block.flow.part ? { block: anchor, words: "Comment on" } : undefined;
  }
  if (story !== Story.FOOTNOTE && story !== Story.ENDNOTE) return undefined;
  const cited = citedNotesOf(document).get(noteIdOf(story, noteId));
  return (
    cited && { block: cited.block, words: `${story === Story.ENDNOTE ? "Endnote" : "Footnote"} ${cited.label} to` }
  );
}

const citedNotesOf = derived("wording", (document) => {
  const entries = new View(document, ReviewMode.REDLINE).entries.filter(
    ({ block }) => block.flow.part === document.main,
  );
  return new Map(entries.flatMap(({ block, cited }) => cited.map(({ id, label }) => [id, { block, label }] as const)));
});

function placeInBody(document: Document, block: Block): Place {
  if (isInContents(document, block)) return { name: "Table of contents" };
  const around = clauseAround(document, block);
  const clause = around && shownLabelOf(document, around.outline, around.clause);
  const titled = around && titledClauseOf(document, around.outline, around.clause);
  const heading = headingAbove(document, block);
  const title = heading && heading.block.order > (titled?.block.order ?? -1) ? heading.words : titled?.title;
  const own = labelOf(document, block);
  const label = own === title ? undefined : own;
  const area = clause ? (title && !clause.includes(title) ? `${clause} (${title})` : clause) : title;
  return { name: [area ?? unheadedAreaOf(document, block), label].filter(Boolean).join(": "), clause, title, label };
}

/** A series of clauses goes by the heading above it, which may be hidden. */
function shownLabelOf(document: Document, outline: Outline, clause: Clause): string {
  let label = outline.labelOf(clause);
  for (let scope: Clause | undefined = clause; scope; scope = scope.scope) {
    if (scope.kind === "series" && !isShownNear(document, outline, scope, outline.nameOf(scope))) {
      label = label.replace(outline.nameOf(scope), `List ${scope.count}`);
    }
  }
  return label;
}

/** How many paragraphs from a clause's first its title or name may stand. */
const NEAR = 4;

function isShownNear(document: Document, outline: Outline, { label: { index } }: Clause, words: string): boolean {
  const near = outline.paragraphs.slice(Math.max(0, index - NEAR), index + NEAR);
  return near.every(({ record }) => {
    const block = record.text.includes(words) ? (document.find(record.id) as Block) : undefined;
    return !block || !shownBlockOf(document, block).hasHiddenText || shownBlockOf(document, block).text.includes(words);
  });
}

/** A title in sentence case has no more words than this, as a short sentence would pass otherwise. */
const FEW_WORDS = 3;

/** The innermost clause with a title that is more than its first sentence. */
function titledClauseOf(
  document: Document,
  outline: Outline,
  inner: Clause,
): { block: Block; title: string } | undefined {
  for (let clause: Clause | undefined = inner; clause; clause = clause.parent) {
    const [title, text] = [outline.titleOf(clause), outline.textOf(clause).trim()];
    if (!/\p{L}/u.test(title) || isFragment(title) || !isShownNear(document, outline, clause, title)) continue;
    const block = document.find(clause.id) as Block;
    const headsText = text.length > title.length + 1 || (clause.end > clause.index + 1 && !/[.;,]$/.test(text));
    if (clause.isScope || (headsText && mayBeHeading(title, FEW_WORDS)) || titleKindOf(document, block)) {
      return { block, title: title.replace(/[[\]]/g, "").replace(/\s+/g, " ") };
    }
  }
  return undefined;
}

function unheadedAreaOf(document: Document, block: Block): string {
  const outline = outlineOf(document);
  const above = outline.clauses[clausesUpTo(outline, currentIndexOf(document, block)) - 1];
  if (above) return `After ${shownLabelOf(document, outline, above)}`;
  const isProse = !block.cell && wordsOf(document, block).length > LONGEST_TITLE;
  return isProse ? "Opening text" : "Cover page";
}
