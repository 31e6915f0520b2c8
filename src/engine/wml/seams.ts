import type { Element } from "../../ooxml/element.js";
import { firstIndex } from "../text/sequence.js";
import type { Atom } from "./atoms.js";
import { isTextElement } from "./characters.js";
import { canonical, comparedIn } from "./properties.js";
import { authorOf } from "./tracked-elements.js";

/**
 * The offsets in the current text of these atoms at which more changes than the words: the look, the link or control,
 * or whose insertion it is. A field's edge, a note or a tab is one too.
 */
export function seamsIn(atoms: readonly Atom[]): number[] {
  const seams: number[] = [];
  let offset = 0;
  let last: Atom | undefined;
  for (const atom of atoms) {
    if (atom.deletion) continue;
    if (last && !(isWords(last) && isWords(atom) && looksAlike(last, atom))) seams.push(offset);
    offset += atom.text.length;
    last = atom;
  }
  return seams;
}

/** Whether any of these seams, which are in order, lies strictly inside a stretch. */
export function hasSeamIn(seams: readonly number[], start: number, end: number): boolean {
  return (seams[firstIndex(seams.length, (at) => (seams[at] as number) > start)] ?? end) < end;
}

const isWords = ({ node }: Atom): boolean => isTextElement(node) || node.name.endsWith("Hyphen");

function looksAlike(a: Atom, b: Atom): boolean {
  const holderOf = ({ run, insertion }: Atom): Element | undefined =>
    (run.parent === insertion ? insertion : run)?.parent;
  const lookOf = ({ run, insertion }: Atom): string => {
    const properties = run.child("w:rPr");
    const authors = [insertion, properties?.child("w:rPrChange")].map((tracked) => tracked && authorOf(tracked));
    return JSON.stringify(authors) + canonical(comparedIn(properties));
  };
  return a.run === b.run || (holderOf(a) === holderOf(b) && lookOf(a) === lookOf(b));
}
