import { addBlankHeader } from "../../edit/steps/parts.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { headerOrFooterOf, inheritedReferences, sectionsOf } from "../../model/sections.js";
import type { StoryPart } from "../../model/stories.js";

/** Whether a header or footer shows anything in the current view. */
export function showsAnything(story: StoryPart | undefined): boolean {
  return (
    story
      ?.units()
      .some(([, { paragraphs }]) => paragraphs.some(({ hasContent, flow }) => hasContent && !flow.isStruck)) ?? false
  );
}

/** Gives each section an empty header or footer where only the revised file has one, so that its content can be tracked. */
export function addMissingHeaders(tx: Transaction, revised: Document): void {
  const sections = sectionsOf(tx.document);
  const [ours, theirs] = [
    inheritedReferences(tx.document, sections),
    inheritedReferences(revised, sectionsOf(revised)),
  ];
  /** For each kind, the revised file's header that the last one added stands for. Later sections inherit it. */
  const added = new Map<string, StoryPart | undefined>();
  for (const [at, section] of sections.entries()) {
    for (const [kind, reference] of theirs[at] ?? theirs.at(-1) ?? []) {
      const story = headerOrFooterOf(revised, reference);
      if (ours[at]?.has(kind) || (added.has(kind) ? added.get(kind) === story : !showsAnything(story))) continue;
      addBlankHeader(tx, section, reference);
      added.set(kind, story);
    }
  }
  if (added.size === 0) return;
  tx.flush();
  tx.warn(
    "The document lacked a header or footer that the revised file has. Rejecting its content leaves an empty one.",
  );
}
