// Judges whether a copy was made from the base, by the paragraphs that it has with its changes rejected.
import { MorphError } from "../../../errors/morph-error.js";
import { changesOf } from "../../index/changes/changes.js";
import { commentsOf } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import { tokensOf } from "../../text/tokens.js";
import { ItemReader } from "./item-reader.js";

/** A file that a copy may have been made from. It is opened only if it is needed. */
export interface PossibleBase {
  readonly name: string;
  readonly open: () => Document;
}

/** The share of the shorter text, and of the base's, that a descendant keeps at the least. */
const LEAST_KEPT = { ofShorter: 0.5, ofBase: 0.2 };
/** In a text of fewer words, a few edits leave no pair of words as it was. */
const SHORT_TEXT = 40;
/** Another version is the likelier one with this many times the evidence. */
const ODDS = 4;

class Reading {
  /** With pending changes rejected. */
  readonly paragraphs: readonly string[];
  readonly #either: ReadonlySet<string>;
  /** Its pending changes and comments. */
  readonly work: ReadonlySet<string>;

  constructor(document: Document) {
    this.paragraphs = new ItemReader(document).originalParagraphs().filter((text) => text.trim() !== "");
    this.#either = new Set([...this.paragraphs, ...document.blocks.map(({ text }) => text)]);
    const changes = changesOf(document).map(({ before, after }) => `${before}\0${after}`);
    this.work = new Set([...changes, ...[...commentsOf(document).values()].map(({ text }) => text)]);
  }

  explains(paragraph: string): boolean {
    return this.#either.has(paragraph);
  }
}

const lengthOf = (texts: readonly string[]): number => texts.reduce((sum, { length }) => sum + length, 0);

/** At least 1 if the copy keeps enough of a version. */
function likenessOf(version: Reading, copy: Reading): number {
  const score = (kept: number, own: number, other: number): number =>
    own === 0 ? 1 : Math.min(kept / Math.min(own, other || 1) / LEAST_KEPT.ofShorter, kept / own / LEAST_KEPT.ofBase);
  const whole = lengthOf(copy.paragraphs.filter((text) => version.explains(text)));
  const quick = score(whole, lengthOf(version.paragraphs), lengthOf(copy.paragraphs));
  if (quick >= 1) return quick;
  const [own, other] = [version, copy].map(({ paragraphs }) =>
    paragraphs.flatMap((text) =>
      tokensOf(text.toLowerCase()).flatMap((token) => (/[\p{L}\p{N}]/u.test(token.text) ? token.text : [])),
    ),
  ) as [string[], string[]];
  const size = own.length < SHORT_TEXT ? 1 : 3;
  const phrasesOf = (words: readonly string[]): Set<string> =>
    new Set(words.map((_, at) => words.slice(at, at + size).join(" ")));
  const [ours, theirs] = [phrasesOf(own), phrasesOf(other)];
  return score([...theirs].filter((phrase) => ours.has(phrase)).length, ours.size, theirs.size);
}

/** How many of the copy's paragraphs, and of its changes and comments, one version accounts for and another does not. */
function evidenceFor(version: Reading, against: Reading, copy: Reading): { text: number; work: number } {
  return {
    text: copy.paragraphs.filter((text) => version.explains(text) && !against.explains(text)).length,
    work: [...copy.work].filter((each) => version.work.has(each) && !against.work.has(each)).length,
  };
}

/**
 * Refuses a copy that is another document, or that has the settled text of another version. Returns a warning if it
 * only has pending changes of a later one. `current` is named only if nothing else fits, as it holds what was combined.
 */
export function requireDescent(
  copy: Document,
  base: PossibleBase,
  others: readonly PossibleBase[],
  current: PossibleBase,
): string | undefined {
  const [theirs, ours] = [new Reading(copy), new Reading(base.open())];
  if (likenessOf(ours, theirs) < 1) {
    const fits = [...others, current].map((version) => ({
      ...version,
      likeness: likenessOf(new Reading(version.open()), theirs),
    }));
    const [best] = fits.filter(({ likeness }) => likeness >= 1).sort((a, b) => b.likeness - a.likeness);
    throw notFrom(base.name, best?.name, "It has too little of that version's text.");
  }
  const rivals = others.flatMap(({ name, open }) => {
    const reading = new Reading(open());
    const [pro, contra] = [evidenceFor(reading, ours, theirs), evidenceFor(ours, reading, theirs)];
    const settled = new Set(reading.paragraphs);
    const isSettled = theirs.paragraphs.some((text) => settled.has(text) && !ours.explains(text));
    const [weight, doubt] = [pro.text + pro.work, contra.text + contra.work];
    return weight > 0 && weight >= ODDS * doubt ? { name, lead: weight - doubt, isSettled } : [];
  });
  const [best] = rivals.sort((a, b) => b.lead - a.lead);
  if (best?.isSettled)
    throw notFrom(base.name, best.name, "Where the two versions differ, it reads as the other does.");
  return (
    best &&
    `The copy has changes that are in version "${best.name}". If it was made from that, combine it again with that base, to learn what became of them.`
  );
}

function notFrom(base: string, best: string | undefined, why: string): MorphError {
  const fit = best ? `Version "${best}" fits it best.` : "No version fits it better.";
  return new MorphError("VALIDATION", `The copy does not descend from version "${base}". ${why} ${fit}`, {
    detail: { field: "base", suggestion: best },
    nextAction: best
      ? `Nothing was changed. Send the same request with base "${best}".`
      : "Nothing was changed. Check that it is the right file. To redline the document against it anyway, call /document/compare.",
  });
}
