import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { canonical, comparedIn } from "../../wml/properties.js";
import { isOn } from "../../wml/styles/style-definitions.js";
import type { FormatComparison } from "./reading.js";

/**
 * Compares every stated property. `translate` copies properties into the style and list ids that both documents share.
 */
export function exactComparison(translate: (properties: Element) => Element): FormatComparison {
  const known = new Map<string, string>();
  const keyOf = (properties: Element | undefined): string => {
    if (!properties) return "";
    if (!properties.source || properties.dirty) return spelling(translate(properties));
    return cached(known, properties.parsedMarkup, () => spelling(translate(properties)));
  };
  return { run: keyOf, paragraph: keyOf, layout: keyOf };
}

/** A key with one line for each property. */
function spelling(holder: Element): string {
  const lines = comparedIn(holder).map((property) => canonical([property]));
  return (holder.name === "w:tblGrid" ? lines : lines.sort())
    .map(
      (line) =>
        `${line.replace(/^(w:(b|i|bCs|iCs))\(w:val,1\)$|\(w:val,(true|on)\)$/, "$1()").replace(/,(false|off)\)$/, ",0)")}\n`,
    )
    .join("");
}

/** Names the properties in which two keys differ. */
export function explainExact(was: string, now: string): string {
  const [before, after] = [was.split("\n"), now.split("\n")];
  const differing = [...before, ...after].filter((line) => !before.includes(line) || !after.includes(line));
  return `${[...new Set(differing.map((line) => line.replace(/^\w+:|\(.*/g, "")))].join(", ")} differs`;
}

/** Passes over all formatting but that which hides or strikes out words, whether a run states it or its style does. */
export function ignoringFormatting({ styles }: Document): FormatComparison {
  const run = (properties: Element | undefined, { last }: Block): string => {
    const { hidden, strike } = styles.shownFormat(last.styleId, properties);
    return (hidden ? "w:vanish()\n" : "") + (strike || isOn(properties?.child("w:dstrike")) ? "w:strike()\n" : "");
  };
  return { run, paragraph: () => "", layout: () => "", ignoresFormatting: true };
}
