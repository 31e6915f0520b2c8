// What an edit must keep although it is no part of the text.
import { type Package, partsOfKind, storiesOf } from "./package.js";
import { PROPERTY_CHANGE, REVISION } from "./schema.js";
import { all, type Node, walk } from "./xml.js";

const DEFINITION_IDS = { "w:style": "w:styleId", "w:abstractNum": "w:abstractNumId", "w:num": "w:numId" };

const spell = ({ name, attributes, children }: Node): string =>
  `<${name} ${Object.entries(attributes).sort()}${children.map(spell).join("")}>`;

/** Each part, bookmark, comment, style and list by name, with the content that must not change. */
function belongingsOf(pkg: Package): Map<string, string> {
  const belongings = new Map([...pkg.keys()].map((name) => [`part ${name}`, ""]));
  for (const { root } of storiesOf(pkg))
    for (const { name, attributes } of all(root, /^w:(bookmarkStart|comment(Reference|RangeStart)?)$/))
      belongings.set(`${name} ${attributes["w:name"] ?? attributes["w:id"]}`, "");
  for (const { root } of partsOfKind(pkg, /^(styles|numbering)$/))
    for (const each of root.children.filter(({ name }) => name in DEFINITION_IDS))
      belongings.set(`${each.name} ${each.attributes[DEFINITION_IDS[each.name]]}`, spell(each));
  return belongings;
}

export function losses(before: Package, after: Package): string[] {
  const kept = belongingsOf(after);
  return [...belongingsOf(before)].flatMap(([name, content]) =>
    kept.get(name) === content ? [] : `${name} is ${kept.has(name) ? "changed" : "gone"}`,
  );
}

function propertyChangesOf(pkg: Package) {
  const changes: { author: string | undefined; old: string; whole: string }[] = [];
  const spellAll = (holder: Node | undefined) =>
    holder?.children.flatMap((each) =>
      REVISION.test(each.name) || /^w:(rPr|sectPr|numPr)$/.test(each.name) ? [] : spell(each),
    ) ?? [];
  for (const { root } of storiesOf(pkg))
    walk(root, ({ name, attributes, children }, ancestors) => {
      if (!PROPERTY_CHANGE.test(name) || name === "w:tblGridChange") return;
      const old = `${name} ${spellAll(children[0]).sort()}`;
      const whole = `${old} to ${spellAll(ancestors.at(-1)).sort()} on ${attributes["w:date"]}`;
      changes.push({ author: attributes["w:author"], old, whole });
    });
  return changes;
}

/** An element has room for one change of its properties, so the author's may replace another's if it keeps the old ones. */
export function lostPropertyChanges(before: Package, after: Package, author: string): string[] {
  const now = propertyChangesOf(after);
  const kept = new Set(now.map((each) => (each.author === author ? each.old : each.author + each.whole)));
  return propertyChangesOf(before)
    .filter((each) => each.author !== author && !kept.has(each.author + each.whole) && !kept.has(each.old))
    .map((each) => `${each.author}'s ${each.whole} is gone`);
}
