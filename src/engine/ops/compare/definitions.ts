import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { cached } from "../../text/cached.js";
import { levelIndex } from "../../wml/numbering/levels.js";
import { listElementsIn, plainId } from "../../wml/numbering/lists.js";

/** What a style is known by in another file, as programs change its id and the case of its name. */
export const plainNameOf = (style: Element | undefined): string =>
  (style?.value("w:name") ?? style?.attribute("w:styleId") ?? "").toLowerCase();

/** The XML of a document's styles and lists, by id. The lists are parsed when first asked for. */
export class Definitions {
  readonly styles: Map<string, Element>;
  readonly defaults: Element | undefined;
  readonly #labels = new Map<string, string>();
  #lists: ReturnType<typeof listElementsIn> | undefined;

  constructor(private readonly document: Document) {
    const styles = document.pkg.read(document.partName("styles"));
    this.styles = new Map(styles?.childrenNamed("w:style").map((each) => [each.attribute("w:styleId") ?? "", each]));
    this.defaults = styles?.child("w:docDefaults");
  }

  list(numId: string): { instance: Element; levels: Element[] } | undefined {
    const { document } = this;
    const list = document.numbering.list(numId);
    if (!list) return undefined;
    this.#lists ??= listElementsIn(document.pkg.read(document.partName("numbering")));
    const instance = this.#lists.instances.get(plainId(numId));
    const levels = this.#lists.definitions.get(list.definitionId)?.childrenNamed("w:lvl") ?? [];
    return instance && { instance, levels };
  }

  /** The `w:lvl` that counts for a level of a list, and its `w:lvlOverride` if it has one. */
  level(numId: string, index: number | undefined): { level: Element | undefined; override: Element | undefined } {
    const { instance, levels = [] } = this.list(numId) ?? {};
    const isIt = (each: Element): boolean => levelIndex(each) === index;
    const override = instance?.childrenNamed("w:lvlOverride").findLast(isIt);
    return { level: override?.child("w:lvl") ?? levels.findLast(isIt), override };
  }

  /** Equal for two lists whose labels read alike. */
  labelsOf(numId = ""): string {
    const labelOf = (stated: Element): unknown[] => {
      const { level = stated, override } = this.level(numId, levelIndex(stated));
      const start = override?.value("w:startOverride") ?? level.value("w:start");
      return [start, level.value("w:numFmt"), level.value("w:lvlText")];
    };
    return cached(this.#labels, numId, () => (this.list(numId)?.levels ?? []).map(labelOf).join(" "));
  }
}
