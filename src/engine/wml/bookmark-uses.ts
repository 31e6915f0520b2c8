// The fields and links that cite bookmarks.
import type { Element } from "../../ooxml/element.js";
import { fieldElementsIn } from "./fields.js";

/** The fields that name a bookmark. In any other, a word that happens to be a bookmark's name means something else. */
const CITING_CODE = /^(\s*(?:(?:PAGE|NOTE)?REF\s+|HYPERLINK\s+\\l\s+)"?)([\p{L}\p{N}_]+)/iu;

/** The bookmark that a field's code cites, and where its name starts. */
export function bookmarkCitedBy(code: string): { name: string; start: number } | undefined {
  const [, lead = "", name] = CITING_CODE.exec(code) ?? [];
  return name ? { name, start: lead.length } : undefined;
}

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
    const { name, start = 0 } = bookmarkCitedBy(code) ?? {};
    if (name)
      uses.push({
        name,
        holder,
        rename: (other) => write(code.slice(0, start) + other + code.slice(start + name.length)),
      });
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
