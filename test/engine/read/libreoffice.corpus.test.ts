// The body of each real document reads as LibreOffice exports it as text, but for the differences named here.
import { execFile, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, it } from "vitest";
import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { SpanKind, SpanMark } from "../../../gen/morph/v1/view_pb.js";
import { View } from "../../../src/engine/index/view/view.js";
import { atomsOf } from "../../../src/engine/wml/atoms.js";
import { storedTextOf } from "../../../src/engine/wml/characters.js";
import { isEquation } from "../../../src/engine/wml/vocabulary.js";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { open } from "../../support/engine.js";

/** Exports are kept between runs, by the hash of the file. */
const cache = join(tmpdir(), "morph-libreoffice-text");
const cached = (name, extension) => join(cache, `${hash("sha256", readCorpus(name))}.${extension}`);
/** LibreOffice passes over the files after about 250 in one call. */
const FILES_A_CALL = 200;

async function exportAll(names) {
  mkdirSync(cache, { recursive: true });
  const missing = names.filter((name) => !existsSync(cached(name, "txt")));
  for (const name of missing) writeFileSync(cached(name, "docx"), readCorpus(name));
  const profile = `-env:UserInstallation=${pathToFileURL(join(cache, "profile"))}`;
  while (missing.length > 0) {
    const files = missing.splice(0, FILES_A_CALL).map((name) => cached(name, "docx"));
    const format = "txt:Text (encoded):UTF8";
    await promisify(execFile)("soffice", [profile, "--headless", "--convert-to", format, "--outdir", cache, ...files]);
  }
}

/** Our text may be missing from the export, or stand there as any short text. */
const [OMITTED, RESTATED] = [{ longest: 0 }, { longest: 40 }];

/** The differences in whole paragraphs, each with the test that finds it. */
const PARAGRAPH_RULES = [
  ["a drop cap is stored as a paragraph of its own", { longest: 1 }, ({ frame }) => frame?.attribute("w:dropCap")],
  ["the export leaves out frames", OMITTED, ({ frame }) => frame],
  ["the export has a text box only where the body has no text", OMITTED, ({ story }) => story === Story.TEXT_BOX],
  ["the export adds a list control's first entry", RESTATED, ({ control }) => control?.child("w:comboBox")],
  [
    "the export drops a plain-text control's line breaks",
    RESTATED,
    ({ control }) => control?.child("w:text")?.attribute("w:multiLine"),
  ],
  ["the export leaves out floating tables", OMITTED, ({ element }) => isInFloatingTable(element)],
];

const LABEL_RULES = [
  ["the export has signs of its own for bullets", { longest: 3 }, ({ paragraph }) => paragraph.isBullet],
  ["LibreOffice ignores LISTNUM and AUTONUM", OMITTED, ({ entry }) => entry.number?.field],
  [
    "LibreOffice ignores w:isLgl in a level with leading zeros",
    RESTATED,
    ({ paragraph }) => /\d\.0\d/.test(paragraph.label),
  ],
  ["the export numbers struck and new paragraphs together", RESTATED, ({ hasChanges }) => hasChanges],
];

const SPAN_RULES = [
  ["the export leaves out objects", OMITTED, ({ span }) => span.kind === SpanKind.OBJECT],
  ["the export numbers notes in their own format", { longest: 4 }, ({ span }) => span.kind === SpanKind.NOTE],
  ["the export leaves out hidden text", OMITTED, ({ span }) => span.marks.includes(SpanMark.HIDDEN)],
  ["the export leaves out a form's boxes and lists", OMITTED, ({ span }) => /^FORM(CHECK|DROP)/.test(span.field)],
  [
    "LibreOffice computes dates, pages and references afresh",
    RESTATED,
    ({ span }) => /^(DATE|TIME|\w*PAGES?|(PAGE)?REF)\b/i.test(span.field),
  ],
];

/** For the atoms whose text is not stored as such. */
const ATOM_RULES = [
  ["the export leaves out equations", OMITTED, ({ node }) => isEquation(node)],
  [
    "the export has a symbol font's codes, not what they show",
    { longest: 1 },
    ({ node, text }) => node.name === "w:sym" || (node.name === "w:t" && text !== storedTextOf(node)),
  ],
];

