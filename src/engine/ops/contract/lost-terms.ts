import type { Before } from "../../edit/transaction/transaction.js";
import { outlineOf } from "../../index/outline/outline.js";
import { cellNamingsIn, definitionsIn, namingsIn } from "../../index/terms/term-definitions.js";
import { stemOf, usesOf } from "../../index/terms/uses.js";
import type { Document } from "../../model/document.js";
import { Block } from "../../model/records.js";

/** The terms that a write left in use and without a definition. The whole file is read only if one was taken out. */
export function lostTerms(document: Document, before: Before): string[] {
  const texts = new Map(before.texts);
  const outline = outlineOf(document);
  if (outline !== before.outline) {
    const [was, now] = [before.outline.lines, outline.lines];
    let [head, tail] = [0, 0];
    while (head < was.length && was[head]?.paragraph === now[head]?.paragraph) head++;
    while (head + tail < was.length && was.at(-1 - tail)?.paragraph === now.at(-1 - tail)?.paragraph) tail++;
    for (const { paragraph } of was.slice(head, was.length - tail)) {
      const isKept = now[outline.indexOf(paragraph.id)]?.paragraph === paragraph;
      if (!isKept && !texts.has(paragraph.id)) texts.set(paragraph.id, paragraph.text);
    }
  }
  const suspects = new Set<string>();
  for (const [id, text] of texts) {
    const terms = termsIn(text);
    const block = terms.length > 0 ? document.find(id) : undefined;
    const kept = new Set(block instanceof Block && !block.isStruck ? termsIn(block.text) : []);
    for (const term of terms) if (!kept.has(term)) suspects.add(term);
  }
  if (suspects.size === 0) return [];
  const defined = new Set(definitionsIn(document).map(({ term }) => term));
  const lost = [...suspects].filter((term) => !defined.has(term));
  const stems = lost.map(stemOf);
  const candidates = document.blocks.filter(({ text }) => stems.some((stem) => text.includes(stem)));
  const uses = candidates.length > 0 ? usesOf([...defined, ...lost], candidates) : undefined;
  return lost.filter((term) => uses?.get(term)?.length);
}

function termsIn(text: string): string[] {
  return /["“”‘]|mean/.test(text) ? [...namingsIn(text), ...cellNamingsIn(text, false)].map(({ term }) => term) : [];
}
