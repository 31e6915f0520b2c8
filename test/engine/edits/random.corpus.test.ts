// At length: SEED=7 EDITS=8 CORPUS=. npm run test:corpus -- test/engine/edits/random
import { it } from "vitest";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { judgeEdit } from "../../support/judge.js";
import { playAtRandom } from "./random-play.js";

const { SEED = "1", EDITS = "4", CORPUS = "bonterms|HC019|RP03[46]|testWORD_features" } = process.env;
const names = corpusNames("contracts", "variety", "revisions").filter((name) => new RegExp(CORPUS).test(name));

it.for(names)("random edits by three authors keep every promise on %s", { timeout: 600_000 }, (name) =>
  playAtRandom(readCorpus(name), Number(SEED) * 7919 + name.length, Number(EDITS), judgeEdit),
);
