import type { Element } from "../../../ooxml/element.js";
import type { ParagraphStyle, Styles } from "../styles/styles.js";
import { Counter, type ListLevel, type Numbered, placeIn } from "./counter.js";
import { type List, plainId, readLists } from "./lists.js";
import { BUILT_IN_LISTS } from "./number-fields.js";

/** A document's lists. It keeps none of the XML. */
export class Numbering {
  readonly #lists: Map<string, List>;
  readonly #styles: Styles;

  constructor(lists: Map<string, List>, styles: Styles) {
    this.#lists = lists;
    this.#styles = styles;
  }

  /** The list and level that a paragraph is in, by its own properties or its style's. Nothing if it is in none. */
  levelOf(paragraph: Numbered): ListLevel | undefined {
    const style = this.#styles.paragraphStyle(paragraph.styleId);
    const numId = paragraph.numId ?? style.numId;
    const list = numId === undefined ? undefined : this.list(String(numId));
    if (!list) return undefined;
    const level = paragraph.level ?? tiedLevel(list, style.id) ?? tiedLevel(list, style.numberedBy) ?? style.level ?? 0;
    return placeIn(list, level);
  }

  list(numId: string): List | undefined {
    return this.#lists.get(plainId(numId));
  }

  listNamed(name: string): List | undefined {
    return [...this.#lists.values(), ...BUILT_IN_LISTS].find((list) => list.name?.toLowerCase() === name.toLowerCase());
  }

  styleOf({ styleId }: Numbered): ParagraphStyle {
    return this.#styles.paragraphStyle(styleId);
  }

  /** A counter at the start of the document. */
  counter(): Counter {
    return new Counter(this);
  }
}

/** The level that names a style, which counts for more than the level that the style names (ECMA-376 17.9.23). */
function tiedLevel(list: List, styleId: string | undefined): number | undefined {
  const level = styleId === undefined ? -1 : list.levels.findIndex((each) => each?.styleId === styleId);
  return level < 0 ? undefined : level;
}

/** Reads a numbering part, which a document may lack. */
export function readNumbering(root: Element | undefined, styles: Styles): Numbering {
  return new Numbering(readLists(root, styles), styles);
}
