// XML as a plain tree, with names that do not depend on a file's prefixes or dialect.
import { SaxesParser } from "saxes";

export interface Node {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Node[];
  /** The character data of an element that has no children. */
  readonly text: string;
}

const PREFIXES: [RegExp, string][] = [
  [/\/wordprocessingml\/(2006\/)?main$/, "w:"],
  [/\/officeDocument\/(2006\/)?relationships$/, "r:"],
  [/\/officeDocument\/(2006\/)?math$/, "m:"],
  [/\/drawingml\/(2006\/)?wordprocessingDrawing$/, "wp:"],
  [/\/markup-compatibility\/2006$/, "mc:"],
  [/\/word\/2010\/wordml$/, "w14:"],
  [/\/word\/2012\/wordml$/, "w15:"],
  [/\/XML\/1998\/namespace$/, "xml:"],
  [/\/2000\/xmlns\/$/, "xmlns:"],
  [/^$|\/package\/2006\/(relationships|content-types)$/, ""],
];
const prefixes = new Map<string, string>();

function nameOf({ uri, local }: { uri: string; local: string }): string {
  if (!prefixes.has(uri)) prefixes.set(uri, PREFIXES.find(([pattern]) => pattern.test(uri))?.[1] ?? `{${uri}}`);
  return prefixes.get(uri) + local;
}

/** Throws unless the text is well formed. Each element gets the `xml:space` that it inherits. */
export function parse(xml: string): Node {
  const parser = new SaxesParser({ xmlns: true, position: false });
  const open = [{ name: "", attributes: {}, children: [], text: "" }];
  const addText = (text: string) => {
    open.at(-1).text += text;
  };
  parser.on("opentag", (tag) => {
    const node = { name: nameOf(tag), attributes: {}, children: [], text: "" };
    for (const each of Object.values(tag.attributes))
      if (!nameOf(each).startsWith("xmlns:")) node.attributes[nameOf(each)] = each.value;
    const isPreserved = (node.attributes["xml:space"] ?? open.at(-1).attributes["xml:space"]) === "preserve";
    if (isPreserved) node.attributes["xml:space"] = "preserve";
    open.at(-1).children.push(node);
    open.push(node);
  });
  parser.on("closetag", () => {
    const node = open.pop();
    if (node.children.length > 0) node.text = "";
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.write(xml).close();
  return open[0].children[0];
}

export const make = (name: string, attributes = {}, children: Node[] = []): Node => ({
  name,
  attributes,
  children,
  text: "",
});

/** The first element along a path of names. */
export const child = (node: Node | undefined, ...path: string[]): Node | undefined =>
  path.reduce((parent, name) => parent?.children.find((each) => each.name === name), node);

/** The `w:val` at the end of a path. */
export const valueAt = (node: Node | undefined, ...path: string[]) => child(node, ...path)?.attributes["w:val"];

/** Calls `visit` on an element and its descendants in order, but not inside one for which it returns false. */
export function walk(node: Node, visit: (node: Node, ancestors: readonly Node[]) => unknown, ancestors: Node[] = []) {
  if (visit(node, ancestors) === false) return;
  ancestors.push(node);
  for (const each of node.children) walk(each, visit, ancestors);
  ancestors.pop();
}

/** The elements of these names. Those in an `mc:Fallback` are left out, since they repeat others, ids and all. */
export function all(root: Node, names: RegExp): Node[] {
  const found: Node[] = [];
  walk(root, (node) => {
    if (names.test(node.name)) found.push(node);
    return node.name !== "mc:Fallback";
  });
  return found;
}
