// Finds which properties a later file changed, as opposed to those that its program only restated.

import type { Element } from "../../../ooxml/element.js";
import { runOf } from "../../edit/transaction/draft.js";
import type { Document } from "../../model/document.js";
import { itemNumberOf } from "../../model/traits.js";
import { cached } from "../../text/cached.js";
import { atomsOf, currentText } from "../../wml/atoms.js";
import type { ItemNumber } from "../../wml/numbering/counter.js";
import { canonical, changeIn, comparedIn } from "../../wml/properties.js";
import { isTrue } from "../../wml/styles/style-definitions.js";
import { mergeOf } from "../../wml/table-geometry.js";
import { paragraphMarkOf } from "../../wml/vocabulary.js";
import { AuditedFile } from "../compare/audit/reading/audited-file.js";
import { Formatting, type Surroundings } from "../compare/audit/reading/formatting.js";
import { WHITE } from "../compare/audit/reading/theme.js";
import { type ComparedFacts, markupKeyOf, shortName } from "../compare/audit/rules/facts.js";
import { Judge } from "../compare/audit/rules/judge.js";
import { Definitions, plainNameOf } from "../compare/definitions.js";
import type { Item } from "./items.js";
import { isSpace } from "./restated.js";

/** A set of properties that an item has. `mark` is the `w:rPr` of a paragraph mark. */
export type HolderName = "mark" | `w:${"rPr" | "pPr" | "sectPr" | "tblPr" | "tblGrid" | "tblPrEx" | "trPr" | "tcPr"}`;

export const HOLDERS: Readonly<Record<Item["kind"], readonly HolderName[]>> = {
  character: ["w:rPr"],
  object: ["w:rPr"],
  fieldPart: [],
  mark: ["w:pPr", "mark", "w:sectPr"],
  unchanged: [],
  section: ["w:sectPr"],
  table: ["w:tblPr", "w:tblGrid"],
  row: ["w:tblPrEx", "w:trPr"],
  cell: ["w:tcPr"],
};

export function holderOf({ node }: Item, name: HolderName): Element | undefined {
  if (name === "mark") return paragraphMarkOf(node);
  if (name === "w:sectPr" && node.name === "w:p") return node.child("w:pPr")?.child(name);
  return (name === "w:rPr" ? runOf(node) : node).child(name);
}

const PAGE: Surroundings = { width: 9360, margin: 1440, backdrop: WHITE, isClipped: false };
const STYLES = new Set(["w:pStyle", "w:rStyle", "w:tblStyle"]);
/** The properties without which a table's cells would not fit together. */
const SHAPE = new Set(["w:gridSpan", "w:vMerge"]);

/** One file's properties, spelt so that they can be held against another's. */
export class Properties {
  readonly #definitions: Definitions;
  readonly #values = new Map<string, ReadonlyMap<string, string>>();
  readonly #looks = new Map<Element | undefined, ComparedFacts>();
  #formatting: Formatting | undefined;

  constructor(private readonly document: Document) {
    this.#definitions = new Definitions(document);
  }

