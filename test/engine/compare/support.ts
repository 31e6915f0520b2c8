import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { DifferenceKind } from "../../../gen/morph/v1/compare_pb.js";
import { differences, redlineFaults } from "../../checker/index.js";
import { hasCorpus } from "../../support/corpus.js";
import { open, ourAuthor } from "../../support/engine.js";
import { judgeEdit, judgeSame } from "../../support/judge.js";
import { decided } from "../review/support.js";

export function compared(first: Uint8Array, file: Uint8Array, options = {}) {
  const document = open(first);
  return { document, response: document.run("compare", { file, ...options }) };
}

/** An empty header or footer reads as none. */
const textOf = ({ model }) =>
  model.blocks
    .flatMap(({ text, story }) => (text || (story !== Story.HEADER && story !== Story.FOOTER) ? text : []))
    .join("\n");

/** How the redline of two files falls short, in the checker's eyes and the engine's. Differences of content must all show. */
export async function faultsOf(first: Uint8Array, second: Uint8Array, { formatting = false } = {}) {
  const { document, response } = compared(first, second);
  const left = response.notShown
    .filter(({ kind }) => kind <= DifferenceKind.FORMATTING)
    .map((each) => JSON.stringify(each));
  const differs = (verdict: "accept" | "reject", file: Uint8Array) =>
    textOf(decided(document, verdict)) === textOf(decided(open(file), verdict)) ? [] : `our ${verdict} differs`;
  const { file } = document;
  const judged = hasCorpus
    ? [judgeEdit(first, file, ourAuthor), judgeSame(second, file, { formatting })]
    : [redlineFaults(first, file, ourAuthor)];
  judged.push(differences(second, file, { formatting }));
  return [left, differs("accept", second), differs("reject", first), ...(await Promise.all(judged))].flat();
}
