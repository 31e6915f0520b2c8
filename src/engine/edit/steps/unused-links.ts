import type { Element } from "../../../ooxml/element.js";
import { partKey } from "../../../ooxml/relationships.js";
import type { Document } from "../../model/document.js";
import type { Discards } from "../../wml/discards.js";

const LINK_ATTRIBUTES = ["r:id", "r:embed", "r:link"];

/** Removes the links and pictures whose last use was discarded, so that the file does not keep them unseen. */
export function removeUnusedLinks({ pkg, stories }: Document, discards: Discards): void {
  const idsOf = (element: Element): string[] => LINK_ATTRIBUTES.flatMap((name) => element.attribute(name) ?? []);
  const lost = discards.find(({ name }) => /^(w:hyperlink|a:blip|a:hlinkClick|v:imagedata)$/.test(name));
  for (const { part } of stories) {
    const ids = new Set(lost.flatMap(({ element, root }) => (root === part.root ? idsOf(element) : [])));
    if (ids.size === 0) continue;
    for (const user of part.root.descendants(({ name }) => !/^w:(p|r|t|[rp]Pr)$/.test(name)))
      for (const id of idsOf(user)) ids.delete(id);
    for (const link of pkg.relationships(part.name).filter(({ id }) => ids.has(id))) {
      pkg.unrelate(part.name, link.id);
      const isShared = (owner: string): boolean =>
        pkg.relationships(owner).some(({ target }) => partKey(target) === partKey(link.target));
      if (link.kind === "image" && !link.isExternal && !pkg.names.some(isShared)) pkg.delete(link.target, part.name);
    }
  }
}
