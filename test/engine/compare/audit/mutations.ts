// Makes one small change anywhere in a file, by its text alone, so that it shares nothing with the engine.
import { strFromU8, strToU8, zipSync } from "fflate";
import { randomOf } from "../../../support/random.js";

type Random = ReturnType<typeof randomOf>;
type Entries = Record<string, Uint8Array>;

interface Tag {
  name: string;
  start: number;
  tagEnd: number;
  end: number;
  parent: Tag | undefined;
}

export interface Mutation {
  readonly file: Uint8Array;
  readonly part: string;
  /** Such as `remove w:b in w:rPr`. */
  readonly description: string;
}

function tagsOf(xml: string): Tag[] {
  const tags: Tag[] = [];
  let parent: Tag | undefined;
  for (const match of xml.matchAll(/<(\/?)([\w:.-]+)(?:"[^"]*"|[^>"])*>/g)) {
    const end = match.index + match[0].length;
    if (match[1] && parent) [parent.end, parent] = [end, parent.parent];
    else if (!match[1]) tags.push({ name: match[2], start: match.index, tagEnd: end, end, parent });
    if (!match[1] && !match[0].endsWith("/>")) parent = tags.at(-1);
  }
  return tags;
}

/** What may be added to each kind of properties. Some of it hides words, and some is harmless. */
const PROPERTIES: Record<string, string[]> = {
  "w:rPr": [
    "vanish",
    "dstrike",
    "caps",
    "noProof",
    "rtl",
    'color w:val="FFFFFF"',
    'sz w:val="2"',
    'w w:val="5"',
    'w w:val="95"',
    'spacing w:val="-200"',
    'spacing w:val="-10"',
    'position w:val="900"',
    'shd w:val="solid" w:color="000000"',
    'shd w:val="clear" w:fill="EEEEEE"',
    'shd w:val="clear" w:fill="555555"',
    'rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"',
    'fitText w:val="20"',
  ],
  "w:pPr": [
    'ind w:left="20000"',
    'ind w:left="-9000"',
    'ind w:left="900"',
    'ind w:right="-9000"',
    'ind w:hanging="5000"',
    "keepNext",
    'spacing w:line="20" w:lineRule="exact"',
    'spacing w:line="300" w:lineRule="exact"',
    'spacing w:before="3000"',
    'framePr w:w="20" w:h="20" w:hRule="exact"',
    'shd w:val="clear" w:fill="333333"',
    "pageBreakBefore",
  ],
  "w:trPr": [
    'trHeight w:val="20" w:hRule="exact"',
    'trHeight w:val="900"',
    "hidden",
    "cantSplit",
    'gridBefore w:val="1"',
  ],
  "w:tcPr": [
    "vMerge",
    'gridSpan w:val="2"',
    "noWrap",
    'shd w:val="clear" w:fill="000000"',
    'textDirection w:val="btLr"',
  ],
  "w:tblPr": ['tblInd w:w="20000" w:type="dxa"', 'tblInd w:w="200" w:type="dxa"', "bidiVisual"],
  "w:sectPr": ["titlePg", 'cols w:num="2"', 'pgNumType w:start="7"'],
};

function otherValue(value: string, random: Random): string {
  if (/^[0-9A-F]{6}$/i.test(value)) return random.pick(["FFFFFF", "000000", "F4F4F4", "C00000"]);
  if (/^-?\d+$/.test(value))
    return String(
      random.pick([0, 1, Number(value) + 1, Number(value) * 2, Number(value) * 30 + 900, -Number(value) - 2000]),
    );
  return random.pick([`${value}x`, "none", "exact", "first", "0"]);
}

