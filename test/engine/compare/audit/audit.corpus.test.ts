import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { corpusNames, readCorpus } from "../../../support/corpus.js";
import { rewriteParts } from "../../../support/docx.js";
import { hasLibreOffice, savedAgain } from "./libreoffice.js";
import { SMALL_FILES } from "./small-files.js";
import { audited, missedIn, verdictOn } from "./sweep.js";

test.each(SMALL_FILES)("every mutation of %s is reported, or passed over by a named rule", (name) => {
  expect(missedIn(readCorpus(name), 15)).toEqual([]);
});

test.each(corpusNames("revisions", "variety"))("%s has no differences from itself", (name) => {
  expect(verdictOn(readCorpus(name), readCorpus(name))).toBe("nothing");
});

/** Puts a word into the middle one of the body's longer texts. */
function planted(file: Uint8Array): Uint8Array {
  return rewriteParts(file, (xml, name) => {
    const places =
      name === "word/document.xml"
        ? [...xml.matchAll(/(?<!<w:ins [^>]*><w:r>.{0,600})<w:t(?: [^>]*)?>[^<]{30,}? /g)]
        : [];
    const place = places[places.length >> 1];
    const at = place ? place.index + place[0].length : 0;
    return place ? `${xml.slice(0, at)}zebra ${xml.slice(at)}` : xml;
  });
}

/** The contracts whose content LibreOffice does change as it saves. */
const ALTERED = [
  // It drops two equations.
  "contracts/ccs-call-off-schedule-5-pricing.docx",
  // It raises two words by 7.5 points.
  "contracts/ccs-rm3830-service-requirements.docx",
  // It drops the switch that lists the schedules in the contents. The footers that it drops are on no page.
  "contracts/ilpa-model-lpa-whole-of-fund.docx",
];

test.runIf(hasLibreOffice)(
  "a contract that LibreOffice saved has nothing untracked unless it was altered, and a planted word is found in all",
  () => {
    const names = corpusNames("contracts", "drafters");
    const saved = savedAgain(names.map(readCorpus), join(tmpdir(), "morph-audit-saves"));
    const results = names.map((name, at) => {
      const { untracked } = audited(readCorpus(name), planted(saved[at]));
      const others = untracked.filter(({ before, after }) => before !== "" || after !== "zebra ");
      return { name, isFound: untracked.length === others.length + 1, others: others.length };
    });
    expect(results.filter(({ isFound }) => !isFound)).toEqual([]);
    const noisy = results.filter(({ others }) => others > 0);
    expect(noisy.filter(({ name, others }) => !ALTERED.includes(name) || others > 5)).toEqual([]);
    expect(1 - noisy.length / names.length).toBeGreaterThanOrEqual(0.9);
  },
  900_000,
);
