import { describe, expect, test } from "vitest";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { open } from "../../support/engine.js";
import { judgeSame } from "../../support/judge.js";
import { changeIds, decided, revisionTags } from "./support.js";

const verdicts = [
  ["accept", "Accepted"],
  ["reject", "Rejected"],
] as const;
const sources = corpusNames("revisions").filter((name) => !/Accepted|Rejected/.test(name));
const revised = corpusNames("contracts", "variety").filter((name) => revisionTags(readCorpus(name)).length > 0);

/** One expects the body's last mark to go, and one has text that loses its mark before a table, which Word allows neither. */
const disputed = /RP038.*Rejected|RP051/;

describe("deciding real documents", () => {
  test("gives the expected files, and leaves no revision", async () => {
    const faults = sources.flatMap((name) =>
      verdicts.map(async ([verdict, suffix]) => {
        const original = readCorpus(name);
        const { file } = decided(open(original), verdict);
        const expected = name.replace(".docx", `-${suffix}.docx`);
        const differences = disputed.test(expected)
          ? judgeSame(original, file, { reject: verdict === "reject", formatting: false })
          : judgeSame(readCorpus(expected), file);
        return [...(await differences), ...revisionTags(file)].map((fault) => `${expected}: ${fault}`);
      }),
    );
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 60_000);

  test("gives the same result one change at a time as all at once", async () => {
    const faults = [...sources.filter((name) => !disputed.test(name)), ...revised].flatMap((name) =>
      verdicts.map(async ([verdict]) => {
        const document = open(readCorpus(name));
        const whole = decided(document, verdict).file;
        const ids = changeIds(document);
        const step = Math.ceil(ids.length / 12);
        for (let at = 0; at < ids.length; at += step) document.run(`${verdict}ById`, { ids: ids.slice(at, at + step) });
        const found = [...(await judgeSame(whole, document.file)), ...revisionTags(document.file)];
        return found.map((fault) => `${name} ${verdict}: ${fault}`);
      }),
    );
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 120_000);

  test("agrees with the independent judge on files that have no expected result", async () => {
    const faults = revised.flatMap((name) =>
      verdicts.map(async ([verdict]) => {
        const original = readCorpus(name);
        const found = await judgeSame(original, decided(open(original), verdict).file, {
          reject: verdict === "reject",
        });
        return found.map((fault) => `${name} ${verdict}: ${fault}`);
      }),
    );
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 120_000);
});
