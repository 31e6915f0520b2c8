// What Word shows of a complex field, where that is not simply its stored result.
import type { Element } from "../../ooxml/element.js";
import { boxOf } from "../text/boxes.js";
import { symbolText, windowsCharacter } from "../text/bullets.js";
import type { Atom, AtomKind } from "./atoms.js";
import { characterAt } from "./characters.js";
import { equationFieldText } from "./equation-field.js";
import { fieldsIn, isFieldPart, type PairedField } from "./field-scanner.js";
import { DEEPEST_FIELD } from "./field-stack.js";
import { symbolFontsOfRun } from "./fonts.js";
import { parseInstruction } from "./instruction.js";
import { integerOf, isOn } from "./styles/style-definitions.js";

export function isTicked(checkBox: Element): boolean {
  return isOn(checkBox.child("w:checked") ?? checkBox.child("w:default"));
}

/** What a `w:ddList` offers. */
export const entriesOf = (list: Element): string[] =>
  list.childrenNamed("w:listEntry").map((entry) => entry.attribute("w:val") ?? "");

/** What a form's check box or list shows, given the field's `w:ffData`. */
function stateOf(data: Element | undefined): string | undefined {
  const [box, list] = [data?.child("w:checkBox"), data?.child("w:ddList")];
  if (box) return boxOf(isTicked(box));
  const entries = list ? entriesOf(list) : [];
  return entries[integerOf(list?.value("w:result") ?? list?.value("w:default")) ?? 0] ?? entries[0];
}

/** What a field shows that Word draws from its code, as it stores no result. `run` gives it its font. */
export function textOfCode(code: string, run: Element): string {
  const [, type = "", rest = ""] = /^\s*(SYMBOL|MACROBUTTON|GOTOBUTTON|EQ)\b(.*)$/is.exec(code) ?? [];
  if (/^eq$/i.test(type)) return equationFieldText(rest);
  if (/button$/i.test(type)) return rest.trim().replace(/^\S+\s*/, "");
  if (!type) return "";
  const { words, switches } = parseInstruction(code);
  const [, stated = ""] = words;
  const number = Number(stated);
  const [, quoted, bare] = /\\f\s*(?:"([^"]*)"|([^\s\\]+))/i.exec(code) ?? [];
  const character = Number.isInteger(number) ? characterAt(number) : stated.charAt(0);
  if (switches.includes("u") && number < 0xf000) return character;
  const font = quoted ?? bare ?? symbolFontsOfRun(run)?.asciiFont;
  return stated && symbolText(number > 127 && number < 256 ? windowsCharacter(number) : character, font);
}

/** The fields that mark a place or set a value, and those that are read as a paragraph's number or as a blank. */
const SILENT =
  /^(|XE|TC|TA|RD|SET|ASK|ADVANCE|PRIVATE|PRINT|ADDIN|BIDIOUTLINE|NEXT(IF)?|SKIPIF|AUTONUM\w*|LISTNUM|SEQ|FORM\w+|HYPERLINK)$/;
/** The fields that have a value wherever they stand. The result of any other may well be empty. */
const NEVER_EMPTY = /^(PAGE|NUMPAGES|SECTION(PAGES)?|DATE|TIME)$/;

/** Whether a field that has no text stands for something that Word computes. */
export function needsPlaceholder(code: string, hasEmptyResult: boolean): boolean {
  const { type } = parseInstruction(code);
  return hasEmptyResult ? NEVER_EMPTY.test(type) : !SILENT.test(type);
}

type Test = (atom: Atom) => boolean;

const isKept: Test = ({ deletion }) => !deletion;
const isOriginal: Test = ({ insertion }) => !insertion;
const isRetracted: Test = (atom) => !isKept(atom) && !isOriginal(atom);

/**
 * Corrects the atoms of a paragraph for its fields. Text in a field's code becomes code, as Word never shows it. A
 * field that shows something other than a stored result has that text on one of its `code` atoms.
 */
