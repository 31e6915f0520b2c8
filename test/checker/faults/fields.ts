import { type Package, storiesOf } from "../package.js";
import { type Node, walk } from "../xml.js";

/** A field may run across paragraphs and cells, but not out of one of these. */
const STORY = /^w:(body|hdr|ftr|footnote|endnote|comment|txbxContent)$/;

/** Fields whose begin, code, separator and end are not in that order. */
export function fieldFaults(pkg: Package): string[] {
  const stories: Node[] = [];
  for (const { root } of storiesOf(pkg)) walk(root, (node) => void (STORY.test(node.name) && stories.push(node)));
  return stories.flatMap(faultsIn);
}

function faultsIn(story: Node): string[] {
  const faults: string[] = [];
  const open: ("code" | "result")[] = [];
  walk(story, (node) => {
    const type = node.name === "w:fldChar" && node.attributes["w:fldCharType"];
    if (type === "begin") open.push("code");
    else if (type && open.length === 0) faults.push(`a field's ${type} has no begin`);
    else if (type === "end") open.pop();
    else if (type === "separate" && open.splice(-1, 1, "result")[0] === "result")
      faults.push("a field has two separators");
    else if (/^w:(instrText|delInstrText)$/.test(node.name) && !open.includes("code"))
      faults.push("field code lies outside a field's code");
    return node === story || !STORY.test(node.name);
  });
  return [...faults, ...open.map(() => "a field never ends")];
}
