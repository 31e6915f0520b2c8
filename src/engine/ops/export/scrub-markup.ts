import type { Element } from "../../../ooxml/element.js";
import { withText } from "../../edit/transaction/draft.js";
import { NEUTRAL_AUTHOR } from "../../text/signature.js";
import { atomsOf } from "../../wml/atoms.js";
import { isTextElement } from "../../wml/characters.js";

const NEUTRAL_DATE = "2000-01-01T00:00:00Z";

export interface Findings {
  readonly names: Set<string>;
  /** The ids of the custom XML stores that content controls show, in capitals. */
  readonly boundStores: Set<string>;
}

const HISTORY_ELEMENTS = new Set([
  "w:rsids",
  "w:rsid",
  "w:attachedTemplate",
  "w:docVars",
  "w:mailMerge",
  "w:printerSettings",
  "w14:docId",
  "w15:docId",
]);
const HISTORY_ATTRIBUTE = /^(w:rsid\w*|w:initials|w:date|w16du:dateUtc)$/;
/** Word fills a picture's description with the path that it came from. */
const LOCAL_PATH = /^(file:|[A-Za-z]:\\|\\\\|\/(Users|home)\/|Macintosh HD:)/;
/** Scripts that put no space between words are left out, or an address would take its sentence along. */
const LETTER = String.raw`\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}\w`;
const EMAIL = String.raw`[${LETTER}][${LETTER}.+'’-]{0,63}@[${LETTER}-]+(?:\.[${LETTER}-]+)+`;
const KEPT_PROPERTIES = /^(dc:(title|subject|language)|ep:(Application|AppVersion|DocSecurity))$/;
const NAMING_PROPERTIES = new Set(["dc:creator", "cp:lastModifiedBy", "ep:Manager"]);

/** Optional dates and numbers are removed; what the schema requires gets a neutral value. */
export function scrubMarkup(parent: Element, findings: Findings): void {
  for (const child of parent.children) {
    if (HISTORY_ELEMENTS.has(child.name)) {
      child.remove();
      continue;
    }
    for (const [name, value] of Object.entries(child.attributes())) {
      if (name === "w:author" || name === "w15:author") findings.names.add(value);
      if (name === "w:storeItemID") findings.boundStores.add(value.toUpperCase());
      if (name === "w:author" || name === "w:ed") child.set(name, NEUTRAL_AUTHOR);
      else if (name === "w:date" && /^w:move\w+RangeStart$/.test(child.name)) child.set(name, NEUTRAL_DATE);
      else if (HISTORY_ATTRIBUTE.test(name)) child.set(name, undefined);
      else if (/(^|:)(descr|name|alt|title)$/.test(name) && !name.startsWith("w:") && LOCAL_PATH.test(value))
        child.set(name, "");
    }
    scrubMarkup(child, findings);
  }
}

export function scrubProperties(root: Element, { names }: Findings): void {
  for (const property of root.children) {
    if (NAMING_PROPERTIES.has(property.name)) for (const name of property.text.split(";")) names.add(name);
    if (!KEPT_PROPERTIES.test(property.name)) property.remove();
  }
}

/** People name each other in comments. A name may be cut across runs, so each paragraph is read whole. */
export function scrubMentions(comments: Element, names: readonly string[]): void {
  const literals = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const wholeNames = literals.map((name) => String.raw`(?<![\p{L}\p{N}])${name}(?![\p{L}\p{N}])`);
  const mention = new RegExp([EMAIL, ...wholeNames].join("|"), "gu");
  for (const paragraph of comments.descendants("w:p")) {
    const atoms = atomsOf(paragraph).filter(({ node, kind }) => isTextElement(node) || kind === "code");
    const texts = atoms.map(({ kind, text, node }) => (kind === "code" ? ` ${node.text} ` : text));
    const units = texts.join("").split("");
    for (const { 0: found, index } of texts.join("").matchAll(mention)) {
      units.fill("", index, index + found.length);
      units[index] = NEUTRAL_AUTHOR;
    }
    let at = 0;
    atoms.forEach(({ node }, i) => {
      const was = texts[i] as string;
      const now = units.slice(at, at + was.length).join("");
      if (now !== was) withText(node, now);
      at += was.length;
    });
  }
}
