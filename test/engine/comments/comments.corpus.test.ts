import { expect, it } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { open, ourAuthor } from "../../support/engine.js";
import { judgeEdit } from "../../support/judge.js";

const threadsOf = (doc) => doc.run("listComments").items;

it.each(corpusNames("variety").filter((name) => /comment/.test(name)))("answers every thread of %s", async (name) => {
  const doc = open(readCorpus(name));
  const threads = threadsOf(doc).filter(({ blockId }) => blockId);
  for (const { id } of threads) doc.run("updateComment", { commentId: id, action: CommentAction.REPLY, text: "Noted" });
  expect(
    threadsOf(doc.reopen())
      .filter(({ replies }) => replies.at(-1)?.text === "Noted")
      .map(({ id }) => id),
  ).toEqual(threads.map(({ id }) => id));
  expect(await judgeEdit(doc.original, doc.file, ourAuthor)).toEqual([]);
});
