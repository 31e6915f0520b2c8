import { posix } from "node:path";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { type Element, element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { uriOf } from "../../../ooxml/xml/namespaces.js";
import type { Document } from "../../model/document.js";
import { STORY_KINDS } from "../../model/stories.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";

/** The main part's companion of a kind, such as `numbering` or `footnotes`, made empty if the file has none. */
export function partFor(document: Document, kind: string, extension?: { root: string; type: string }): Part {
  const { pkg, mainName, main } = document;
  const known = document.partName(kind);
  if (known) return pkg.open(known);
  const name = freeName(document, kind);
  pkg.create(name, extension?.root ?? `w:${kind}`, contentTypeOf(kind), main.isStrict);
  pkg.relate(mainName, extension?.type ?? `${uriOf("r", main.isStrict)}/${kind}`, name);
  document.caches.afterNewPart();
  const story = STORY_KINDS.get(kind);
  return story ? document.addStory(name, story).part : pkg.open(name);
}

const contentTypeOf = (kind: string): string =>
  `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`;

function freeName({ pkg, mainName }: Document, kind: string, first = kind): string {
  let name = posix.join(posix.dirname(mainName), `${first}.xml`);
  for (let i = 1; pkg.has(name); i++) name = posix.join(posix.dirname(mainName), `${kind}${i}.xml`);
  return name;
}

/**
 * Gives a section an empty header or footer of the kind that the reference `like` names. Word has no tracked form for
 * that, and none is needed, as it shows nothing. Flush before writing in it.
 */
export function addBlankHeader(tx: Transaction, section: Element, like: Element): void {
  const { document } = tx;
  const { pkg, mainName, main } = document;
  const [kind, root, story] =
    like.name === "w:headerReference" ? ["header", "w:hdr", Story.HEADER] : ["footer", "w:ftr", Story.FOOTER];
  const name = freeName(document, kind, `${kind}1`);
  const namespaces = ["w", "w14", "mc"].map((alias) => `xmlns:${alias}="${uriOf(alias, main.isStrict)}"`).join(" ");
  const xml = `<${root} ${namespaces} mc:Ignorable="w14"><w:p w14:paraId="${tx.newParagraphId()}"/></${root}>`;
  pkg.put(name, Buffer.from(xml), contentTypeOf(kind));
  const id = pkg.relate(mainName, `${uriOf("r", main.isStrict)}/${kind}`, name);
  document.caches.afterNewPart();
  document.addStory(name, story);
  section.insert(element(like.name, { "w:type": like.attribute("w:type") ?? "default", "r:id": id }), section.first);
  tx.blankHeaderIds.push(id);
}

/** The roots of the notes whose ids the ledger is known to have passed. */
const countedNotes: FeatureState<Set<Element>> = { initial: () => new Set(), endsAtFlush: true };

/** An id that no note below this root has, and no other note has had. */
export function newNoteId(tx: Transaction, notes: Element): string {
  const [{ ledger }, counted] = [tx.document, tx.get(countedNotes)];
  ledger.lastNoteId = Math.max(ledger.lastNoteId + 1, counted.has(notes) ? 0 : Number(idAfter(notes.children)));
  counted.add(notes);
  return String(ledger.lastNoteId);
}

/** An id above those of all these notes or lists, which each count apart from tracked elements. */
export function idAfter(siblings: readonly Element[], attribute = "w:id"): string {
  return String(siblings.reduce((highest, each) => Math.max(highest, Number(each.attribute(attribute)) || 0), 0) + 1);
}
