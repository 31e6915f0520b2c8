import { describe, expect, it, vi } from "vitest";
import { Transaction } from "../../../src/engine/edit/transaction/transaction.js";
import { openOther } from "../../../src/engine/model/other-file.js";
import { Cell, type Flow } from "../../../src/engine/model/records.js";
import type { Element } from "../../../src/ooxml/element.js";
import { inflateEntry } from "../../../src/ooxml/zip/entry.js";
import { open, type TestDocument } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { answerTo, plays, randomWrite } from "./random-writes.js";

const spell = (each: Element): string =>
  `${JSON.stringify([each.name, each.attributes(), each.first ? "" : each.text])}(${each.children.map(spell)})`;

function placeOf(flow: Flow) {
  const cell = flow instanceof Cell && [flow.row.id, flow.column, flow.span, flow.merge];
  return JSON.stringify([flow.part.name, flow.story, flow.noteId, flow.isStruck, cell]);
}

/** Every paragraph, row and part of the saved file, read afresh. */
function readAll({ saved }: TestDocument) {
  const model = openOther(saved, "The file");
  const nodes = new Map();
  const add = (node, flow: Flow) => {
    const xml = model.elementOf(node);
    const cells = xml.descendants("w:tc").filter((cell) => cell.ancestor("w:tr") === xml);
    const properties = [xml, ...cells].flatMap(({ children }) =>
      children.filter(({ name }) => /^w:(p|tr|tc|tbl)Pr/.test(name)),
    );
    nodes.set(node.id, { text: node.text, shape: placeOf(flow) + properties.map(spell), xml: spell(xml) });
  };
  for (const paragraph of model.allBlocks.flatMap(({ paragraphs }) => paragraphs)) {
    const { flow } = paragraph;
    add(paragraph, flow);
    if (flow instanceof Cell) add(flow.row, flow.row.table.flow);
  }
  return { nodes, parts: new Map(model.pkg.entries().map((entry) => [entry.name, inflateEntry(entry).toString()])) };
}

describe("a transaction's change set", { timeout: 120_000 }, () => {
  it.for(plays)("is the difference of the two files, on the $name contract with seed $seed", ({ file, seed }) => {
    const [doc, random] = [open(file), randomOf(seed + 1)];
    const flush = vi.spyOn(Transaction.prototype, "flush");
    let before = readAll(doc);
    for (let i = 0; i < 25; i++) {
      const [write, { revision }] = [randomWrite(doc, random), doc];
      answerTo(doc, write);
      if (doc.revision === revision) continue;
      const { changes } = flush.mock.contexts.at(-1) as Transaction;
      const after = readAll(doc);
      const [was, now] = [before.nodes, after.nodes];
      const differing = (key: string) =>
        [...was.keys()].filter((id) => now.has(id) && was.get(id)[key] !== now.get(id)[key]);
      const expected = {
        removed: [...was.keys()].filter((id) => !now.has(id)),
        added: [...now.keys()].filter((id) => !was.has(id)),
        reworded: differing("text"),
        reshaped: differing("shape"),
        rewritten: differing("xml"),
      };
      for (const [kind, ids] of Object.entries(expected))
        expect(changes[kind].sort(), `${kind} by ${JSON.stringify(write)}`).toEqual(ids.sort());
      const parts = [...after.parts].filter(([name, text]) => before.parts.get(name) !== text).map(([name]) => name);
      // A part may be written and come out as it was.
      expect([...changes.parts]).toEqual(expect.arrayContaining(parts));
      before = after;
    }
    expect(doc.revision).toBeGreaterThan(1010);
  });
});
