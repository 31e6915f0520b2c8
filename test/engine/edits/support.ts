import { expect } from "vitest";
import { itemNumberOf } from "../../../src/engine/model/traits.js";
import { atomsOf } from "../../../src/engine/wml/atoms.js";
import { canonical, currentProperties } from "../../../src/engine/wml/properties.js";
import type { TestDocument } from "../../support/engine.js";
import { decided, revisionTags } from "../review/support.js";

/** A step of a plan, from an RPC's name and its request. */
export const step = (name: string, value: object, id = "") => ({ id, op: { case: name, value } });

/** Each block of the current view, behind its number. */
export function linesOf({ model }: TestDocument) {
  return model.blocks.map((block) => [itemNumberOf(model, block)?.label, block.text].filter(Boolean).join(" "));
}

/** A table's rows in the current view, as `a|b`. A span is `a*2`, a merge `a^` then `^`, and paragraphs `a/b`. */
export function rowsOf({ model }: TestDocument, ordinal = 0) {
  const spell = (cell) => {
    const texts = model.blocks.filter(({ flow }) => flow === cell).map(({ text }) => text);
    return texts.join("/") + (cell.span > 1 ? `*${cell.span}` : "") + (cell.merge ? "^" : "");
  };
  const current = (items) => items.filter(({ isStruck }) => !isStruck);
  return current(model.tables[ordinal].rows).map(({ cells }) => current(cells).map(spell).join("|"));
}

/** All that a reader sees of each block of the current view: its place, its text and, if asked, its formatting. */
export function readingOf({ model }: TestDocument, hasFormatting = true) {
  const spell = (holder) => (hasFormatting ? canonical(currentProperties(holder)) : "");
  return model.blocks.map(({ story, cell, last, paragraphs }) => {
    const place = cell ? [cell.row.table.ordinal, cell.row.index, cell.column, cell.span, Boolean(cell.merge)] : [];
    let look = "";
    let content = "";
    for (const { kind, text, run, deletion } of paragraphs.flatMap((each) => atomsOf(model.elementOf(each)))) {
      if (deletion || !["text", "object", "note"].includes(kind)) continue;
      const own = text ? spell(run.child("w:rPr")) : look;
      content += (own === look ? "" : `<${own}>`) + (text || `{${kind}}`);
      look = own;
    }
    const section = last.endsSection ? "§" : "";
    return `${story} [${place}] ${content} ¶${section} ${spell(model.elementOf(last).child("w:pPr"))}`;
  });
}

/** Holds that the redline is sound, that accepting it gives the current view and rejecting it the original. */
export async function settled(doc: TestDocument) {
  const [accepted, rejected] = [decided(doc, "accept"), decided(doc, "reject")];
  const original = doc.fork().reopen({ docx: doc.original });
  expect(readingOf(accepted)).toEqual(readingOf(doc));
  expect(readingOf(rejected)).toEqual(readingOf(decided(original, "reject")));
  expect([...revisionTags(accepted.file), ...revisionTags(rejected.file)]).toEqual([]);
  await doc.expectSound();
  return accepted;
}
