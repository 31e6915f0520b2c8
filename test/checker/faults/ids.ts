import { type Package, storiesOf } from "../package.js";
import { REVISION } from "../schema.js";
import { all, type Node } from "../xml.js";

const UNIQUE: [what: string, names: RegExp, attribute: string][] = [
  ["bookmark id", /^w:bookmarkStart$/, "w:id"],
  ["bookmark name", /^w:bookmarkStart$/, "w:name"],
  ["comment id", /^w:comment$/, "w:id"],
  ["comment reference", /^w:commentReference$/, "w:id"],
  ["footnote id", /^w:footnote$/, "w:id"],
  ["endnote id", /^w:endnote$/, "w:id"],
  ["footnote reference", /^w:footnoteReference$/, "w:id"],
  ["endnote reference", /^w:endnoteReference$/, "w:id"],
  ["paraId", /^w:(p|tr)$/, "w14:paraId"],
  ["drawing id", /^wp:docPr$/, "id"],
];

function repeats(what: string, values: (string | undefined)[]): string[] {
  const seen = new Set<string>();
  return values.flatMap((value) => {
    if (value !== undefined && seen.has(value)) return `${what} ${value} is used again`;
    seen.add(value);
    return [];
  });
}

/** Ids that are repeated, malformed or missing, and references to notes and comments that are not there. */
export function* idFaults(pkg: Package): Iterable<string> {
  const elements = storiesOf(pkg).flatMap(({ root }) => all(root, /./));
  const byName = new Map<string, Node[]>(elements.map(({ name }) => [name, []]));
  for (const each of elements) byName.get(each.name).push(each);
  const named = (names: RegExp) => [...byName].flatMap(([name, nodes]) => (names.test(name) ? nodes : []));
  const values = (names: RegExp, attribute = "w:id") => named(names).map(({ attributes }) => attributes[attribute]);

  for (const [what, names, attribute] of UNIQUE) yield* repeats(what, values(names, attribute));
  const revisions = named(REVISION).filter(({ name }) => !name.endsWith("End"));
  const revisionIds = revisions.map(({ attributes }) => attributes["w:id"]);
  yield* repeats("revision id", revisionIds);
  for (const { name, attributes } of revisions) {
    const id = attributes["w:id"];
    if (!/^-?\d+$/.test(id) || Number(id) >= 2 ** 31) yield `${name} has the id ${id}`;
    if (attributes["w:author"] === undefined && name !== "w:tblGridChange") yield `${name} has no author`;
  }
  for (const id of values(/^w:(p|tr)$/, "w14:paraId"))
    if (id !== undefined && !/^(?!0{8})[0-7][0-9a-f]{7}$/i.test(id)) yield `paraId ${id} is out of range`;
  for (const kind of ["comment", "footnote", "endnote"]) {
    const defined = new Set(values(new RegExp(`^w:${kind}$`)));
    for (const id of values(new RegExp(`^w:${kind}(Reference|RangeStart)$`)))
      if (!defined.has(id)) yield `${kind} ${id} is referred to, and is not there`;
  }
}
