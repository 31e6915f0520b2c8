import type { Element } from "../../../../ooxml/element.js";
import { atomKindOf, isRun } from "../../../wml/atoms.js";
import { isTextElement } from "../../../wml/characters.js";
import type { OpenField } from "../../../wml/field-stack.js";
import { FieldStack } from "../../../wml/field-stack.js";
import { isDeletion, isInsertionOrDeletion, isStory } from "../../../wml/vocabulary.js";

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

interface OpenExtent extends OpenField {
  readonly extent: FieldExtent;
}

type Stack = FieldStack<OpenExtent>;

const innermostInCode = ({ open }: Stack): FieldExtent | undefined => open.findLast(({ isInCode }) => isInCode)?.extent;

/** The fields of a part that begin and end, inner ones first, with those in text boxes and in their fallbacks. */
export function fieldExtentsIn(root: Element): FieldExtent[] {
  const found: FieldExtent[] = [];

  /** `tracking` has a `+` inside a pending insertion, and a `-` inside a pending deletion. */
  function visit(parent: Element, stack: Stack, tracking: string): void {
    for (let node = parent.first; node; node = node.next) {
      if (node.name === "w:rPr" || node.name === "w:pPr") continue;
      if (isInsertionOrDeletion(node)) visit(node, stack, tracking + (isDeletion(node) ? "-" : "+"));
      else if (node.name === "w:fldSimple") {
        const field = begin(stack, tracking, node);
        visit(node, stack, tracking);
        stack.end(field);
        found.push(field.extent);
      } else if (isRun(parent)) {
        take(node, stack, tracking);
        visit(node, new FieldStack(), "");
      } else visit(node, isStory(node) ? new FieldStack() : stack, tracking);
    }
  }

  function begin(stack: Stack, tracking: string, simple?: Element): OpenExtent {
    const outer = innermostInCode(stack);
    const code = simple?.attribute("w:instr") ?? "";
    const inCode = outer && { isQuoted: outer.codes[0].split('"').length % 2 === 0 };
    const extent: FieldExtent = { simple, characters: [], codeNodes: [], resultNodes: [], codes: [code, code], inCode };
    return stack.begin({ extent, tracking, isInCode: !simple, isSimple: simple !== undefined });
  }

  function take(node: Element, stack: Stack, tracking: string): void {
    const kind = atomKindOf(node);
    const owner =
      kind === "begin" ? begin(stack, tracking) : node.name === "w:fldChar" ? stack.take(kind, tracking) : undefined;
    owner?.extent.characters.push(node);
    if (owner && kind === "end") found.push(owner.extent);
    for (const field of stack.open) {
      const { resultNodes, codeNodes } = field.extent;
      if (field !== owner && (!owner || field.tracking === "" || field.tracking === tracking))
        (field.isInCode ? codeNodes : resultNodes).push(node);
    }
    const codes = innermostInCode(stack)?.codes;
    if (!codes || (kind !== "code" && !isTextElement(node))) return;
    if (!tracking.includes("-")) codes[0] += node.text;
    if (!tracking.includes("+")) codes[1] += node.text;
  }

  visit(root, new FieldStack(), "");
  return found;
}
