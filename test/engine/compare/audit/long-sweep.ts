// Audits single mutations of corpus files, and tallies the verdicts. Then it renders mutations that the audit did not
// call untracked, and lists any in which the words that can be seen changed.
//
//   npm run test:audit -- [MUTATIONS] [RENDERS] [FOLDER]
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readCorpus } from "../../../support/corpus.js";
import { converted, visibleWords } from "./libreoffice.js";
import { SMALL_FILES } from "./small-files.js";
import { sweep } from "./sweep.js";

const [mutations = "2400", renders = "320", folder = join(tmpdir(), "morph-sweep")] = process.argv.slice(2);
const SHOWN_PARTS = /^word\/(document|styles|numbering|settings|header\d*|footer\d*|footnotes|theme\/theme\d*)\.xml$/;

/** Letters and digits by their number, as a word may break at another place. */
function lettersOf(words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const letter of words.join("").match(/[\p{L}\p{N}]/gu) ?? []) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  return counts;
}

/** On more or fewer pages, headers and page numbers repeat more or less often, so only new and lost words count. */
function differenceOf(was: ReturnType<typeof visibleWords>, now: ReturnType<typeof visibleWords>): string[] {
  const [ours, theirs] = [lettersOf(was.words), lettersOf(now.words)];
  if (ours.size === theirs.size && [...ours].every(([letter, count]) => theirs.get(letter) === count)) return [];
  const counts = new Map<string, number>();
  for (const word of was.words) counts.set(word, (counts.get(word) ?? 0) - 1);
  for (const word of now.words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const isRepeat = (word: string) =>
    was.pages !== now.pages && (/^\d+$/.test(word) || (was.words.includes(word) && now.words.includes(word)));
  return [...counts].flatMap(([word, count]) =>
    count === 0 || isRepeat(word) ? [] : `${count > 0 ? "+" : "-"}${word}`,
  );
}

function tallyVerdicts(): number {
  const tally = new Map<string, number>();
  const log: string[] = [];
  for (const [at, name] of SMALL_FILES.entries()) {
    for (const { verdict, seed, part, description } of sweep(
      readCorpus(name),
      Math.ceil(Number(mutations) / SMALL_FILES.length),
      at * 10_000,
    )) {
      tally.set(verdict, (tally.get(verdict) ?? 0) + 1);
      log.push([verdict, part, description, name, seed].join("\t"));
    }
  }
  writeFileSync(join(folder, "verdicts.tsv"), log.sort().join("\n"));
  for (const [verdict, count] of [...tally].sort()) console.log(String(count).padStart(6), verdict);
  console.log(`${log.length} mutations, listed in ${join(folder, "verdicts.tsv")}`);
  return tally.get("nothing") ?? 0;
}

function renderQuietOnes(): number {
  let [rendered, missed] = [0, 0];
  for (const [at, name] of SMALL_FILES.entries()) {
    const [sent, quiet] = [readCorpus(name), []];
    for (const each of sweep(sent, 5000, at * 10_000 + 5000, (part) => SHOWN_PARTS.test(part))) {
      if (/^(layout|passed|nothing)/.test(each.verdict)) quiet.push(each);
      if (quiet.length >= Number(renders) / SMALL_FILES.length) break;
    }
    const [original, ...pdfs] = converted([sent, ...quiet.map(({ file }) => file)], "pdf", folder);
    const was = visibleWords(original as string);
    for (const [i, pdf] of pdfs.entries()) {
      const words = pdf ? differenceOf(was, visibleWords(pdf)) : [];
      const { seed, part, description, verdict } = quiet[i];
      [rendered, missed] = [rendered + Number(pdf !== undefined), missed + Number(words.length > 0)];
      if (words.length > 0)
        console.log([name, seed, part, description, verdict, words.slice(0, 12).join(" ")].join(" | "));
    }
  }
  console.log(`${rendered} rendered that are not in untracked, of which ${missed} show other words`);
  return missed;
}

mkdirSync(folder, { recursive: true });
const faults = (Number(mutations) > 0 ? tallyVerdicts() : 0) + (Number(renders) > 0 ? renderQuietOnes() : 0);
process.exitCode = faults > 0 ? 1 : 0;
