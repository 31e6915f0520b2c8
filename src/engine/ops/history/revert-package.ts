// Takes one commit back out of a package that has changed since. A definition that later work uses stays.
import { posix } from "node:path";
import type { Element } from "../../../ooxml/element.js";
import { Package } from "../../../ooxml/package.js";
import { Part } from "../../../ooxml/part.js";
import { partKey, readRelationships, relationshipsPartOf } from "../../../ooxml/relationships.js";
import type { ZipEntry } from "../../../ooxml/zip/entry.js";
import { isSeparatorNote } from "../../wml/notes.js";
import { idsIn, mapStates, type States, undoConflict } from "./conflict.js";
import { definitionNameOf, type PackageUsage, relationshipName, usageOf } from "./package-usage.js";
import { Reverter } from "./revert-xml.js";
import { byPartKey, hasSameBytes, hasSameContent, isXml, rootOf } from "./same-content.js";

/** The parts that are only lists, which one commit may create and later ones add to. */
const LISTS =
  /^(w:(footnotes|endnotes|comments|numbering|styles|settings)|w1\w+:(comments\w+|people)|rel:Relationships)$/;

const SETTINGS = /(^|\/)settings\d*\.xml$/;

const CONTENT_TYPES = "[content_types].xml";

/** `definitionParts` are the names of the styles and the numbering. */
export function revertPackage(packages: States<readonly ZipEntry[]>, definitionParts: readonly string[]): ZipEntry[] {
  return new PackageReverter(mapStates(packages, byPartKey)).run(definitionParts.map(partKey));
}

class PackageReverter {
  readonly #result: Map<string, ZipEntry>;
  /** The parts that the commit added. They go unless a relationship to them stays. */
  readonly #going = new Set<string>();
  readonly #conflicts: Element[] = [];

  constructor(private readonly packages: States<ReadonlyMap<string, ZipEntry>>) {
    this.#result = new Map(packages.now);
  }

  /** Each kind of part goes back after those that may use it. */
  run(definitionKeys: readonly string[]): ZipEntry[] {
    const { before, after } = this.packages;
    const changed = [...new Set([...after.keys(), ...before.keys()])].filter(
      (key) => !hasSameBytes(before.get(key), after.get(key)),
    );
    const links = changed.filter((key) => key.endsWith(".rels"));
    const definitions = changed.filter((key) => definitionKeys.includes(key));
    const settings = changed.filter((key) => SETTINGS.test(key));
    const others = new Set([...links, ...definitions, ...settings, CONTENT_TYPES]);
    for (const key of changed) if (!others.has(key)) this.#revert(key);
    for (const key of settings) this.#revert(key, (setting) => this.#isSettingNeeded(setting));
    this.#refuseConflicts();

    if (links.length + definitions.length > 0) {
      const usage = usageOf([...this.#result].flatMap(([key, entry]) => (this.#going.has(key) ? [] : entry)));
      // Styles and lists build on each other, so the commit's all stay if any is in use.
      const isAnyUsed = definitions.some((key) => this.#addsUsedDefinition(key, usage));
      for (const key of definitions) this.#revert(key, () => isAnyUsed);
      for (const key of links) this.#revertLinks(key, usage);
    }
    this.#removeUnrelatedParts();
    if (changed.includes(CONTENT_TYPES)) this.#revert(CONTENT_TYPES, (type) => this.#hasPartOf(type));
    this.#refuseConflicts();
    return [...this.#result.values()];
  }

  #revert(key: string, isNeeded?: (added: Element) => boolean): void {
    const { before, after, now } = mapStates(this.packages, (entries) => entries.get(key));
    if (!before && !now) return;
    if (!isNeeded && hasSameBytes(after, now))
      return void (before ? this.#result.set(key, before) : this.#going.add(key));
    if (!now && !after && before) return void this.#result.set(key, before);
    const part = now && isXml(now) ? new Part(now, () => {}) : undefined;
    if (!part || !((before && after) || LISTS.test(part.root.name))) {
      if (hasSameContent(before, now)) return;
      throw undoConflict(`The part ${(now ?? after)?.name} has changed since.`);
    }
    part.splitIntoSegments();
    const read = (entry: ZipEntry | undefined): Element => (entry ? rootOf(entry) : part.root.emptyClone());
    const reverter = new Reverter(isNeeded ?? isSeparatorNote);
    reverter.revertChildren({ before: read(before), after: read(after), now: part.root });
    this.#conflicts.push(...reverter.conflicts);
    if (reverter.conflicts.length > 0) return;
    if (!before && part.root.children.every(isSeparatorNote)) this.#going.add(key);
    if (part.root.dirty) part.flush();
    this.#result.set(key, part.entry());
  }

  /** Later changes need tracking to stay on. The list of separators goes only with their part. */
  #isSettingNeeded({ name }: Element): boolean {
    const notes = /^w:(\w+note)Pr$/.exec(name)?.[1];
    if (!notes) return name === "w:trackRevisions";
    return ![...this.#going].some((key) => rootOf(this.#result.get(key) as ZipEntry).name === `w:${notes}s`);
  }

  /** Whether a paragraph uses a style or a list that the commit added to this part. */
  #addsUsedDefinition(key: string, { uses }: PackageUsage): boolean {
    const namesIn = (entry: ZipEntry | undefined): string[] =>
      entry ? rootOf(entry).children.flatMap((child) => definitionNameOf(child) ?? []) : [];
    const earlier = new Set(namesIn(this.packages.before.get(key)));
    return namesIn(this.packages.after.get(key)).some((name) => !earlier.has(name) && uses.get(name)?.some(Boolean));
  }

  #revertLinks(key: string, { uses }: PackageUsage): void {
    const owner = [...this.#result.keys()].find((each) => relationshipsPartOf(each) === key) ?? "";
    const entry = this.#result.get(key);
    const links = new Map(readRelationships(owner, entry && rootOf(entry)).map((link) => [link.id, link]));
    this.#revert(key, (element) => {
      const { id, target = "" } = links.get(element.attribute("Id") ?? "") ?? {};
      const targetKey = partKey(target);
      const isAdded = this.#result.has(targetKey) && !this.packages.before.has(targetKey);
      return uses.has(relationshipName(id, owner)) || (isAdded && !this.#going.has(targetKey));
    });
  }

  #removeUnrelatedParts(): void {
    if (this.#going.size === 0) return;
    const pkg = new Package([...this.#result.values()]);
    const owners = ["", ...this.#result.keys()].filter((key) => !this.#going.has(key));
    const related = new Set(owners.flatMap((owner) => pkg.relationships(owner).map(({ target }) => partKey(target))));
    for (const key of this.#going) if (!related.has(key)) this.#result.delete(key);
  }

  #hasPartOf(type: Element): boolean {
    const [name, extension] = [type.attribute("PartName"), `.${type.attribute("Extension")?.toLowerCase()}`];
    if (name) return this.#result.has(partKey(name)) && !this.packages.before.has(partKey(name));
    return [...this.#result.keys()].some((key) => posix.extname(key) === extension || key.endsWith(`/${extension}`));
  }

  #refuseConflicts(): void {
    if (this.#conflicts.length === 0) return;
    const commentKeys = this.#conflicts.flatMap((each) => each.attribute("w15:paraId") ?? []);
    throw undoConflict("Later work has changed what it changed.", [...this.#conflicts.flatMap(idsIn), ...commentKeys]);
  }
}
