import { posix } from "node:path";
import { mainOf, type Package, partName, relationshipsOf, storiesOf } from "../package.js";
import { walk } from "../xml.js";

const TYPES = "[content_types].xml";
/** Word goes by the content type of these parts, so that the default for XML will not do. */
const TYPED = /^(header|footer|footnotes|endnotes|comments\w*|styles|numbering|settings|people)$/;

/** Parts that are malformed, missing or of no content type, and relationships that lead nowhere. */
export function* partFaults(pkg: Package): Iterable<string> {
  if (!mainOf(pkg)) yield "there is no main part";
  const types = new Map<string, string>();
  for (const { attributes } of pkg.get(TYPES)?.root?.children ?? []) {
    const key = attributes.PartName ? partName(attributes.PartName) : `.${attributes.Extension?.toLowerCase()}`;
    if (types.has(key)) yield `${key} has two content types`;
    if (attributes.PartName && !pkg.has(key)) yield `${key} has a content type, and is not there`;
    types.set(key, attributes.ContentType);
  }
  const typeOf = (name: string) => types.get(name) ?? types.get(`.${posix.basename(name).split(".").at(-1)}`);
  for (const { name, error } of pkg.values()) {
    if (error) yield `${name} is not well formed`;
    if (name !== TYPES && !typeOf(name)) yield `${name} has no content type`;
  }
  for (const source of ["", ...pkg.keys()]) {
    const ids = new Set<string>();
    for (const { id, kind, target, isExternal } of relationshipsOf(pkg, source)) {
      if (ids.has(id)) yield `${source} has two relationships ${id}`;
      ids.add(id);
      if (!isExternal && !pkg.has(target)) yield `${source} is related to ${target}, which is not there`;
      else if (TYPED.test(kind) && !typeOf(target)?.endsWith(`.${kind}+xml`))
        yield `${target} has the wrong content type`;
    }
  }
  for (const { name, root } of storiesOf(pkg)) {
    const used = new Set<string>();
    walk(root, ({ attributes }) => {
      for (const key in attributes) if (key.startsWith("r:") && attributes[key]) used.add(attributes[key]);
    });
    for (const { id } of relationshipsOf(pkg, name)) used.delete(id);
    for (const id of used) yield `${name} has no relationship ${id}`;
  }
}
