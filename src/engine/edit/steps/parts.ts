import { posix } from "node:path";
import type { Element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { uriOf } from "../../../ooxml/xml/namespaces.js";
import type { Document } from "../../model/document.js";
import { STORY_KINDS } from "../../model/stories.js";

/** The main part's companion of a kind, such as `numbering` or `footnotes`, made empty if the file has none. */
export function partFor(document: Document, kind: string, extension?: { root: string; type: string }): Part {
  const { pkg, mainName, main } = document;
  const known = document.partName(kind);
  if (known) return pkg.open(known);
  let name = posix.join(posix.dirname(mainName), `${kind}.xml`);
  for (let i = 1; pkg.has(name); i++) name = posix.join(posix.dirname(mainName), `${kind}${i}.xml`);
  pkg.create(
    name,
    extension?.root ?? `w:${kind}`,
    `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`,
    main.isStrict,
  );
  pkg.relate(mainName, extension?.type ?? `${uriOf("r", main.isStrict)}/${kind}`, name);
  document.caches.afterNewPart();
  const story = STORY_KINDS.get(kind);
  return story ? document.addStory(name, story).part : pkg.open(name);
}

/** An id that none of these notes has, and no other note has had. */
export function newNoteId({ ledger }: Document, notes: readonly Element[]): string {
  ledger.lastNoteId = Math.max(ledger.lastNoteId + 1, Number(idAfter(notes)));
  return String(ledger.lastNoteId);
}

/** An id above those of all these notes or lists, which each count apart from tracked elements. */
export function idAfter(siblings: readonly Element[], attribute = "w:id"): string {
  return String(siblings.reduce((highest, each) => Math.max(highest, Number(each.attribute(attribute)) || 0), 0) + 1);
}
