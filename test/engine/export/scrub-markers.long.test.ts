import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { MorphError } from "../../../src/errors/morph-error.js";
import { openPackage } from "../../checker/package.js";
import { walk } from "../../checker/xml.js";
import { unzip } from "../../support/docx.js";
import { partsOf, scrubbed } from "./parts.js";
import { richFile } from "./rich-file.js";
import { visibleText } from "./visible.js";

/** The words with which the answer may name a place, other than by its part. */
const NAMES: [place: RegExp, words: string][] = [
  [/^(style@styleId|(name|basedOn|[pr]Style)@val)$/, "style names"],
  [/^rFonts@/, "font names"],
  [/^(bookmarkStart|move\w+RangeStart)@name$/, "bookmark names"],
  [/^lvlText@val$/, "number formats"],
  [/^(fldSimple@instr|instrText@)$/, "field codes"],
  [/^Relationship@Target$/, "link addresses"],
  [/^(docPr|cNvPr)@(name|descr)$/, "descriptions of pictures"],
  [/^tag@val$/, "controls' names"],
  [/^(shape|rect)@(id|style)$/, "drawings' settings"],
  [/^title@$/, "the title"],
];

/** Each way to put a marker into a part's XML: in every attribute, text and tag, once for each name. */
function* plantings(xml: string): Iterable<(marker: string) => string> {
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;
  for (const { 0: tag, 1: name, index } of xml.matchAll(/<([\w:]+)[^>]*>/g)) {
    const at = (offset: number, make: (marker: string) => string) => (marker: string) =>
      xml.slice(0, index + offset) + make(marker) + xml.slice(index + offset);
    const which = /^(Relationship|Override)$/.test(name) ? tag : name;
    for (const attribute of tag.matchAll(/([\w:]+)="[^"]*/g))
      if (!attribute[1].startsWith("xmlns") && isNew(`${which}@${attribute[1]}`))
        yield at(attribute.index + attribute[0].length, (marker) => ` ${marker}`);
    if (!isNew(name)) continue;
    const prefix = /^\w+:/.exec(name)?.[0] ?? "";
    yield at(1 + name.length, (m) => ` novel="${m}" ${prefix}newer="${m}" xmlns:x="urn:${m}" x:y="${m}"`);
    if (!tag.endsWith("/>"))
      yield at(tag.length, (m) =>
        /^(w:t|w:delText|w:instrText|dc:\w+)$/.test(name)
          ? m
          : `${m}<!--${m}--><?note ${m}?><x xmlns="urn:x" y="${m}">${m}</x><${prefix}novel a="${m}">${m}</${prefix}novel>`,
      );
  }
}

function placesOf(file: Uint8Array, marker: string): { part: string; place: string }[] {
  const pkg = openPackage(file);
  const local = (name: string) => name.replace(/.*[:}]/, "");
  return partsOf(file).flatMap(([part, text]) => {
    if (!(part + text).includes(marker)) return [];
    const places: string[] = [];
    const root = pkg.get(part.toLowerCase())?.root;
    if (root)
      walk(root, (node) => {
        for (const [name, value] of Object.entries({ ...node.attributes, "": node.text }))
          if (value.includes(marker)) places.push(`${local(node.name)}@${local(name)}`);
      });
    return (places.length > 0 ? places : ["elsewhere"]).map((place) => ({ part, place }));
  });
}

it("leaves a marker in any part, attribute or relationship on the page, gone or named", () => {
  const parts = unzip(richFile());
  const leaks: string[] = [];
  const outcomes = { gone: 0, shown: 0, named: 0, refused: 0 };
  let count = 0;
  for (const [name, bytes] of Object.entries(parts)) {
    const plants = /\.(xml|rels)$/.test(name)
      ? [...plantings(Buffer.from(bytes).toString())]
      : [(marker: string) => Buffer.concat([bytes, Buffer.from(marker)])];
    for (const plant of plants) {
      const marker = `Marker${++count}Z`;
      let copy: ReturnType<typeof scrubbed>;
      try {
        copy = scrubbed(zipSync({ ...parts, [name]: Buffer.from(plant(marker)) }, { level: 0 }));
      } catch (error) {
        // The marker broke the way to the main part.
        if (!(error instanceof MorphError)) throw error;
        outcomes.refused++;
        continue;
      }
      const { file, answer } = copy;
      const places = partsOf(file).join().includes(marker) ? placesOf(file, marker) : [];
      if (places.length === 0) outcomes.gone++;
      for (const { part, place } of places) {
        const isShown = () =>
          part === "word/comments.xml" || `${visibleText(file)}${visibleText(file, "reject")}`.includes(marker);
        if (/^(t|delText)@$/.test(place) && isShown()) outcomes.shown++;
        else if (NAMES.some(([known, words]) => known.test(place) && answer.includes(words))) outcomes.named++;
        else if (answer.includes(part)) outcomes.named++;
        else leaks.push(`${place} in ${part}, planted in ${name}`);
      }
    }
  }
  expect(leaks).toEqual([]);
  expect([outcomes.gone > 200, outcomes.named > 50, outcomes.shown > 2, outcomes.refused < 5]).toEqual([
    true,
    true,
    true,
    true,
  ]);
}, 120_000);