export function showFields(atoms: Atom[]): void {
  if (showsOnlyResults(atoms)) return;
  // The parts of fields pair differently in each view.
  showFieldsAmong(atoms, isKept, isKept);
  if (atoms.every(isKept)) return;
  showFieldsAmong(atoms, isOriginal, (atom) => isOriginal(atom) && !isKept(atom));
  showFieldsAmong(atoms, isRetracted, isRetracted);
}

/** Whether every field is plain code and then text, as nearly all are. Those need nothing more. */
function showsOnlyResults(atoms: readonly Atom[]): boolean {
  let last: AtomKind = "text";
  for (const { kind, node, insertion, deletion } of atoms) {
    if (kind === "text" && last === "begin") return false;
    if ((kind === "code" || kind === "separate") && last !== "begin") return false;
    if (kind === "text") last = kind;
    else if (kind === "begin" || kind === "separate" || kind === "end") {
      if (insertion || deletion || node.first || (kind !== "separate" && last !== "text")) return false;
      if (kind !== "end") last = kind;
    }
  }
  return true;
}

/** Pairs the atoms that one view shows, and changes only those that no earlier view has settled. */
function showFieldsAmong(atoms: Atom[], isShown: Test, isUnsettled: Test): void {
  const hide = (from: number, to: number): void => {
    for (let at = from; at < to; at++) {
      const atom = atoms[at] as Atom;
      if (atom.text && isUnsettled(atom)) atoms[at] = { ...atom, kind: "code", text: "" };
    }
  };
  const show = ({ from: begin, separate, to: end }: PairedField, inner: readonly PairedField[]): void => {
    const data = (atoms[begin] as Atom).node.child("w:ffData");
    const state = stateOf(data);
    const nested = inner.filter(({ to }) => to < (separate ?? end));
    for (const { from, to } of nested) hide(from, to);
    hide(begin, state === undefined ? (separate ?? begin) : end);
    const own = atoms.slice(begin, end);
    if (state === undefined && own.some(({ text }) => text)) return;
    const isInNested = (at: number): boolean => nested.some(({ from, to }) => from < begin + at && begin + at < to);
    const codes = own.filter((atom, at) => atom.kind === "code" && isShown(atom) && !isInNested(at));
    const carrier = codes.findLast((atom) => atom.insertion && isUnsettled(atom)) ?? codes.findLast(isUnsettled);
    if (!carrier || codes.some(({ text }) => text)) return;
    const typed = separate === undefined ? data?.child("w:textInput")?.value("w:default") : undefined;
    const text = state ?? typed ?? textOfCode(codes.map(({ node }) => node.text).join(""), carrier.run);
    atoms[begin + own.indexOf(carrier)] = { ...carrier, text };
  };
  const outermost: PairedField[] = [];
  for (const field of fieldsIn(atoms, isShown)) {
    const inner = outermost.splice(outermost.findLastIndex(({ from }) => from < field.from) + 1);
    if (field.depth < DEEPEST_FIELD) show(field, inner);
    outermost.push(field);
  }
  for (const range of unpairedCodeIn(atoms, outermost, isShown)) hide(...range);
}

/**
 * The stretches that lie in the code of a field that begins or ends in another paragraph. Each has code or a separator
 * to show that, and no words outside the `whole` fields nested in it, so a stray part hides none of a paragraph's text.
 */
function unpairedCodeIn(atoms: readonly Atom[], whole: readonly PairedField[], isShown: Test): [number, number][] {
  const found: [number, number][] = [];
  let [start, next, hasCode, hasText] = [0, 0, false, false];
  let opener: AtomKind | undefined;
  for (let at = 0; at <= atoms.length; at++) {
    const [atom, field] = [atoms[at], whole[next]];
    if (field?.from === at) [at, next] = [field.to, next + 1];
    else if (atom && !isShown(atom)) continue;
    else if (atom?.kind === "code") hasCode = true;
    else if (atom && !isFieldPart(atom)) hasText ||= atom.kind === "text" && /\S/.test(atom.text);
    else {
      const isClosed = atom?.kind === "separate";
      const isCode = (opener === "begin" && isClosed) || (opener !== "separate" && !hasText && (hasCode || isClosed));
      if (isCode) found.push([start, at]);
      [start, opener, hasCode, hasText] = [at, atom?.kind, false, false];
    }
  }
  return found;
}
