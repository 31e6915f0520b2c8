// Compares the parts that hold no story. Each is known by the kind of relationship that leads to it, not by its name.

import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../../../ooxml/element.js";
import { partKey, type Relationship, relationshipsPartOf } from "../../../../../ooxml/relationships.js";
import { haveSameBytes, type ZipEntry } from "../../../../../ooxml/zip/entry.js";
import { STORY_KINDS } from "../../../../model/stories.js";
import { digestOf } from "../../../../text/digest.js";
import { grouped } from "../../../../text/grouped.js";
import { COMMENT_PARTS } from "../../../../wml/vocabulary.js";
import { type AuditedFile, checksumOf } from "../reading/audited-file.js";
import { addFact, type ComparedFacts, flatten, shortName, spellingOf } from "../rules/facts.js";
import type { RestatementName } from "../rules/restatements.js";
import type { DifferenceReport } from "./report.js";

/** The kinds of part whose effects are compared elsewhere, with the rule that passes over the rest of them. */
const SET_ASIDE: ReadonlyMap<string, RestatementName> = new Map([
  ...["styles", "stylesWithEffects", "numbering", "theme"].map((kind) => [kind, "definitions"] as const),
  ...[...COMMENT_PARTS, "people"].map((kind) => [kind, "comment-records"] as const),
  ["thumbnail", "metadata"],
]);

/** The kinds that show only where content refers to them, or never. */
const UNSHOWN = new Set([
  "image",
  "hyperlink",
  "glossaryDocument",
  "printerSettings",
  "keyMapCustomizations",
  "classificationlabels",
  "intelligence",
  "webextensiontaskpanes",
  "documenttasks",
  "chart",
  "oleObject",
  "package",
  "aFChunk",
]);

type PartReader = (root: Element, facts: Map<string, string>, file: AuditedFile, part: string) => void;

const readProperties: PartReader = (root, facts) => {
  for (const property of root.children) {
    const text = [property, ...property.descendants(() => true)].map((each) => (each.first ? "" : each.text)).join("");
    if (text) addFact(facts, `property/${property.attribute("name") ?? shortName(property.name)}`, text);
  }
};

const READERS: Readonly<Record<string, PartReader>> = {
  "core-properties": readProperties,
  "extended-properties": readProperties,
  extendedProperties: readProperties,
  "custom-properties": readProperties,
  customProperties: readProperties,
  webSettings: (root, facts) => facts.set("webSettings", digestOf(spellingOf(root))),
  settings(root, facts, file, part) {
    const meaningOf = (name: string, value: string): string => (name === "r:id" ? file.targetOf(part, value) : value);
    for (const setting of root.children) {
      if (setting.name !== "w:docVars") flatten(setting, `settings/${shortName(setting.name)}`, facts, { meaningOf });
      else
        for (const each of setting.children)
          addFact(facts, `variable/${each.attribute("w:name")}`, each.attribute("w:val") ?? "");
    }
  },
  fontTable(root, facts) {
    for (const font of root.children) flatten(font, `font/${font.attribute("w:name")}`, facts);
  },
};

/** The relationships of the package and of its main part that no content refers to, by kind. */
function linksByKind(file: AuditedFile): Map<string, Relationship[]> {
  const links = ["", file.document.mainName].flatMap((owner) => [...file.linksOf(owner).values()]);
  return grouped(
    links.filter((link) => !file.usedLinks.has(link)),
    ({ kind }) => kind || "unnamed",
  );
}

