import type { Element } from "../../../ooxml/element.js";
import { isLinkAttribute, partKey } from "../../../ooxml/relationships.js";
import type { Document } from "../../model/document.js";
import type { Discards } from "../../wml/discards.js";

/** The kinds of relationship whose targets have no parts of their own. A retouched picture keeps its original in one. */
const UNLINKED = new Set(["hyperlink", "image", "hdphoto"]);

const mayCite = ({ name }: Element): boolean => name === "w:hyperlink" || !name.startsWith("w:");

const idsOf = (element: Element): string[] =>
  Object.entries(element.attributes()).flatMap(([name, id]) => (isLinkAttribute(name) ? id : []));

/** Removes the links and pictures whose last use was discarded, so that the file does not keep them unseen. */
export function removeUnusedLinks({ pkg, stories }: Document, discards: Discards): void {
  const lost = discards.find(mayCite);
  for (const { part } of stories) {
    const ids = new Set(lost.flatMap(({ element, root }) => (root === part.root ? idsOf(element) : [])));
    if (ids.size === 0) continue;
    for (const user of part.root.descendants(({ name }) => !/^w:(p|r|t|[rp]Pr)$/.test(name)))
      for (const id of idsOf(user)) ids.delete(id);
    const unused = pkg.relationships(part.name).filter(({ id, kind }) => ids.has(id) && UNLINKED.has(kind));
    pkg.unrelate(part.name, unused);
    const pictures = unused.filter(({ kind, isExternal }) => kind !== "hyperlink" && !isExternal);
    const links = pictures.length > 0 ? pkg.names.flatMap((owner) => pkg.relationships(owner)) : [];
    const shared = new Set(links.map(({ target }) => partKey(target)));
    for (const { target } of pictures) if (!shared.has(partKey(target))) pkg.delete(target, part.name);
  }
}
