import { type Package, storiesOf } from "../package.js";
import { MARKER } from "../schema.js";
import { all, type Node, walk } from "../xml.js";

/** Ranges that lack an end or run backwards, and moves that lack a range or their other half. */
export function* rangeFaults(pkg: Package): Iterable<string> {
  for (const { root } of storiesOf(pkg)) {
    const open = new Set<string>();
    for (const { name, attributes } of all(root, MARKER)) {
      const range = `${name.replace(/Start|End/, "")} ${attributes["w:id"]}`;
      if (name.endsWith("Start")) open.add(range);
      else if (!open.delete(range)) yield `${range} ends and has not started`;
    }
    for (const range of open) yield `${range} never ends`;
    yield* moveFaults(root);
  }
}

function moveFaults(root: Node): Set<string> {
  const faults = new Set<string>();
  const depth = { "w:moveFrom": 0, "w:moveTo": 0 };
  const names = { "w:moveFrom": new Set<string>(), "w:moveTo": new Set<string>() };
  walk(root, ({ name, attributes, children }) => {
    const [, half, edge] = /^(w:move(?:From|To))(?:Range(Start|End))?$/.exec(name) ?? [];
    if (edge) depth[half] += edge === "Start" ? 1 : -1;
    else if (half && children.length > 0 && depth[half] <= 0) faults.add(`${half} lies in no range`);
    if (edge === "Start") names[half].add(attributes["w:name"]);
    return name !== "mc:Fallback";
  });
  const [from, to] = Object.values(names);
  for (const name of [...from, ...to]) if (!from.has(name) || !to.has(name)) faults.add(`move ${name} has one half`);
  return faults;
}
