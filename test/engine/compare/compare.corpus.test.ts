import { describe, expect, test } from "vitest";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { randomlyEdited } from "./random-edits.js";
import { compared, faultsOf } from "./support.js";

describe("comparing real documents", () => {
  test("each pair, either way round, accepts to the second file and rejects to the first", async () => {
    const pairs = corpusNames("compare")
      .filter((name) => name.endsWith("-before.docx"))
      .map((name) => [name, name.replace("-before", "-after")]);
    const faults = [...pairs, ...pairs.map((pair) => pair.toReversed())].map(async ([first, second]) =>
      (await faultsOf(readCorpus(first), readCorpus(second))).map((fault) => `${first}: ${fault}`),
    );
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 120_000);

  test("so does each contract against a copy that was edited at random", async () => {
    const contracts = corpusNames("contracts").filter((name) => !name.includes("rm3830"));
    const faults = contracts.map(async (name, seed) => {
      const file = readCorpus(name);
      return (await faultsOf(file, randomlyEdited(file, seed, 25))).map((fault) => `${name}: ${fault}`);
    });
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 300_000);

  test("no file with pending changes differs from itself", () => {
    const differs = (name: string) => compared(readCorpus(name), readCorpus(name)).response.trackedChangeIds.length > 0;
    expect(
      corpusNames("revisions")
        .filter((name) => !/Accepted|Rejected/.test(name))
        .filter(differs),
    ).toEqual([]);
  }, 120_000);
});