/** Call it once the stories have been read, as it leaves out what they refer to. */
export function compareParts(files: readonly [AuditedFile, AuditedFile], report: DifferenceReport): void {
  const byKind = files.map(linksByKind);
  for (const kind of new Set(byKind.flatMap((each) => [...each.keys()]))) {
    const links = byKind.map((each) => each.get(kind) ?? []);
    const both = <T>(read: (file: AuditedFile, link: Relationship) => T): [T[], T[]] =>
      files.map((file, side) => (links[side] ?? []).map((link) => read(file, link))) as [T[], T[]];
    const differs = ([was, now]: [string[], string[]]): boolean => was.sort().join() !== now.sort().join();
    const site = {
      before: links[0]?.map(({ target }) => target).join(", "),
      after: links[1]?.map(({ target }) => target).join(", "),
    };
    if (kind === "officeDocument" || (STORY_KINDS.has(kind) && kind !== "comments")) {
      both((file, { target }) => file.readParts.add(partKey(target)));
      continue;
    }
    if (!differs(both((file, link) => (link.isExternal ? link.target : file.contentOf(link.target))))) continue;
    const [rule, read] = [SET_ASIDE.get(kind), Object.hasOwn(READERS, kind) ? READERS[kind] : undefined];
    if (rule) report.restated.add(rule);
    else if (read) {
      const [before, after] = files.map((file, side): ComparedFacts => {
        const facts = new Map<string, string>();
        for (const { target } of links[side] ?? []) {
          const root = file.document.pkg.read(target);
          if (root) read(root, facts, file, target);
        }
        return facts;
      }) as [ComparedFacts, ComparedFacts];
      report.restated.add(kind.endsWith("roperties") ? "metadata" : "packaging");
      report.compare(kind, before, after, site, DifferenceKind.PART);
    } else if (kind === "customXml") {
      const [was, now] = both((file, link) => dataOf(file, link, files[1].cited));
      if (differs([was.filter(Boolean), now.filter(Boolean)]))
        report.untracked(DifferenceKind.PART, site, "The data that content controls show differs.");
      else report.layout("unshown-content", site, () => kind);
    } else if (UNSHOWN.has(kind)) report.layout("unshown-content", site, () => kind);
    else report.untracked(DifferenceKind.PART, site, `A part of the kind "${kind}" differs.`);
  }
  compareRest(files, report);
}

/** A store of custom XML, with the id that controls find it by. It is empty if no binding can lead to it. */
function dataOf(file: AuditedFile, { target }: Relationship, cited: ReadonlySet<string>): string {
  const { pkg } = file.document;
  const root = pkg.read(target);
  if (!cited.has("<any data>") && !cited.has(root?.name.replace(/^.*:/, "").toLowerCase() ?? "")) return "";
  const ids = [...file.linksOf(target).values()].flatMap((link) =>
    Object.entries(pkg.read(link.target)?.attributes() ?? {}).flatMap(([name, id]) =>
      name.endsWith("itemID") ? id : [],
    ),
  );
  return `${ids} ${spellingOf(root)}`;
}

/** The parts that nothing leads to, and those that only say how the others are stored. */
function compareRest(files: readonly [AuditedFile, AuditedFile], report: DifferenceReport): void {
  const [ours, theirs] = files.map((file) => {
    const { entries, document, readParts } = file;
    const isIndex = (key: string): boolean =>
      key === "[content_types].xml" || key.endsWith(".rels") || key.endsWith("/");
    for (const [key, entry] of entries) file.setAside("packaging", isIndex(key) ? key + checksumOf(entry) : key);
    const unused = [...entries].filter(
      ([key]) => !isIndex(key) && !readParts.has(key) && !readParts.has(relationshipsPartOf(key)),
    );
    return { type: document.contentType, unused: new Map(unused.map(([, entry]) => [checksumOf(entry), entry.name])) };
  }) as [{ type: string; unused: Map<string, string> }, { type: string; unused: Map<string, string> }];
  if (ours.type !== theirs.type)
    report.untracked(DifferenceKind.PART, { before: ours.type, after: theirs.type }, "The file is of another type.");
  for (const [a, b] of [
    [ours, theirs],
    [theirs, ours],
  ] as const)
    for (const [checksum, name] of a.unused)
      if (!b.unused.has(checksum)) report.layout("unshown-content", { before: name });
}

/** The names of the returned file's parts that have the checksum of a part that was sent, but other bytes. */
export function forgedParts(sent: Iterable<ZipEntry>, returned: Iterable<ZipEntry>): string[] {
  const byChecksum = new Map([...sent].map((entry) => [checksumOf(entry), entry]));
  return [...returned].flatMap((entry) =>
    haveSameBytes(byChecksum.get(checksumOf(entry)) ?? entry, entry) ? [] : entry.name,
  );
}
