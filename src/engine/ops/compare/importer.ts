import { posix } from "node:path";
import { type Element, element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { isLinkAttribute, relationshipsPartOf } from "../../../ooxml/relationships.js";
import { uriOf } from "../../../ooxml/xml/namespaces.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { linksOf } from "../../model/links.js";
import { storedTextOf, withText } from "../../wml/characters.js";
import { isHeaderReference, isRenumbered, PARAGRAPH_ID } from "../../wml/vocabulary.js";
import { DefinitionImporter } from "./definition-importer.js";

/** Elements that refer to something in the other file that is not copied. */
const LEFT_BEHIND = new Set([
  "w:dataBinding",
  "w15:dataBinding",
  "w:placeholder",
  "w:divId",
  "w:printerSettings",
  "w:lvlPicBulletId",
]);

/**
 * A copy that any document can hold, whatever its prefixes and dialect, without the attributes that only record who
 * typed it. Drawings are copied as they are.
 */
export function rebuilt(source: Element): Element {
  if (!/^(w|m|w14):/.test(source.name)) return source.clone();
  const stated = Object.entries(source.attributes()).filter(
    ([name]) => name === PARAGRAPH_ID || !(isRenumbered(name) || name.startsWith("{")),
  );
  const children = source.children.filter((child) => !LEFT_BEHIND.has(child.name) && !isHeaderReference(child));
  const copy = element(source.name, Object.fromEntries(stated), children.map(rebuilt));
  if (source.name === "w:t") return withText(copy, storedTextOf(source));
  return source.first || (source.text.trim() === "" && !/:(t|instrText)$/.test(source.name))
    ? copy
    : copy.setText(source.text);
}

/**
 * Makes copies of another file's content that mean the same here, bringing the styles, lists and parts that they use.
 */
export class Importer {
  readonly definitions: DefinitionImporter;
  readonly #parts = new Map<string, string>();
  readonly #links = new Map<string, string>();

  constructor(
    private readonly tx: Transaction,
    private readonly other: Document,
    /** Makes what is stored here of a picture or another part. */
    private readonly prepare = (bytes: Buffer): Buffer => bytes,
    ancestor?: Document,
  ) {
    this.definitions = new DefinitionImporter(tx, other, (source) => this.properties(source), ancestor);
  }

  /** For properties and definitions, which refer to no part. */
  properties(source: Element): Element {
    const copy = rebuilt(source);
    for (const node of copy.descendants(() => true)) this.definitions.translate(node);
    return copy;
  }

  /** `from` is the part that the content is in, and `to` the one that it is for. */
  content(source: Element, from: Part, to: Part): Element {
    const copy = this.properties(source);
    for (const node of [copy, ...copy.descendants(() => true)]) {
      for (const [name, id] of Object.entries(node.attributes()))
        if (isLinkAttribute(name)) node.set(name, this.#link(id, from.name, to.name));
    }
    return copy;
  }

  #link(id: string, from: string, to: string): string {
    const key = `${id} ${from} ${to}`;
    const known = this.#links.get(key);
    const link = known ? undefined : linksOf(this.other, from).get(id);
    if (!link || !(link.isExternal || this.other.pkg.has(link.target))) return known ?? "";
    const { pkg, main } = this.tx.document;
    const type = link.type.replace(uriOf("r", !main.isStrict), uriOf("r", main.isStrict));
    const made = pkg.relate(to, type, link.isExternal ? link.target : this.#part(link.target), link.isExternal);
    this.#links.set(key, made);
    return made;
  }

  /** Copies a picture, a chart or the like, with the parts that it uses in turn. Returns its name here. */
  #part(name: string): string {
    const [{ pkg }, source] = [this.tx.document, this.other.pkg];
    const known = this.#parts.get(name);
    if (known) return known;
    const { dir, name: stem, ext } = posix.parse(name);
    let copy = name;
    for (let i = 1; pkg.has(copy); i++) copy = posix.join(dir, `${stem}-${i}${ext}`);
    this.#parts.set(name, copy);
    pkg.put(copy, this.prepare(source.bytes(name) as Buffer), source.contentType(name) ?? "application/octet-stream");
    const links = source.relationships(name).filter(({ isExternal, target }) => !isExternal && source.has(target));
    const listed = source.bytes(relationshipsPartOf(name));
    if (!listed) return copy;
    pkg.put(relationshipsPartOf(copy), listed);
    for (const link of pkg.open(relationshipsPartOf(copy)).root.children) {
      const target = links.find(({ id }) => id === link.attribute("Id"))?.target;
      if (target) link.set("Target", posix.relative(`/${dir}`, `/${this.#part(target)}`));
    }
    return copy;
  }
}
