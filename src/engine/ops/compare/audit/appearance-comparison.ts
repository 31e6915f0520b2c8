import type { Element } from "../../../../ooxml/element.js";
import type { Document } from "../../../model/document.js";
import { itemNumberOf } from "../../../model/traits.js";
import { readTextFormat } from "../../../wml/styles/style-definitions.js";
import { Definitions } from "../definition-importer.js";
import type { FormatComparison } from "../reading.js";

const SMALLEST_POINTS = 6;
const ALIGNMENTS: Record<string, string> = { start: "left", end: "right" };

/**
 * Compares formatting with styles applied. Programs move formatting between styles and text as they save, so what
 * a file states says little about what anyone changed.
 */
export function appearanceComparison(document: Document): FormatComparison {
  const { styles } = document;
  const definitions = new Definitions(document);
  const inherited = (styleId: string | undefined, name: string, depth = 0): string | undefined => {
    const style = definitions.styles.get(styleId ?? "");
    const parent = depth < definitions.styles.size ? style?.value("w:basedOn") : undefined;
    return style?.child("w:rPr")?.value(name) ?? (parent && inherited(parent, name, depth + 1));
  };
  const defaults = definitions.defaults?.child("w:rPrDefault")?.child("w:rPr");
  const appearanceOf = (properties: Element | undefined, styleId: string | undefined, isInTable: boolean): string => {
    const characterStyle = properties?.value("w:rStyle");
    const formats = Object.entries({ ...styles.textFormat(styleId, characterStyle), ...readTextFormat(properties) });
    const value = (name: string): string | undefined =>
      properties?.value(name) ??
      inherited(characterStyle, name) ??
      inherited(styles.paragraphStyle(styleId).id, name) ??
      defaults?.value(name);
    const colour = value("w:color")
      ?.toUpperCase()
      .replace(/^(AUTO|000000)$/, "");
    const size = Math.round(Number(value("w:sz") ?? 20)) / 2;
    // A table's style may set the size too, so there only text that is too small to read stands out.
    const stated = [
      (!isInTable || size < SMALLEST_POINTS) && `${size} pt`,
      colour && `colour ${colour}`,
      value("w:vertAlign")?.replace("baseline", ""),
    ];
    return [...formats.map(([name, isOn]) => isOn && name), ...stated].filter(Boolean).join("\n");
  };
  const known = new Map<string, string>();
  return {
    run(properties, { last: { styleId }, cell }) {
      const markup = properties?.source?.bytes.toString("latin1", properties.start, properties.end);
      const key = `${styleId} ${cell !== undefined} ${markup}`;
      const appearance = known.get(key) ?? appearanceOf(properties, styleId, cell !== undefined);
      known.set(key, appearance);
      return appearance;
    },
    paragraph(properties, block) {
      const number = itemNumberOf(document, block);
      const alignment = properties?.value("w:jc") ?? styles.paragraphStyle(block.last.styleId).alignment ?? "left";
      const numbering = number?.label ? `${number.isBullet ? "bullet" : "number"} at level ${number.level + 1}` : "";
      return `aligned ${ALIGNMENTS[alignment] ?? alignment}\n${numbering}`;
    },
    layout: () => "",
    isLenient: true,
  };
}

export function explainAppearance(was: string, now: string): string {
  const only = (key: string, other: string): string =>
    key
      .split("\n")
      .filter((trait) => trait && !other.split("\n").includes(trait))
      .join(", ");
  const [lost, gained] = [only(was, now), only(now, was)];
  return [lost && `was ${lost}`, gained && `now ${gained}`].filter(Boolean).join("; ");
}
