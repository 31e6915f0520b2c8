import { crc32 } from "node:zlib";
import { describe, it } from "vitest";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { open } from "../../support/engine.js";
import { editAtRandom, expectOriginalAsRejected } from "./original.js";

describe("the original view equals the final view after rejecting all", { timeout: 120_000 }, () => {
  it.for(corpusNames("revisions"))("in %s as it came", (name) => expectOriginalAsRejected(open(readCorpus(name))));

  it.for(corpusNames("revisions", "contracts"))("in %s after random edits", (name) => {
    const doc = open(readCorpus(name));
    editAtRandom(doc, crc32(name), 4);
    expectOriginalAsRejected(doc);
  });
});
