import { expect, it } from "vitest";
import { commentKeyOf } from "../../../src/engine/index/comments/internal-comments.js";
import { commentsOf } from "../../../src/engine/index/comments/threads.js";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { open } from "../../support/engine.js";
import { judgeEdit, judgeSame } from "../../support/judge.js";
import { holding, partsOf } from "./parts.js";

/** Parts and comments are meant to go, and the checker also sees what styles, pictures and embedded files lose. */
async function damageIn(before, after) {
  const faults = await Promise.all([judgeEdit(before, after), judgeSame(before, after)]);
  return faults.flat().filter((fault) => !/part lost|lost: (commentReference|part |w:)|^untracked:/.test(fault));
}

const marked = (name) => partsOf(readCorpus(name)).some(([, xml]) => xml.includes(":author="));
it.concurrent.each(corpusNames("contracts", "variety", "revisions").filter(marked))(
  "a scrubbed export of %s has no author's name and no internal comment",
  async (name) => {
    const doc = open(readCorpus(name));
    const comments = [...commentsOf(doc.model).values()];
    const internalComments = comments.slice(0, 1).map(commentKeyOf);
    const { file, warnings, withheldComments } = doc.run("export", { scrub: true }, undefined, { internalComments });
    const authors = partsOf(doc.original).flatMap(([, xml]) =>
      [...xml.matchAll(/(?<=:author="|<dc:creator>|<cp:lastModifiedBy>)[^"<]{4,}/g)].map(String),
    );
    const leaked = [...new Set(authors)].filter(
      (author) => !/^author$/i.test(author) && !warnings.join().includes(author),
    );
    expect(leaked.flatMap((author) => holding(file, author).map((part) => `${author} in ${part}`))).toEqual([]);
    expect([withheldComments, commentsOf(open(file).model).has(comments[0]?.id)]).toEqual([
      internalComments.length,
      false,
    ]);
    expect(await damageIn(doc.original, file)).toEqual([]);
  },
  120_000,
);
