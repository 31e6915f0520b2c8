import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../ooxml/element.js";
import { bulletText } from "../text/bullets.js";

/**
 * `object` is a picture or the like, `note` a reference to a note, and `anchor` a comment's reference or a note's
 * own number. A complex field is `begin`, `code`, `separate`, its result and `end`. Only `text` has any width.
 */
export type AtomKind = "text" | "object" | "note" | "anchor" | "begin" | "code" | "separate" | "end";

/** One child of a run. Reading, search and editing all see a paragraph as its atoms. */
export interface Atom {
  readonly kind: AtomKind;
  readonly text: string;
  readonly node: Element;
  readonly run: Element;
  /** The `w:ins` or `w:moveTo` that it lies in. */
  readonly insertion: Element | undefined;
  /** The `w:del` or `w:moveFrom` that it lies in. */
  readonly deletion: Element | undefined;
}

/** The characters that are elements of their own. */
export const CHARACTERS: ReadonlyMap<string, string> = new Map([
  ["w:tab", "\t"],
  ["w:cr", "\n"],
  ["w:br", "\n"],
  ["w:noBreakHyphen", "\u2011"],
  ["w:softHyphen", "\u00ad"],
]);

const KINDS: ReadonlyMap<string, AtomKind> = new Map([
  ["w:footnoteReference", "note"],
  ["w:endnoteReference", "note"],
  ["w:commentReference", "anchor"],
  ["w:footnoteRef", "anchor"],
  ["w:endnoteRef", "anchor"],
  ["w:annotationRef", "anchor"],
  ["w:instrText", "code"],
  ["w:delInstrText", "code"],
]);

export const isRun = (element: Element): boolean => element.name === "w:r" || element.name === "m:r";

export function isTextElement({ name }: Element): boolean {
  return name === "w:t" || name === "w:delText" || name === "m:t";
}

/** The atoms of a paragraph, or of any element in one, deleted ones included. Text boxes are not entered. */
export function atomsOf(parent: Element): Atom[] {
  const atoms: Atom[] = [];
  collect(parent, isRun(parent) ? parent : undefined, undefined, undefined, atoms);
  return atoms;
}

export const VIEWS = [ReviewMode.FINAL, ReviewMode.ORIGINAL, ReviewMode.REDLINE];

/** Whether a view shows an atom. The final view leaves out what is deleted, and the original what is inserted. */
export function isShownIn(
  mode: ReviewMode,
  atom: { readonly insertion: unknown; readonly deletion: unknown },
): boolean {
  return mode === ReviewMode.FINAL ? !atom.deletion : mode !== ReviewMode.ORIGINAL || !atom.insertion;
}

/** The text with every change accepted. */
export function currentText(atoms: readonly Atom[]): string {
  return atoms.map((atom) => (atom.deletion ? "" : atom.text)).join("");
}

function collect(
  parent: Element,
  run: Element | undefined,
  insertion: Element | undefined,
  deletion: Element | undefined,
  atoms: Atom[],
): void {
  for (let node = parent.first; node; node = node.next) {
    switch (node.name) {
      case "w:rPr":
      case "w:pPr":
      case "w:lastRenderedPageBreak":
      case "w:sdtPr":
      case "w:sdtEndPr":
      case "w:rubyPr":
      case "m:rPr":
      case "m:ctrlPr":
      case "mc:Fallback":
        break;
      case "w:r":
      case "m:r":
        collect(node, node, insertion, deletion, atoms);
        break;
      case "w:ins":
      case "w:moveTo":
        collect(node, run, node, deletion, atoms);
        break;
      case "w:del":
      case "w:moveFrom":
        collect(node, run, insertion, node, atoms);
        break;
      default:
        if (run && node.name !== "w:ruby") {
          const text = textOf(node);
          if (text !== "")
            atoms.push({ kind: text ? "text" : atomKindOf(node), text: text ?? "", node, run, insertion, deletion });
        } else collect(node, undefined, insertion, deletion, atoms);
    }
  }
}

/** The kind of a run's child that has no text. */
export function atomKindOf(node: Element): AtomKind {
  if (node.name !== "w:fldChar") return KINDS.get(node.name) ?? "object";
  const type = node.attribute("w:fldCharType");
  return type === "begin" || type === "separate" ? type : "end";
}

function textOf(node: Element): string | undefined {
  if (!isTextElement(node)) return node.name === "w:sym" ? symbolOf(node) : CHARACTERS.get(node.name);
  const { text } = node;
  const hasEdgeSpace = text.charCodeAt(0) <= 32 || text.charCodeAt(text.length - 1) <= 32;
  // Word drops the spaces at the edges of text that has no `xml:space`.
  return hasEdgeSpace && node.name !== "m:t" && !preservesSpace(node)
    ? text.replace(/^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g, "")
    : text;
}

function preservesSpace(element: Element | undefined): boolean {
  const stated = element?.attribute("xml:space");
  return stated === undefined ? element !== undefined && preservesSpace(element.parent) : stated === "preserve";
}

function symbolOf(symbol: Element): string {
  const code = Number.parseInt(symbol.attribute("w:char") ?? "", 16) || 0xfffd;
  return bulletText(String.fromCharCode(code), symbol.attribute("w:font"));
}