function isInFloatingTable(element) {
  const table = element.ancestor("w:tbl");
  return table && (table.child("w:tblPr")?.child("w:tblpPr") || isInFloatingTable(table));
}

const leewayOf = (rules, subject) => rules.find(([, , applies]) => applies(subject))?.[1];

/** The body as pieces of text, each with the leeway that a rule gives it. The export has deleted text too. */
function piecesOf(document) {
  const view = new View(document, ReviewMode.REDLINE);
  const hasChanges = document.allBlocks.some((block) => block.hasTrackedChanges);
  return view.entries
    .filter(({ block }) => block.story === Story.BODY || block.story === Story.TEXT_BOX)
    .flatMap((entry) => {
      const paragraph = view.read(entry);
      const elements = entry.paragraphs.map((each) => document.elementOf(each));
      const [element] = elements;
      const whole = leewayOf(PARAGRAPH_RULES, {
        element,
        story: paragraph.story,
        frame: element.child("w:pPr")?.child("w:framePr"),
        control: element.ancestor("w:sdt")?.child("w:sdtPr"),
      });
      const byOffset = elements
        .flatMap(atomsOf)
        .flatMap((atom) => Array(atom.text.length).fill(leewayOf(ATOM_RULES, atom)));
      const pieces = paragraph.spans.flatMap((span) => {
        const leeway = leewayOf(SPAN_RULES, { span });
        if (span.kind === SpanKind.BREAK) return { text: " " };
        if (span.kind !== SpanKind.TEXT) return { text: span.note?.label ?? "", leeway };
        const own = byOffset.splice(0, span.text.length);
        if (leeway || !own.some(Boolean)) return { text: span.text, leeway };
        return span.text.split("").map((text, at) => ({ text, leeway: own[at] }));
      });
      const label = {
        text: paragraph.label,
        leeway: paragraph.label && leewayOf(LABEL_RULES, { entry, paragraph, hasChanges }),
      };
      const all = [...(label.text ? [label, { text: " " }] : []), ...pieces, { text: " " }];
      return whole ? [{ text: all.map(({ text }) => text).join(""), leeway: whole }] : all;
    });
}

/** Kinds of space do not count, nor the joiner that LibreOffice puts in a tracked row that is empty. */
const spaced = (text) => text.replace(/[\s\u200d]+/g, " ");

/** Follows every way in which the pieces can match, and returns the first place where none is left. */
function firstDifference(pieces, exported) {
  const theirs = spaced(` ${exported} `);
  let places = new Set([1]);
  for (const [at, { text, leeway }] of pieces.entries()) {
    const next = new Set();
    for (const place of places) {
      const ours = theirs[place - 1] === " " ? spaced(text).trimStart() : spaced(text);
      if (theirs.startsWith(ours, place)) next.add(place + ours.length);
      for (let length = 0; leeway && length <= leeway.longest; length++) next.add(place + length);
    }
    const place = Math.max(...places);
    if (next.size === 0) {
      const before = pieces.slice(Math.max(0, at - 6), at).map((piece) => piece.text);
      return {
        ours: `${before.join("").slice(-30)}|${text.slice(0, 150)}`,
        theirs: theirs.slice(Math.max(0, place - 30), place + 150),
      };
    }
    places = next;
  }
  return Math.max(...places) >= theirs.length
    ? undefined
    : { ours: "", theirs: theirs.slice(Math.max(...places)).slice(0, 150) };
}

describe.runIf(spawnSync("soffice", ["--version"]).status === 0)("LibreOffice's text", () => {
  const names = corpusNames("contracts", "drafters", "variety", "revisions", "compare").filter((name) =>
    name.endsWith(".docx"),
  );
  beforeAll(() => exportAll(names), 900_000);

  it.each(names)("agrees on %s", (name) => {
    const difference = firstDifference(
      piecesOf(open(readCorpus(name)).model),
      readFileSync(cached(name, "txt"), "utf8"),
    );
    expect(difference).toBeUndefined();
  });
});
