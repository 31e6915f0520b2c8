import { type Package, storiesOf } from "../package.js";
import { blocksOf, FLOW } from "../schema.js";
import { all } from "../xml.js";

/** Cells and stories that do not end in a paragraph, and tables that Word would join as nothing parts them. */
export function* flowFaults(pkg: Package): Iterable<string> {
  for (const flow of storiesOf(pkg).flatMap(({ root }) => all(root, FLOW))) {
    const blocks = blocksOf(flow).map(({ name }) => name);
    if (blocks.at(-1) !== "w:p") yield `${flow.name} does not end in a paragraph`;
    for (const [at, name] of blocks.entries())
      if (name === "w:tbl" && blocks[at + 1] === name) yield "nothing stands between two tables";
    if (flow.children.slice(0, -1).some(({ name }) => name === "w:sectPr")) yield "w:sectPr is not last in the body";
  }
}
