import type { Element } from "../../../../ooxml/element.js";
import { atomKindOf, isRun } from "../../../wml/atoms.js";
import { isTextElement } from "../../../wml/characters.js";
import { DEEPEST_FIELD } from "../../../wml/field-scanner.js";
import { isDeletion, isInsertionOrDeletion } from "../../../wml/vocabulary.js";

/** A field with everything in it, in any view. The lists hold children of runs, and those of inner fields too. */
export interface FieldExtent {
  /** The `w:fldSimple`, if it is one. */
  readonly simple: Element | undefined;
  /** Its own begin, separator and end. */
  readonly characters: Element[];
  readonly codeNodes: Element[];
  readonly resultNodes: Element[];
  /** Its code with pending changes accepted, and rejected. The result of a field inside the code is part of it. */
  readonly codes: [accepted: string, rejected: string];
  /** If it lies in another field's code: whether it lies between quotes there. */
  readonly inCode: { readonly isQuoted: boolean } | undefined;
}

interface OpenField {
  readonly extent: FieldExtent;
  readonly tracking: string;
  isInResult: boolean;
}

/** The fields of a part that begin and end, inner ones first, with those in text boxes and in their fallbacks. */
export function fieldExtentsIn(root: Element): FieldExtent[] {
  const found: FieldExtent[] = [];

  /** `tracking` has a `+` inside a pending insertion, and a `-` inside a pending deletion. */
  function visit(parent: Element, open: OpenField[], tracking: string): void {
    for (let node = parent.first; node; node = node.next) {
      if (node.name === "w:rPr" || node.name === "w:pPr") continue;
      if (isInsertionOrDeletion(node)) visit(node, open, tracking + (isDeletion(node) ? "-" : "+"));
      else if (node.name === "w:fldSimple") {
        const field = begin(open, tracking, node);
        visit(node, open, tracking);
        end(open, field);
      } else if (isRun(parent)) {
        take(node, open, tracking);
        visit(node, [], "");
      } else visit(node, /^w:(footnote|endnote|comment|txbxContent)$/.test(node.name) ? [] : open, tracking);
    }
  }

  function begin(open: OpenField[], tracking: string, simple?: Element): OpenField {
    const outer = open.findLast(({ isInResult }) => !isInResult)?.extent;
    const code = simple?.attribute("w:instr") ?? "";
    const inCode = outer && { isQuoted: outer.codes[0].split('"').length % 2 === 0 };
    const extent: FieldExtent = { simple, characters: [], codeNodes: [], resultNodes: [], codes: [code, code], inCode };
    const field = { extent, tracking, isInResult: simple !== undefined };
    if (open.push(field) > DEEPEST_FIELD) open.shift();
    return field;
  }

  function end(open: OpenField[], field: OpenField): void {
    if (open.includes(field)) open.splice(open.indexOf(field), 1);
    found.push(field.extent);
  }

  function take(node: Element, open: OpenField[], tracking: string): void {
    const kind = atomKindOf(node);
    if (kind === "begin") begin(open, tracking);
    // A struck field and the one that replaces it may overlap, so a character goes with one that is tracked as it is.
    const complex = node.name === "w:fldChar" ? open.filter(({ extent }) => !extent.simple) : [];
    const owner = complex.findLast((field) => field.tracking === tracking) ?? complex.at(-1);
    for (const field of open) {
      const { characters, resultNodes, codeNodes } = field.extent;
      if (field === owner) characters.push(node);
      else if (!owner || field.tracking === "" || field.tracking === tracking)
        (field.isInResult ? resultNodes : codeNodes).push(node);
    }
    if (owner && kind === "separate") owner.isInResult = true;
    if (owner && kind === "end") end(open, owner);
    const codes = open.findLast(({ isInResult }) => !isInResult)?.extent.codes;
    if (!codes || (kind !== "code" && !isTextElement(node))) return;
    if (!tracking.includes("-")) codes[0] += node.text;
    if (!tracking.includes("+")) codes[1] += node.text;
  }

  visit(root, [], "");
  return found;
}