/** The part with one change and the name of that change, unless the chosen kind does not apply to the chosen element. */
function mutateXml(xml: string, random: Random): [string, string] | undefined {
  const tags = tagsOf(xml);
  if (tags.length === 0) return undefined;
  const kind = random.pick(["change", "change", "add", "unset", "remove", "duplicate", "move", "text", "format"]);
  const fits = ({ name, tagEnd, end }: Tag) =>
    kind === "format" ? name in PROPERTIES : kind !== "text" || (end > tagEnd && xml[tagEnd] !== "<");
  const fitting = tags.filter(fits);
  // Each name is as likely as any other, so that rare elements are met.
  const name = random.pick([...new Set(fitting.map((each) => each.name))]);
  const tag = random.pick(fitting.filter((each) => each.name === name));
  if (!tag) return undefined;
  const splice = (from: number, to: number, text: string) => xml.slice(0, from) + text + xml.slice(to);
  const [opening, whole] = [xml.slice(tag.start, tag.tagEnd), xml.slice(tag.start, tag.end)];
  const place = `${name} in ${tag.parent?.name}`;
  const attribute = random.pick([...opening.matchAll(/\s(?!xmlns)([\w:]+)="([^"]*)"/g)]);
  if ((kind === "change" || kind === "unset") && attribute) {
    const stated = kind === "unset" ? "" : ` ${attribute[1]}="${otherValue(attribute[2], random)}"`;
    const at = tag.start + attribute.index;
    return [
      splice(at, at + attribute[0].length, stated),
      `${kind}${attribute[0].slice(0, 60)} of ${place}${stated && ` to${stated.slice(0, 60)}`}`,
    ];
  }
  if (kind === "add") {
    const added = name.startsWith("w:")
      ? random.pick(["w:val", "w:type", "w:unheardOf"])
      : random.pick(["hidden", "unheardOf"]);
    const at = tag.start + 1 + name.length;
    return opening.includes(` ${added}=`) ? undefined : [splice(at, at, ` ${added}="0"`), `add ${added} to ${place}`];
  }
  if (kind === "text") return [splice(tag.tagEnd, tag.tagEnd, "not "), `text of ${place}`];
  if (kind === "format" && tag.end > tag.tagEnd) {
    const property = random.pick(PROPERTIES[name]);
    const old = tags.find((each) => each.parent === tag && each.name === `w:${property.split(" ")[0]}`);
    const at = tag.end - name.length - 3;
    return [splice(old?.start ?? at, old?.end ?? at, `<w:${property}/>`), `format ${place} with ${property}`];
  }
  if (!tag.parent) return undefined;
  if (kind === "remove") return [splice(tag.start, tag.end, ""), `remove ${place}`];
  if (kind === "duplicate") return [splice(tag.end, tag.end, whole), `duplicate ${place}`];
  const later = random.pick(tags.filter((each) => each.start >= tag.end && each.parent?.name === tag.parent?.name));
  if (kind !== "move" || !later) return undefined;
  return [splice(tag.start, later.end, xml.slice(tag.end, later.end) + whole), `move ${place}`];
}

/** The same seed gives the same change. Half fall in the main part, and the rest evenly in all parts. */
export function mutated(entries: Entries, seed: number, isWanted = (_part: string) => true): Mutation {
  const random = randomOf(Math.imul(seed + 1, 2654435761));
  const names = Object.keys(entries).filter((name) => entries[name].length > 0 && isWanted(name));
  for (;;) {
    const part = random.chance(0.5) && names.includes("word/document.xml") ? "word/document.xml" : random.pick(names);
    let [bytes, description] = [entries[part].slice(), "change a byte"];
    if (/\.(xml|rels)$/.test(part)) {
      const xml = strFromU8(bytes);
      const change = mutateXml(xml, random);
      if (!change || change[0] === xml) continue;
      [bytes, description] = [strToU8(change[0]), change[1]];
    } else bytes[random.below(bytes.length)] ^= 1 + random.below(255);
    return {
      file: zipSync({ ...entries, [part]: bytes }, { level: 0, mtime: new Date(2024, 0, 1) }),
      part,
      description,
    };
  }
}
