// The elements that only mark a place, or lie around other content.

import type { Element } from "../../../../../ooxml/element.js";
import { bindingOf } from "../../../../wml/controls.js";
import { plainLink } from "../../../../wml/plain-spelling.js";
import { RUN_WRAPPERS } from "../../../../wml/vocabulary.js";
import { flatten, NO_FACTS, shortName, spellingOf } from "../rules/facts.js";
import type { RestatementName } from "../rules/restatements.js";
import type { ContentSpan } from "./content.js";
import { type ContentPlace, spanAt } from "./spans.js";
import type { StoryReader } from "./story-reader.js";
import { certainChoiceOf, readFallback } from "./things.js";

/** The empty elements that show nothing, by the rule that passes them over. */
const MARKERS: ReadonlyMap<string, RestatementName> = new Map([
  ["w:proofErr", "proofing"],
  ["w:lastRenderedPageBreak", "page-marks"],
  ...["commentRangeStart", "commentRangeEnd", "commentReference", "annotationRef"].map(
    (name) => [`w:${name}`, "comment-records"] as const,
  ),
]);

export const BINDING = "binding to data";

function contentOf(wrapper: Element): Element | undefined {
  if (wrapper.name === "mc:AlternateContent") return certainChoiceOf(wrapper);
  // An empty control shows its prompt, so it is read whole.
  if (wrapper.name === "w:sdt") return wrapper.child("w:sdtContent")?.first?.parent;
  return RUN_WRAPPERS.has(wrapper.name) ? wrapper : undefined;
}

/** Deals with a marker, or visits what a wrapper holds. False for any other element. */
export function enter(
  reader: StoryReader,
  node: Element,
  place: ContentPlace,
  spans: ContentSpan[],
  visit: (child: Element, place: ContentPlace) => void,
): boolean {
  const { file, bookmarks } = reader;
  const rule = MARKERS.get(node.name);
  if (rule && !node.first) file.setAside(rule, `${bookmarks.offset}${spellingOf(node)}`);
  if (!node.first && (rule || bookmarks.notice(node))) return true;
  const content = contentOf(node);
  if (!content) return false;
  const wrappers = new Map(place.wrappers);
  const isProperties = ({ name, parent }: Element): boolean =>
    parent === node && /^w:(smartTag|customXml)Pr$/.test(name) && name === `${node.name}Pr`;
  if (node.name === "mc:AlternateContent") readFallback(node, file, place.part, wrappers);
  else if (node.name === "w:hyperlink") {
    const { "r:id": id, "w:anchor": anchor, ...others } = node.attributes();
    if (anchor) file.cited.add(anchor.toLowerCase());
    wrappers.set("link", plainLink(id && file.targetOf(place.part, id), anchor));
    for (const [name, value] of Object.entries(others)) wrappers.set(`link@${shortName(name)}`, value);
  } else {
    const isContent = (each: Element): boolean =>
      each.parent === node && (each === content || (node === content && !isProperties(each)));
    flatten(node, shortName(node.name), wrappers, { takes: isContent });
    if (content !== node) reader.withAttributes(content, wrappers);
  }
  const binding = bindingOf(node);
  if (binding) {
    const words = Object.values(binding.attributes()).flatMap((value) => value.toLowerCase().split(/[^\w-]+/));
    const namesRoot = /^(\/([\w-]+:)?[\w-]+(\[\d+\])?)+(\/@[\w:-]+)?$/.test(binding.attribute("w:xpath") ?? "");
    for (const word of namesRoot ? words : ["<any data>", ...words]) file.cited.add(word);
    spans.push(spanAt(place, "", NO_FACTS, { name: BINDING, facts: flatten(binding, "binding"), flows: [] }));
  }
  file.setAside(
    "runs",
    `${bookmarks.offset}${JSON.stringify([...wrappers])}${content.previous?.name}${content.next?.name}`,
  );
  for (const child of content.children) if (!isProperties(child)) visit(child, { ...place, wrappers });
  return true;
}
