import { type Package, storiesOf } from "../package.js";
import { textOf } from "../read.js";
import { CONTAINER, FLOW } from "../schema.js";
import { type Node, walk } from "../xml.js";

const INLINE = /^(w:(p|hyperlink|fldSimple|smartTag|dir|bdo|ins|del|moveFrom|moveTo|rt|rubyBase)|m:\w+)$/;
const UNTRACKED_INLINE = /^w:(p|hyperlink|fldSimple|dir|bdo|smartTag)$/;

/** What may hold each element, not counting content controls. */
const PARENTS: Record<string, RegExp> = {
  "w:p": FLOW,
  "w:tbl": FLOW,
  "w:tr": /^w:tbl$/,
  "w:tc": /^w:tr$/,
  "w:r": INLINE,
  "w:t": /^(w|m):r$/,
  "w:delText": /^(w|m):r$/,
  "w:hyperlink": UNTRACKED_INLINE,
  "w:fldSimple": UNTRACKED_INLINE,
};

/** Elements in the wrong parent, text of the wrong kind for its place, and spaces that Word would drop. */
export function placementFaults(pkg: Package): Set<string> {
  const faults = new Set<string>();
  const check = (node: Node, ancestors: readonly Node[]) => {
    const { name } = node;
    if (name in PARENTS) {
      const isTracked = /^w:(hyperlink|fldSimple)$/.test(name);
      const parent = isTracked && CONTAINER.test(ancestors.at(-1).name) ? undefined : ancestors.findLast(isHolder);
      if (parent && !PARENTS[name].test(parent.name)) faults.add(`${name} lies in ${parent.name}`);
    }
    if (!/^w:(t|delText|instrText|delInstrText)$/.test(name)) return;
    const around = ancestors.slice(ancestors.findLastIndex((each) => each.name === "w:p")).map((each) => each.name);
    if (name.startsWith("w:del") !== around.includes("w:del"))
      faults.add(`${name} lies ${around.includes("w:del") ? "inside" : "outside"} w:del`);
    if (/^w:(t|delText)$/.test(name) && textOf(node) !== node.text)
      faults.add(`${JSON.stringify(node.text)} needs xml:space`);
  };
  for (const { root } of storiesOf(pkg)) walk(root, check);
  return faults;
}

const isHolder = ({ name }: Node) => !CONTAINER.test(name) && !name.startsWith("mc:");
