import type { Element } from "../../../ooxml/element.js";
import { defineList } from "../../edit/steps/lists.js";
import { partFor } from "../../edit/steps/parts.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { type Document, sharesPart } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { countUp } from "../../text/grouped.js";
import { Definitions, plainNameOf } from "./definitions.js";

const STYLE_REFERENCES = /^w:(pStyle|rStyle|tblStyle|basedOn|next|link|numStyleLink)$/;

const styleNameOf = (style: Element): string => `${style.attribute("w:type") ?? "paragraph"} ${plainNameOf(style)}`;

/** Finds what another file's style and list ids are here. One that is missing is added, which shows nowhere until used. */
export class DefinitionImporter {
  /** Whether the two files define all their styles and lists alike. Then they are read only if a list has changed its id. */
  readonly areSame: boolean;
  /** Our id for each of their styles that has been met. */
  readonly styleIds = new Map<string, string>();
  /** The file that both descend from. A list that it lacks was made twice, though the two have one id. */
  readonly #ancestor: Definitions | undefined;
  readonly #sharesLists: boolean;
  readonly #ours: Definitions | undefined;
  #theirs: Definitions | undefined;
  readonly #byName: Map<string, string>;
  readonly #numIds = new Map([["0", "0"]]);

  /** `other` may have been opened beside the transaction's document, and beside no other. */
  constructor(
    private readonly tx: Transaction,
    private readonly other: Document,
    private readonly copy: (source: Element) => Element,
    ancestor?: Document,
  ) {
    this.#sharesLists = sharesPart(other, "numbering");
    this.areSame = this.#sharesLists && sharesPart(other, "styles");
    // Our styles are read before any is added.
    this.#ours = this.areSame ? undefined : new Definitions(tx.document);
    this.#byName = new Map([...(this.#ours?.styles ?? [])].map(([id, style]) => [styleNameOf(style), id]));
    this.#ancestor = ancestor && new Definitions(ancestor);
    this.#pairLists();
  }

  get ours(): Definitions {
    return this.#ours ?? this.theirs;
  }

  get theirs(): Definitions {
    this.#theirs ??= new Definitions(this.other);
    return this.#theirs;
  }

  translate(node: Element): void {
    const id = node.name === "w:numId" || STYLE_REFERENCES.test(node.name) ? node.attribute("w:val") : undefined;
    if (id === undefined) return;
    const isList = node.name === "w:numId";
    node.set("w:val", isList ? (this.#list(id) ?? this.#addList(id)) : (this.#style(id) ?? this.#addStyle(id)));
  }

  /** Whether the id in an element of this name, which refers to a list or a style, is the same here. It adds neither. */
  keepsId(name: string, theirId: string): boolean {
    return (name === "w:numId" ? this.#list(theirId) : this.#style(theirId)) === theirId;
  }

  /** Word numbers lists afresh on saving, so a list is known by the paragraphs that are in it. */
  #pairLists(): void {
    const numbered = (document: Document): Block[] => document.blocks.filter(({ head, text }) => head.numId && text);
    const ours = new Map(numbered(this.tx.document).map(({ text, head }) => [text, head.numId]));
    const votes = new Map<string, number>();
    for (const { text, head } of numbered(this.other)) {
      const pair = `${head.numId} ${ours.get(text)}`;
      if (ours.has(text)) countUp(votes, pair);
    }
    // A list that kept its id and any of its paragraphs is that list.
    const weight = ([pair, count]: [string, number]): number => (/^(\S+) \1$/.test(pair) ? 4 : 1) * count;
    const taken = new Set(["0"]);
    for (const [pair] of [...votes].sort((a, b) => weight(b) - weight(a))) {
      const [theirId, ourId] = pair.split(" ") as [string, string];
      if (this.#numIds.has(theirId) || taken.has(ourId) || !this.#readAlike(theirId, ourId)) continue;
      this.#numIds.set(theirId, ourId);
      taken.add(ourId);
    }
  }

  #readAlike(theirId: string, ourId: string): boolean {
    return (this.#sharesLists && theirId === ourId) || this.theirs.labelsOf(theirId) === this.ours.labelsOf(ourId);
  }

  #list(id: string): string | undefined {
    const isSame = (): boolean =>
      (!this.#ancestor || !!this.#ancestor.list(id)) &&
      this.#readAlike(id, id) &&
      ![...this.#numIds.values()].includes(id);
    if (!this.#numIds.has(id) && isSame()) this.#numIds.set(id, id);
    return this.#numIds.get(id);
  }

  #addList(id: string): string {
    const source = this.theirs.list(id);
    if (!source) return "0";
    const ourId = defineList(this.tx, false);
    this.#numIds.set(id, ourId);
    const { root } = partFor(this.tx.document, "numbering");
    const [abstract, instance] = ["w:abstractNum", "w:num"].map((name) => root.childrenNamed(name).at(-1) as Element);
    for (const level of abstract?.children ?? []) level.remove();
    abstract?.append(source.levels.map(this.copy));
    instance?.append(source.instance.childrenNamed("w:lvlOverride").map(this.copy));
    // A style can be tied to one list only.
    for (const tie of abstract?.descendants("w:pStyle") ?? [])
      if (this.ours.styles.has(tie.attribute("w:val") ?? "")) tie.remove();
    return ourId;
  }

  #style(id: string): string | undefined {
    if (this.areSame) return id;
    const source = this.theirs.styles.get(id);
    const ourId = this.styleIds.get(id) ?? (source ? this.#byName.get(styleNameOf(source)) : id);
    if (ourId !== undefined) this.styleIds.set(id, ourId);
    return ourId;
  }

  #addStyle(id: string): string {
    let ourId = id;
    while (this.ours.styles.has(ourId)) ourId += "1";
    this.styleIds.set(id, ourId);
    const { root } = partFor(this.tx.document, "styles");
    const copy = this.copy(this.theirs.styles.get(id) as Element);
    root.insert(copy.set("w:styleId", ourId).set("w:default", undefined));
    return ourId;
  }
}
