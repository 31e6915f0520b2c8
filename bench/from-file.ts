import { readFileSync } from "node:fs";
import { documentOf, readSnapshot } from "../src/engine/model/snapshot.js";
import type { BenchDocument } from "./documents.js";

/** Any file. Its phrases are five words that occur once, one from each paragraph that has such words. */
export function fromFile(path: string): BenchDocument {
  const docx = readFileSync(path);
  const { blocks, allBlocks } = documentOf(readSnapshot({ docx }));
  const whole = allBlocks.map(({ text }) => text.toLowerCase().replace(/\s/g, " ")).join("\n");
  const phrases = blocks
    .flatMap(({ text }) => /(?<= )(?:[a-z]{2,} ){4}[a-z]{3,}(?= )/.exec(text) ?? [])
    .filter((phrase) => whole.indexOf(phrase) === whole.lastIndexOf(phrase));
  if (phrases.length === 0) throw new Error(`${path} has no phrase of five words that occurs only once.`);
  return { docx, phrases };
}
