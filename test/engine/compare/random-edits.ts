// Edits a file's XML directly, as a person with tracking off would, without the engine's steps.
import { documentOf, readSnapshot, snapshotOf, writeSnapshot } from "../../../src/engine/model/snapshot.js";
import { type Element, element } from "../../../src/ooxml/element.js";

const WORDS = "not any reasonable the sole forty-five (45) indemnify, promptly; Supplier’s written".split(" ");

export function randomlyEdited(docx: Uint8Array, seed: number, count: number): Uint8Array {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <T>(items: readonly T[]): T => items[below(items.length)];
  const phrase = (most: number) => Array.from({ length: 1 + below(most) }, () => pick(WORDS)).join(" ");
  const text = (content: string) => element("w:t", { "xml:space": "preserve" }).setText(content);
  const isPlain = (block: Element | undefined) =>
    block?.name === "w:p" &&
    block.descendants(({ name }) => /fldChar|sectPr|bookmark|comment|Reference|txbx|:(ins|del|move)/.test(name))
      .length === 0;
  const isLoose = (paragraph: Element) => isPlain(paragraph) && paragraph.next?.name === "w:p";
  const reword = (paragraph: Element) => {
    const node = pick(paragraph.childrenNamed("w:r").flatMap((run) => run.childrenNamed("w:t")));
    const words = node?.text.split(" ");
    words?.splice(below(words.length), below(3), ...(below(3) ? [phrase(3)] : []));
    node?.replaceWith([text(words.join(" "))]);
  };
  const edits: ((paragraph: Element, all: Element[]) => void)[] = [
    reword,
    reword,
    (paragraph) => isLoose(paragraph) && paragraph.remove(),
    (paragraph) => {
      const properties = isPlain(paragraph) ? paragraph.child("w:pPr")?.clone() : undefined;
      paragraph.addAfter(element("w:p", {}, [properties, element("w:r", {}, [text(phrase(12))])]));
    },
    (paragraph, all) => {
      const target = pick(all.filter((other) => other.parent === paragraph.parent));
      if (isLoose(paragraph)) target.addBefore(paragraph);
    },
    (paragraph) => {
      const runs = paragraph.children.filter(({ name }) => name !== "w:pPr");
      const head = [paragraph.child("w:pPr")?.clone(), ...runs.slice(0, below(runs.length))];
      if (isPlain(paragraph)) paragraph.addBefore(element("w:p", {}, head));
    },
    (paragraph) => {
      const { next } = paragraph;
      if (!isLoose(paragraph) || !isPlain(next)) return;
      paragraph.append(next.children.filter(({ name }) => name !== "w:pPr"));
      next.remove();
    },
    (paragraph) => {
      const run = pick(paragraph.childrenNamed("w:r"));
      run?.child("w:rPr")?.remove();
      run?.insert(element("w:rPr", {}, [element("w:b")]), run.first);
    },
    (paragraph) => {
      const row = paragraph.ancestor("w:tr");
      if (row?.next?.name !== "w:tr" || !row.descendants("w:p").every(isPlain)) return;
      if (below(2)) return row.remove();
      row.addAfter(row.clone());
      row.next.descendants("w:p").forEach(reword);
    },
  ];
  const document = documentOf(readSnapshot({ docx }));
  for (const part of document.pkg.openParts) part.splitIntoSegments();
  const paragraphs = document.blocks.map(({ first }) => document.elementOf(first));
  for (let i = 0; i < count && paragraphs.length > 0; i++) {
    const paragraph = pick(paragraphs);
    if (paragraph.parent && !paragraph.ancestor("w:txbxContent")) pick(edits)(paragraph, paragraphs);
  }
  document.pkg.flush();
  return writeSnapshot(snapshotOf(document)).docx;
}
