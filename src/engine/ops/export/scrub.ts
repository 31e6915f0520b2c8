import { posix } from "node:path";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { Package } from "../../../ooxml/package.js";
import { readZip } from "../../../ooxml/zip/reader.js";
import { writeZip } from "../../../ooxml/zip/writer.js";
import { NEUTRAL_AUTHOR } from "../../text/signature.js";
import { type Findings, scrubMarkup, scrubMentions, scrubProperties } from "./scrub-markup.js";

/** Relationships whose targets say who worked on the file and where, and nothing of what it says. */
const PERSONAL_KINDS = new Set([
  ...["people", "commentsExtensible", "custom-properties", "customProperties", "thumbnail", "printerSettings"],
  ...["attachedTemplate", "mailMergeSource", "mailMergeHeaderSource", "recipientData", "documenttasks", "intelligence"],
]);
const PROPERTY_KINDS = new Set(["core-properties", "extended-properties", "extendedProperties"]);

/** Removes names, emails, editing history and personal properties from every part. Returns warnings of what stays. */
export function scrub(pkg: Package, knownAuthors: readonly string[], isEmbedded = false): string[] {
  const findings: Findings = { names: new Set(knownAuthors), boundStores: new Set() };
  const warnings: string[] = [];
  const objects = new Set<string>();
  const isMarkup = (name: string): boolean =>
    /wordprocessingml\..*\+xml$|ms-word\..*\+xml$/.test(pkg.contentType(name) ?? "");
  const roots = pkg.names.filter(isMarkup).map((name) => pkg.open(name).root);
  for (const root of roots) scrubMarkup(root, findings);
  for (const owner of ["", ...pkg.names]) {
    const holdsComments = pkg.contentType(owner)?.endsWith(".comments+xml");
    for (const { id, kind, target, isExternal } of pkg.relationships(owner)) {
      const isPersonal = PERSONAL_KINDS.has(kind) || (kind === "customXml" && !isContent(pkg, target, findings));
      if (isPersonal && isExternal) pkg.unrelate(owner, id);
      else if (isPersonal) removePart(pkg, target, owner);
      else if (holdsComments && /^mailto:/i.test(target)) unlink(pkg, owner, id);
      else if (isExternal || !pkg.has(target)) continue;
      else if (PROPERTY_KINDS.has(kind)) scrubProperties(pkg.open(target).root, findings);
      else if (kind === "package" && !isEmbedded) warnings.push(...scrubEmbedded(pkg, target));
      else if (kind === "oleObject") objects.add(target);
    }
  }
  const names = [...findings.names]
    .map((name) => name.replace(/ <.*>$/, "").trim())
    .filter((name) => name.length > 2 && name !== NEUTRAL_AUTHOR);
  for (const root of roots) if (root.name === "w:comments") scrubMentions(root, names);
  return [...warnings, ...[...objects].map((name) => scrubObject(pkg, name, names)), ...namesInText(roots, names)];
}

/** Document managers keep their records in custom XML too. Only sources, and data that a control shows, are content. */
function isContent(pkg: Package, item: string, { boundStores }: Findings): boolean {
  const description = pkg
    .relationships(item)
    .map(({ target }) => pkg.bytes(target)?.toString().toUpperCase())
    .join();
  return description.includes("BIBLIOGRAPHY") || [...boundStores].some((store) => description.includes(store));
}

function removePart(pkg: Package, name: string, owner: string): void {
  const dependents = pkg.relationships(name).filter(({ kind }) => kind === "customXmlProps");
  for (const { target } of dependents) pkg.delete(target, name);
  pkg.delete(name, owner);
}

function unlink(pkg: Package, owner: string, id: string): void {
  const isIt = (link: Element): boolean => link.name === "w:hyperlink" && link.attribute("r:id") === id;
  for (const link of pkg.open(owner).root.descendants(isIt)) link.replaceWith(link.children);
  pkg.unrelate(owner, id);
}

function scrubEmbedded(outer: Package, name: string): string[] {
  try {
    const inner = new Package(readZip(outer.bytes(name) as Buffer));
    const warnings = scrub(inner, [], true);
    inner.commit();
    outer.put(name, writeZip(inner.entries()));
    return warnings.map((warning) => `In ${posix.basename(name)}: ${warning}`);
  } catch (error) {
    if (!(error instanceof MorphError)) throw error;
    return [`${name} is an embedded file that could not be read, so its own properties were not scrubbed.`];
  }
}

/** A shorter name might turn up in binary data by chance. */
const SHORTEST_SAFE_NAME = 6;

/** A legacy object cannot be parsed here, but a name in it can be overwritten with as many spaces. */
function scrubObject(pkg: Package, part: string, names: readonly string[]): string {
  const bytes = Buffer.from(pkg.bytes(part) as Buffer);
  const isCompoundFile = bytes.toString("hex", 0, 4) === "d0cf11e0";
  for (const name of names.filter(({ length }) => isCompoundFile && length >= SHORTEST_SAFE_NAME)) {
    for (const encoding of ["latin1", "utf16le"] as const) {
      const spelt = Buffer.from(name, encoding);
      for (let at = bytes.indexOf(spelt); at >= 0; at = bytes.indexOf(spelt, at + 1))
        bytes.fill(" ", at, at + spelt.length, encoding);
    }
  }
  pkg.put(part, bytes);
  return `${part} is an embedded object. The document's authors were blanked in it, but it may name others.`;
}

/** The contract's own words are never changed, so a name among them is only reported. */
function namesInText(roots: readonly Element[], names: readonly string[]): string[] {
  const paragraphs = names.length > 0 ? roots.flatMap((root) => root.descendants("w:p")) : [];
  const isText = ({ name }: Element): boolean => name === "w:t" || name === "w:delText";
  const text = paragraphs
    .map((paragraph) =>
      paragraph
        .descendants(isText)
        .map((each) => each.text)
        .join(""),
    )
    .join("\n");
  return [...new Set(names)]
    .filter((name) => text.includes(name))
    .map((name) => `The name "${name}" stays where the document's own text has it.`);
}
