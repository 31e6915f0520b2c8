import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { canonical, comparedIn } from "../../wml/properties.js";
import { isTrue } from "../../wml/styles/style-definitions.js";
import type { DefinitionImporter } from "./definition-importer.js";
import { type Definitions, plainNameOf } from "./definitions.js";
import type { Difference } from "./differences.js";
import { rebuilt } from "./importer.js";

/** The styles in use that the two files define differently. */
export function styleDifferences({
  ours,
  theirs,
  styleIds,
}: Pick<DefinitionImporter, "ours" | "theirs" | "styleIds">): Difference[] {
  const definitionKeyOf = (definitions: Definitions, style: Element | undefined): string => {
    const holders = style?.descendants(({ name }) => /^w:(pPr|rPr|tblPr|tcPr)$/.test(name)) ?? [];
    const live = holders.filter(({ parent }) => !parent?.name.endsWith("Change"));
    const stated = live.flatMap((holder) => comparedIn(rebuilt(holder)));
    const numId = style?.child("w:pPr")?.child("w:numPr")?.value("w:numId");
    const parent = plainNameOf(definitions.styles.get(style?.value("w:basedOn") ?? ""));
    return parent + canonical(stated.filter((each) => each.name !== "w:numPr")) + definitions.labelsOf(numId);
  };
  const ids = new Map(styleIds);
  for (const [id, style] of theirs.styles) if (isTrue(style.attribute("w:default")) && !ids.has(id)) ids.set(id, id);
  for (const [id] of ids) {
    const parent = theirs.styles.get(id)?.value("w:basedOn");
    if (parent && !ids.has(parent)) ids.set(parent, parent);
  }
  const pairs = [...ids].map(([theirId, ourId]) => [ours.styles.get(ourId), theirs.styles.get(theirId)]);
  return [...pairs.filter(([was, now]) => was && now), [ours.defaults, theirs.defaults]]
    .filter(([was, now]) => definitionKeyOf(ours, was) !== definitionKeyOf(theirs, now))
    .map(([was]) => ({
      kind: DifferenceKind.STYLE,
      description: `The style "${was?.value("w:name") ?? "document defaults"}" is defined differently.`,
    }));
}
