import { expect, test } from "vitest";
import { revisionTags } from "../engine/review/support.js";
import { readCorpus } from "../support/corpus.js";
import { open } from "../support/engine.js";
import { judgeEdit } from "../support/judge.js";
import { startServer } from "../support/server.js";
import { orderForm, playThreeRounds } from "./three-rounds.js";

test("three rounds over REST end in the text that was agreed", async ({ onTestFinished }) => {
  const server = await startServer();
  onTestFinished(() => void server.stop());
  const sent = await playThreeRounds(server, readCorpus(orderForm));
  // The other turns also decide changes, and a second turn's author is no longer the only one of that name.
  const verdicts = [judgeEdit(sent[0].file, sent[1].file, sent[1].author), judgeEdit(sent[3].file, sent[5].file)];
  expect(await Promise.all(verdicts)).toEqual([[], []]);
  const { file } = sent.at(-1);
  const text = open(file).texts.join("\n");
  for (const agreed of [
    "fifth Working Day",
    "Living Wage above 3%;",
    "Response time\n8 hours",
    "Availability\n99%",
    "E-AUCTIONS:",
    "Head office\nDaily. Deep clean",
  ])
    expect(text).toContain(agreed);
  expect(revisionTags(file)).toEqual([]);
});
