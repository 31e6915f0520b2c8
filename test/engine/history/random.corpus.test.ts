// At length: SEED=7 STEPS=60 CORPUS=. npm run test:corpus -- test/engine/history
import { afterAll, it } from "vitest";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { HistoryPlay } from "./random-history.js";
import { Deal, startHost } from "./support.js";

const { SEED = "1", STEPS = "25", CORPUS = "bonterms.*nda|HC019|RP03[46]|testWORD_features" } = process.env;
const names = corpusNames("contracts", "variety", "revisions").filter((name) => new RegExp(CORPUS, "i").test(name));
const host = await startHost();
afterAll(host.close);

it.for(names)("a random history keeps every promise on %s", { timeout: 600_000 }, async (name) => {
  await new HistoryPlay(new Deal(host), Number(SEED) * 7919 + name.length).run(readCorpus(name), Number(STEPS));
});
