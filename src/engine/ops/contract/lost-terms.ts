import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { cellNamingsIn, namingsIn } from "../../index/terms/namings.js";
import { definitionsIn } from "../../index/terms/term-definitions.js";
import { stemOf, usesOf } from "../../index/terms/uses.js";
import type { ChangeSet } from "../../model/change-set.js";
import type { Document } from "../../model/document.js";
import { languagesOf } from "../../model/languages.js";
import { Block, Cell, type Paragraph } from "../../model/records.js";

/** The terms that a write left in use and without a definition. The whole file is read only if one was taken out. */
export function lostTerms(document: Document, changes: ChangeSet): string[] {
  const suspects = new Set<string>();
  const formerText = ({ id, text }: Paragraph): string => changes.before.get(id)?.paragraph?.text ?? text;
  for (const { id, text, flow } of changes.paragraphs("before")) {
    if (flow.isStruck || flow.story === Story.COMMENT) continue;
    const block = document.find(id);
    const termsIn = (words: string): string[] =>
      [...namingsIn(words), ...(flow instanceof Cell ? cellNamingsIn(words, false) : [])].map(({ term }) => term);
    // A definition may run over a paragraph mark that is pending deletion.
    const isJoined = block instanceof Block && block.paragraphs.length > 1;
    const terms = [...termsIn(text), ...(isJoined ? termsIn(block.paragraphs.map(formerText).join("")) : [])];
    if (terms.length === 0) continue;
    const kept = new Set(block instanceof Block && !block.isStruck ? termsIn(block.text) : []);
    for (const term of terms) if (!kept.has(term)) suspects.add(term);
  }
  if (suspects.size === 0) return [];
  const defined = new Set(definitionsIn(document).map(({ term }) => term));
  const lost = [...suspects].filter((term) => !defined.has(term));
  const stems = lost.map(stemOf);
  const candidates = document.blocks.filter(({ text }) => stems.some((stem) => text.includes(stem)));
  const uses =
    candidates.length > 0 ? usesOf([...defined, ...lost], candidates, languagesOf(document).known) : undefined;
  return lost.filter((term) => uses?.get(term)?.length);
}
