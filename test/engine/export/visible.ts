import { decide, type Verdict } from "../../checker/decide.js";
import { mainOf, openPackage, partsOfKind, relationshipsOf } from "../../checker/package.js";
import { textOf } from "../../checker/read.js";
import { all, child, type Node, walk } from "../../checker/xml.js";

const isOn = (node: Node | undefined) => node !== undefined && !/^(0|false|off)$/.test(node.attributes["w:val"] ?? "");

/**
 * The words on the page, read by the checker's parser: the body, each note where it is cited, and the headers and
 * footers that each section shows. Text is hidden here only by its own formatting or by a style that says so itself.
 */
export function visibleText(file: Uint8Array, verdict: Verdict = "accept"): string {
  const pkg = decide(openPackage(file), verdict);
  const main = mainOf(pkg);
  const named = (kinds: RegExp, names: RegExp) => partsOfKind(pkg, kinds).flatMap(({ root }) => all(root, names));
  const hiding = named(/^styles$/, /^w:style$/).filter((style) => isOn(child(style, "w:rPr", "w:vanish")));
  const hides = (style?: Node) =>
    style && hiding.some((each) => each.attributes["w:styleId"] === style.attributes["w:val"]);
  const notes = named(/notes$/, /^w:(foot|end)note$/);
  const hasEvenPages = named(/^settings$/, /^w:evenAndOddHeaders$/).some(isOn);
  const links = relationshipsOf(pkg, main.name);
  const headers = new Map<string, Node>();
  let text = "";
  const read = (root: Node | undefined) =>
    root &&
    walk(root, (node, ancestors) => {
      const { name, attributes } = node;
      if (name === "w:r") {
        const own = child(node, "w:rPr", "w:vanish");
        const paragraph = ancestors.findLast((each) => each.name === "w:p");
        return own
          ? !isOn(own)
          : !hides(child(node, "w:rPr", "w:rStyle")) && !hides(child(paragraph, "w:pPr", "w:pStyle"));
      }
      if (/^(w:t|m:t|w:delText)$/.test(name)) text += textOf(node);
      if (/^w:(foot|end)noteReference$/.test(name))
        read(notes.find((note) => name.startsWith(note.name) && note.attributes["w:id"] === attributes["w:id"]));
      if (name !== "w:sectPr") return true;
      for (const { name: kind, attributes: own } of all(node, /erReference$/))
        headers.set(`${kind} ${own["w:type"]}`, pkg.get(links.find(({ id }) => id === own["r:id"])?.target)?.root);
      for (const kind of [...headers.keys()].sort())
        if (kind.endsWith("first") ? isOn(child(node, "w:titlePg")) : hasEvenPages || !kind.endsWith("even"))
          read(headers.get(kind));
      return false;
    });
  read(main.root);
  return text;
}
