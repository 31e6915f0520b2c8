import type { Element } from "../../../../ooxml/element.js";
import { hasMark } from "../../../index/comments/internal-mark.js";
import { escapeRegExp } from "../../../text/escape-regexp.js";
import { replaceAcross } from "../../../text/replace-across.js";
import { NEUTRAL_AUTHOR } from "../../../text/signature.js";
import { atomsOf } from "../../../wml/atoms.js";
import { isTextElement, withText } from "../../../wml/characters.js";
import { ANNOTATIONS, TRACKED_ELEMENTS } from "../../../wml/vocabulary.js";

/** Scripts that put no space between words are left out, or an address would take its sentence along. */
const LETTER = String.raw`\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}\w`;
const EMAIL = String.raw`[${LETTER}][${LETTER}.+'’-]{0,63}@[${LETTER}-]+(?:\.[${LETTER}-]+)+`;
const NAMING_PROPERTIES = new Set(["dc:creator", "cp:lastModifiedBy", "ep:Manager"]);

const isSigned = ({ name }: Element): boolean =>
  TRACKED_ELEMENTS.has(name) || ANNOTATIONS.has(name) || name === "w15:person";

/** The names of those who signed anything in these parts, or whom the properties name, with those already known. */
export function authorsIn(roots: readonly Element[], known: readonly string[]): string[] {
  const signed = roots.flatMap((root) => root.descendants(isSigned));
  const properties = roots.flatMap((root) => root.children.filter(({ name }) => NAMING_PROPERTIES.has(name)));
  const names = [
    ...known,
    ...signed.flatMap((element) => element.attribute("w:author") ?? element.attribute("w15:author") ?? []),
    ...properties.flatMap(({ text }) => text.split(";")),
  ].map((name) => name.replace(/ <.*>$/, "").trim());
  return [...new Set(names)].filter((name) => name.length > 2 && name !== NEUTRAL_AUTHOR && !hasMark(`[${name}]`));
}

/** The contract's own words are never changed, so a name among them is only reported. */
export function namesInText(roots: readonly Element[], names: readonly string[]): string[] {
  const paragraphs = names.length > 0 ? roots.flatMap((root) => root.descendants("w:p")) : [];
  const text = paragraphs.flatMap((paragraph) => [...atomsOf(paragraph).map((atom) => atom.text), "\n"]).join("");
  return names.filter((name) => text.includes(name));
}

/** People name each other in comments. A name may be cut across runs, so each paragraph is read whole. */
export function scrubMentions(comments: Element, names: readonly string[]): void {
  const literals = names.toSorted((a, b) => b.length - a.length).map(escapeRegExp);
  const wholeNames = literals.map((name) => String.raw`(?<![\p{L}\p{N}])${name}(?![\p{L}\p{N}])`);
  const mention = new RegExp([EMAIL, ...wholeNames].join("|"), "gu");
  for (const paragraph of comments.descendants("w:p")) {
    const atoms = atomsOf(paragraph).filter(({ node, kind }) => isTextElement(node) || kind === "code");
    const texts = atoms.map(({ kind, text, node }) => (kind === "code" ? ` ${node.text} ` : text));
    const scrubbed = replaceAcross(texts, (whole) => whole.matchAll(mention), NEUTRAL_AUTHOR);
    for (const [at, { node }] of atoms.entries())
      if (scrubbed[at] !== texts[at]) withText(node, scrubbed[at] as string);
  }
}
