// The text of a run's children.
import type { Element } from "../../ooxml/element.js";
import { symbolText } from "../text/bullets.js";
import { attributeNamed, chosenIn, localNameOf } from "./vocabulary.js";

/** The characters that are elements of their own. Of two with one character, new text takes the later. */
export const CHARACTERS: ReadonlyMap<string, string> = new Map([
  ["w:ptab", "\t"],
  ["w:tab", "\t"],
  ["w:cr", "\n"],
  ["w:br", "\n"],
  ["w:noBreakHyphen", "\u2011"],
  ["w:softHyphen", "\u00ad"],
]);

export function isTextElement({ name }: Element): boolean {
  return name === "w:t" || name === "w:delText" || name === "m:t";
}

/** The text of a run's child, before any symbol font of the run is applied. Undefined if it is not text. */
export function textOf(node: Element): string | undefined {
  if (isTextElement(node)) return storedTextOf(node);
  const { name } = node;
  if (name === "w:sym" || (name[0] === "{" && localNameOf(node) === "symEx")) return symbolOf(node);
  if (name !== "mc:AlternateContent") return CHARACTERS.get(name);
  const texts = chosenIn(node)?.children.map(textOf) ?? [];
  return texts.length > 0 && !texts.includes(undefined) ? texts.join("") : undefined;
}

/** The characters that a text element holds. Word drops the spaces at the edges of text that has no `xml:space`. */
export function storedTextOf(node: Element): string {
  const { text } = node;
  const hasEdgeSpace = text.charCodeAt(0) <= 32 || text.charCodeAt(text.length - 1) <= 32;
  return hasEdgeSpace && node.name !== "m:t" && !preservesSpace(node)
    ? text.replace(/^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g, "")
    : text;
}

/** The stored characters behind a slice of what a text element shows. They differ in a symbol font. */
export function storedSlice({ node, text }: { node: Element; text: string }, start: number, end?: number): string {
  const stored = storedTextOf(node);
  if (stored === text) return text.slice(start, end);
  const countTo = (offset: number | undefined): number => [...text.slice(0, offset)].length;
  return [...stored].slice(countTo(start), countTo(end)).join("");
}

function preservesSpace(element: Element | undefined): boolean {
  const stated = element?.attribute("xml:space");
  return stated === undefined ? element !== undefined && preservesSpace(element.parent) : stated === "preserve";
}

/** The character at a code, or U+FFFD if XML could not hold it. */
export function characterAt(code: number): string {
  const isValid = code >= 32 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) && code >> 1 !== 0x7fff;
  return isValid ? String.fromCodePoint(code) : "\ufffd";
}

function symbolOf(symbol: Element): string {
  const code = Number.parseInt(attributeNamed(symbol, "char") ?? "", 16);
  return symbolText(characterAt(code), attributeNamed(symbol, "font"));
}

/** Cuts a text element in two at an offset of its stored text, and returns the second. */
export function splitText(node: Element, offset: number): Element {
  const text = storedTextOf(node);
  const rest = withText(node.emptyClone(), text.slice(offset));
  withText(node, text.slice(0, offset)).addAfter(rest);
  return rest;
}

export function withText(node: Element, text: string): Element {
  return node.setText(text).set("xml:space", /\s/.test(text.charAt(0) + text.slice(-1)) ? "preserve" : undefined);
}
