// The fields and links that cite bookmarks.

import type { Element } from "../../ooxml/element.js";
import { fieldElementsIn } from "./fields.js";
import { parseInstruction } from "./instruction.js";

/** The fields that name a bookmark. In any other, a word that happens to be a bookmark's name means something else. */
const CITING_CODE = /^(\s*(?:(?:PAGE|NOTE)?REF\s+|HYPERLINK\s+\\l\s+)"?)([\p{L}\p{N}_]+)/iu;

/** A field or a link that cites a bookmark. */
export interface BookmarkUse {
  readonly name: string;
  /** The link, the simple field, or the start of the complex one. */
  readonly holder: Element;
  readonly rename: (name: string) => void;
}

/** The uses below these elements, deleted ones included. */
export function bookmarkUsesIn(holders: readonly Element[]): BookmarkUse[] {
  const uses: BookmarkUse[] = [];
  const addField = (holder: Element, code: string, write: (code: string) => void): void => {
    const [whole, lead, name] = CITING_CODE.exec(code) ?? [];
    if (whole && name) uses.push({ name, holder, rename: (other) => write(lead + other + code.slice(whole.length)) });
  };
  for (const [{ code }, parts] of fieldElementsIn(holders).fields) {
    addField(parts[0] as Element, code, (text) => {
      const codes = parts.filter(({ name }) => name !== "w:fldChar");
      for (const [at, part] of codes.entries()) part.setText(at === 0 ? text : "").set("xml:space", "preserve");
    });
  }
  const isWrapper = ({ name }: Element): boolean => name === "w:fldSimple" || name === "w:hyperlink";
  for (const holder of holders.flatMap((each) => each.descendants(isWrapper, isWrapper(each) ? [each] : []))) {
    const anchor = holder.attribute("r:id") === undefined ? holder.attribute("w:anchor") : undefined;
    if (anchor) uses.push({ name: anchor, holder, rename: (other) => void holder.set("w:anchor", other) });
    else addField(holder, holder.attribute("w:instr") ?? "", (text) => holder.set("w:instr", text));
  }
  return uses;
}

/** The fields whose type or argument may be a bookmark's name by chance. A formula, a condition or a bare name means one. */
const NAMES_NO_BOOKMARK =
  /^(DATE|TIME|PAGE|SECTION|TITLE|SUBJECT|AUTHOR|KEYWORDS|COMMENTS|TEMPLATE|FILENAME|INFO|MERGEFIELD|DOC(PROPERTY|VARIABLE)|STYLEREF|FILLIN|QUOTE)$/;

const WORD = /[^\s"=<>*+,()]+/g;
const CITING_TYPE = /^\s*(REF|IF|SET|ASK|TOC|INDEX)$/i;

/** A piece of a field's code, which follows `earlier`, with each word that may name a bookmark passed through `nameFor`. */
export function withBookmarksRenamed(piece: string, earlier: string, nameFor: (name: string) => string): string {
  if (NAMES_NO_BOOKMARK.test(parseInstruction(earlier + piece).type)) return piece;
  return piece.replace(WORD, (word, at: number) =>
    CITING_TYPE.test(earlier + piece.slice(0, at) + word) ? word : nameFor(word),
  );
}