  /** By name. A style is known by its name, and a list by how its labels read. */
  valuesIn(holder: Element | undefined): ReadonlyMap<string, string> {
    return cached(this.#values, markupKeyOf(holder), () => {
      const values = new Map<string, string>();
      for (const property of comparedIn(holder)) {
        const value = this.#valueOf(property);
        if (value) values.set(property.name, (values.get(property.name) ?? "") + value);
      }
      return values;
    });
  }

  #valueOf(property: Element): string {
    if (property.name === "w:numPr")
      return `${property.value("w:ilvl") ?? 0} ${this.#definitions.labelsOf(property.value("w:numId"))}`;
    if (!STYLES.has(property.name)) return canonical([property]);
    const id = property.attribute("w:val") ?? "";
    const style = this.#definitions.styles.get(id);
    return style && !isTrue(style.attribute("w:default")) ? plainNameOf(style) : "";
  }

  /** How a run or a paragraph looks, with styles and defaults applied. */
  lookOf(item: Item, name: "w:rPr" | "w:pPr"): ComparedFacts {
    this.#formatting ??= new Formatting(new AuditedFile(this.document));
    const [formatting, paragraph] = [this.#formatting, item.around?.paragraph];
    const look = cached(this.#looks, paragraph, () =>
      formatting.paragraph(paragraph?.child("w:pPr"), PAGE, this.numberOf(item)),
    );
    return name === "w:pPr" ? look : formatting.run([holderOf(item, name)], look);
  }

  numberOf({ around }: Item): ItemNumber | undefined {
    const block = around && this.document.blockAt(around.paragraph);
    return block && itemNumberOf(this.document, block);
  }

  /** Whether the style of a table around an item states a property for any of its parts. */
  isInTableStyle({ node }: Item, name: string): boolean {
    const id = node.ancestor("w:tbl")?.child("w:tblPr")?.value("w:tblStyle") ?? "";
    return (this.#definitions.styles.get(id)?.descendants(name).length ?? 0) > 0;
  }
}

export function differingNames(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): string[] {
  return a === b ? [] : [...new Set([...a.keys(), ...b.keys()])].filter((name) => a.get(name) !== b.get(name));
}

/** Compares the base's properties with a later file's. */
export class FormatDiffer {
  readonly #judge = new Judge(new Set());

  /** `isRestated` says that the later file was saved by a program that writes all properties its own way. */
  constructor(
    readonly base: Properties,
    readonly later: Properties,
    readonly isRestated: boolean,
  ) {}

  /** The names of the properties that were changed, with tracking or without. */
  changedNames(was: Item, now: Item, name: HolderName): string[] {
    const [old, fresh] = [holderOf(was, name), holderOf(now, name)];
    if (markupKeyOf(old) === markupKeyOf(fresh) && !changeIn(fresh)) return [];
    const names = differingNames(this.base.valuesIn(old), this.later.valuesIn(fresh));
    const record = changeIn(fresh);
    const recorded = record ? differingNames(this.later.valuesIn(record.first), this.later.valuesIn(fresh)) : [];
    // Under another style, a property that leaves the look as it was is what keeps it so.
    if (!this.isRestated && names.length > 0 && this.#isRestyled(was, now, name)) return names;
    return names.filter((each) => recorded.includes(each) || this.#shows(was, now, name, each));
  }

  #isRestyled(was: Item, now: Item, name: HolderName): boolean {
    const stylesOf = (properties: Properties, item: Item): string =>
      [holderOf(item, name), item.around?.paragraph.child("w:pPr")]
        .flatMap((holder) => [...STYLES].map((style) => properties.valuesIn(holder).get(style)))
        .join();
    return stylesOf(this.base, was) !== stylesOf(this.later, now);
  }

  #shows(was: Item, now: Item, holder: HolderName, name: string): boolean {
    if (holder !== "w:rPr" && holder !== "w:pPr")
      return !this.isRestated || (SHAPE.has(name) && this.#isReshaped(was, now));
    if (this.isRestated && (was.kind === "mark" ? this.#isUnreliable(was) : isSpace(was))) return false;
    if (STYLES.has(name) || name === "w:numPr") return !this.isRestated || this.#looksOther(was, now, holder, name);
    if (this.isRestated && this.base.isInTableStyle(was, name)) return false;
    const { untracked, layout } = this.#judgementOf(was, now, holder);
    const changes = this.isRestated ? untracked : [...untracked, ...[...layout.values()].flat()];
    return changes.some(({ key }) => key.split(/[/@]/)[1] === shortName(name));
  }

  /** Such a program loses the properties of paragraphs that are empty, or whose mark is pending. */
  #isUnreliable({ node, insertion, deletion }: Item): boolean {
    return (insertion ?? deletion) !== undefined || currentText(atomsOf(node)).trim() === "";
  }

  #judgementOf(was: Item, now: Item, holder: "w:rPr" | "w:pPr"): ReturnType<Judge["of"]> {
    const isMinor = holder === "w:rPr" && (was.kind === "object" || was.around?.isComputed === true);
    return this.#judge.of(this.base.lookOf(was, holder), this.later.lookOf(now, holder), isMinor);
  }

  /** Such a program renames styles and lists, and states a style's list on each paragraph. */
  #looksOther(was: Item, now: Item, holder: "w:rPr" | "w:pPr", name: string): boolean {
    if (name === "w:numPr")
      return !was.deletion && !now.deletion && this.base.numberOf(was)?.level !== this.later.numberOf(now)?.level;
    return this.#judgementOf(was, now, holder).untracked.length > 0;
  }

  #isReshaped(was: Item, now: Item): boolean {
    const [before, after] = [was, now].map(({ node }) => node.parent?.childrenNamed("w:tc").length);
    return before !== after || mergeOf(was.node) !== mergeOf(now.node);
  }
}
