// At length: PLAYS=200 npx vitest run test/engine/edits/random-separators.test.ts
import { it } from "vitest";
import { basicNumbering, basicStyles, docx, p } from "../../support/docx.js";
import { playAtRandom } from "./random-play.js";

const clause = (heading: string, text: string) =>
  p({ style: "Heading2", numId: 1, mark: "<w:vanish/><w:specVanish/>" }, heading) + p(text);

const contract = docx(
  [
    "The parties agree as follows.",
    clause("Payment Terms", ". The buyer pays within thirty days."),
    p({ numId: 1, level: 2 }, "by transfer or by cheque"),
    clause("Notices.", " Letters go to the head office."),
    clause("Waiver", ". Delay is no waiver."),
  ],
  { styles: basicStyles, numbering: basicNumbering },
);

/** In this play, a plan splits a paragraph's last words and joins it to the next. */
const SPLIT_AND_JOIN = 17;
const seeds = Array.from({ length: Number(process.env.PLAYS ?? 4) }, (_, seed) => seed + 1);
it.each([...new Set([...seeds, SPLIT_AND_JOIN])])(
  "random edits keep every promise on clauses with run-in headings, with seed %i",
  (seed) => playAtRandom(contract, seed, 3),
  600_000,
);
