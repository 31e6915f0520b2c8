import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../ooxml/element.js";
import { isTextElement, storedTextOf, textOf } from "./characters.js";
import { linearForm } from "./equations.js";
import { showFields, textOfCode } from "./field-display.js";
import { fontStylesOf, ownSymbolFonts, symbolFontsOfRun, textInFonts } from "./fonts.js";
import type { Styles } from "./styles/styles.js";
import { chosenIn, isDeletion, isEquation, isInsertion } from "./vocabulary.js";

/**
 * `object` is a picture or the like, `note` a reference to a note, and `anchor` a comment's reference or a note's
 * own number. A complex field is `begin`, `code`, `separate`, its result and `end`. Only `text` has any width,
 * and the `code` of a field that stores no result, such as a check box.
 */
export type AtomKind = "text" | "object" | "note" | "anchor" | "begin" | "code" | "separate" | "end";

/**
 * One child of a run. Reading, search and editing all see a paragraph as its atoms. An equation, or a simple field with
 * no runs, is its own `node` and `run`. An equation with pending changes in it is several atoms with one `node`.
 */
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

/** The atoms of a paragraph, or of any element in one, deleted ones included. Text boxes are not entered. */
export function atomsOf(parent: Element): Atom[] {
  const found: Found = { atoms: [], styles: fontStylesOf(parent), hasFields: false };
  if (isEquation(parent)) collectEquation(parent, undefined, undefined, found);
  else collect(parent, isRun(parent) ? parent : undefined, undefined, undefined, found);
  if (found.hasFields) showFields(found.atoms);
  return found.atoms;
}

/** Whether an atom keeps a paragraph or a range from being empty. */
export const isContent = ({ kind }: Pick<Atom, "kind">): boolean => kind !== "anchor";

export const VIEWS = [ReviewMode.FINAL, ReviewMode.ORIGINAL, ReviewMode.REDLINE];

/** Whether a view shows an atom. The final view leaves out what is deleted, and the original what is inserted. */
export function isShownIn(
  mode: ReviewMode,
  atom: { readonly insertion: unknown; readonly deletion: unknown },
): boolean {
  return mode === ReviewMode.FINAL ? !atom.deletion : mode !== ReviewMode.ORIGINAL || !atom.insertion;
}

/** The text with every change accepted. */
export const currentText = (atoms: readonly Atom[]): string => textInView(atoms, ReviewMode.FINAL);

/** The text that a view shows. */
export function textInView(atoms: readonly Atom[], mode: ReviewMode): string {
  return atoms.reduce((all, atom) => (isShownIn(mode, atom) ? all + atom.text : all), "");
}

/** The text with every change rejected. */
export const originalText = (atoms: readonly Atom[]): string => textInView(atoms, ReviewMode.ORIGINAL);

interface Found {
  readonly atoms: Atom[];
  /** The styles, if they may give a run a symbol font. */
  readonly styles: Styles | undefined;
  hasFields: boolean;
}

function collect(
  parent: Element,
  run: Element | undefined,
  insertion: Element | undefined,
  deletion: Element | undefined,
  found: Found,
): void {
  for (let node = parent.first; node; node = node.next) {
    switch (node.name) {
      case "w:rPr":
      case "w:pPr":
      case "w:lastRenderedPageBreak":
      case "w:sdtPr":
      case "w:sdtEndPr":
      case "w:rubyPr":
      case "w:rt":
      case "m:rPr":
      case "m:ctrlPr":
        break;
      case "w:r":
      case "m:r":
        collect(node, node, insertion, deletion, found);
        break;
      case "w:ins":
      case "w:moveTo":
        collect(node, run, node, deletion, found);
        break;
      case "w:del":
      case "w:moveFrom":
        collect(node, run, insertion, node, found);
        break;
      case "m:oMath":
      case "m:oMathPara":
        collectEquation(node, insertion, deletion, found);
        break;
      default:
        if (run && node.name !== "w:ruby") collectChild(node, run, insertion, deletion, found);
        else collectWrapped(node, insertion, deletion, found);
    }
  }
}

function collectChild(
  node: Element,
  run: Element,
  insertion: Element | undefined,
  deletion: Element | undefined,
  found: Found,
): void {
  const isStored = isTextElement(node);
  let text = isStored ? storedTextOf(node) : node.name === "w:fldChar" ? undefined : textOf(node);
  if (text === "") return;
  if (text && isStored) {
    const fonts = found.styles ? symbolFontsOfRun(run, found.styles) : ownSymbolFonts(run);
    if (fonts) text = textInFonts(text, fonts);
  }
  const kind = text ? "text" : atomKindOf(node);
  found.hasFields ||= kind === "begin";
  found.atoms.push({ kind, text: text ?? "", node, run, insertion, deletion });
}

/** What lies in a link, a control, or any wrapper that we do not know. */
function collectWrapped(
  node: Element,
  insertion: Element | undefined,
  deletion: Element | undefined,
  found: Found,
): void {
  const holder = node.name === "mc:AlternateContent" ? chosenIn(node) : node;
  if (holder?.first) collect(holder, undefined, insertion, deletion, found);
  else if (node.name === "w:fldSimple") {
    const text = textOfCode(node.attribute("w:instr") ?? "", node);
    if (text) found.atoms.push({ kind: "text", text, node, run: node, insertion, deletion });
  }
}

/** The equation's linear form, with the stretch that its pending changes alter as old and new. Then its other atoms. */
function collectEquation(
  node: Element,
  insertion: Element | undefined,
  deletion: Element | undefined,
  found: Found,
): void {
  const add = (characters: readonly string[], inserted = insertion, deleted = deletion): void => {
    const text = characters.join("");
    if (text) found.atoms.push({ kind: "text", text, node, run: node, insertion: inserted, deletion: deleted });
  };
  const [[added], [struck]] = [node.descendants(isInsertion), node.descendants(isDeletion)];
  const now = [...linearForm(node, isDeletion)];
  const was = added || struck ? [...linearForm(node, isInsertion)] : now;
  let [head, tail] = [0, 0];
  const shorter = Math.min(was.length, now.length);
  while (head < shorter && was[head] === now[head]) head++;
  while (head + tail < shorter && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  add(now.slice(0, head));
  add(was.slice(head, was.length - tail), insertion, struck ?? added);
  add(now.slice(head, now.length - tail), added ?? struck);
  add(now.slice(now.length - tail));
  const inner: Found = { atoms: [], styles: undefined, hasFields: false };
  collect(node, undefined, insertion, deletion, inner);
  for (const atom of inner.atoms) if (atom.kind !== "text") found.atoms.push(atom);
}

/** The kind of a run's child that has no text. */
export function atomKindOf(node: Element): AtomKind {
  if (node.name !== "w:fldChar") return KINDS.get(node.name) ?? "object";
  const type = node.attribute("w:fldCharType");
  return type === "begin" || type === "separate" ? type : "end";
}

/** All the text below an element, struck or not. */
export const wholeTextOf = (holder: Element): string => textInView(atomsOf(holder), ReviewMode.REDLINE);

/** Whether pending changes brought all of their text. */
export const isAllInserted = (atoms: readonly Pick<Atom, "text" | "insertion">[]): boolean =>
  atoms.every(({ text, insertion }) => insertion || text === "");
