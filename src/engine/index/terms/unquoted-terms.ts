// Terms with neither quotes nor a verb. Only the drafter's habit shows that they are terms.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { SpanMark } from "../../../../gen/morph/v1/view_pb.js";
import type { Document } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import type { Block } from "../../model/records.js";
import { isClosing, opensSentence } from "../../text/cues.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { matchesIn } from "../../text/matches.js";
import { compareTerms } from "../../text/term-order.js";
import { termWords, UNQUOTED_TERM } from "../../text/term-words.js";
import { atomsOf } from "../../wml/atoms.js";
import { outlineOf } from "../outline/outline.js";
import { textFormatOf } from "../view/appearance.js";
import { bodyStartOf, kindBefore, namingOf } from "./namings.js";
import type { Definition } from "./term-definitions.js";

const NAME = String.raw`${UNQUOTED_TERM}|[\p{sc=Han}\p{sc=Katakana}ー]{2,12}`;
const TITLE = new RegExp(String.raw`^[（(]?${inAnyLanguage(({ terms }) => terms.glossary)}(?!\p{L})`, "iu");
const ANNOUNCES = new RegExp(
  inAnyLanguage(({ terms }) => terms.announces),
  "iu",
);
/** `Agent: the bank` and `Agent – the bank`. Converted files run one entry into the next, which only a colon shows. */
const ENTRY = new RegExp(
  String.raw`(?:^(${NAME})(?: \([^()]{1,12}\))?(?:\s?[:：]|\s[–—-]|\t|(\.)\s)|(?<=(?:\P{Lu}\.|\p{Lu}{2}\.|:) )(${NAME}):)\s*(?=\S)`,
  "gu",
);
const IN_BRACKETS = new RegExp(String.raw`\((?:${termWords("leads")},? )?${termWords("articles")}?(${NAME})\)`, "gu");
const FEWEST_ENTRIES = 3;
/** A heading with a full stop is an entry only in a list this long that is in alphabetical order. */
const FEWEST_HEADINGS = 6;
/** A list that is in no clause ends after this many paragraphs with no entry. */
const LONGEST_GAP = 8;
/** A stretch that is no list as a whole is read again from this many of the titles within it. */
const MOST_REREADS = 12;

const listOpenersOf = foundInBlocks((_, block) => (opensList(block) ? [block] : []));

/** The entries of lists under a title such as "Definitions", where most entries have no quotes. */
export function unquotedEntriesIn(document: Document, quoted: readonly Definition[]): Definition[] {
  const { blocks } = document;
  const taken = new Set(quoted.filter(({ isEntry }) => isEntry).map(({ block }) => block));
  const found: Definition[] = [];
  let [takenTo, readTo, rereads] = [0, 0, 0];
  for (const { index: at, story } of listOpenersOf(document)) {
    if (at < takenTo || story !== Story.BODY || outlineOf(document).contents.has(at)) continue;
    rereads = at < readTo ? rereads + 1 : 0;
    if (rereads > MOST_REREADS) continue;
    const list = listFrom(document, at, taken);
    readTo = Math.max(readTo, at + list.length);
    const entries = list.flatMap((block) => (taken.has(block) ? [] : entriesOf(block)));
    const [headings, marked] = [true, false].map((is) => entries.filter(({ isHeading }) => isHeading === is)) as [
      Entry[],
      Entry[],
    ];
    const isGlossary =
      headings.length >= FEWEST_HEADINGS && isAlphabetical(headings) && headings.length > marked.length;
    const kept = isGlossary ? headings : marked;
    const others = list.filter((block) => taken.has(block)).length;
    const sure = kept.length >= FEWEST_ENTRIES ? kept : kept.filter((entry) => isUsedAsTerm(blocks, entry));
    if (kept.length > others) found.push(...sure.map(({ definition }) => definition));
    if (kept.length + others >= FEWEST_ENTRIES || (sure.length > 0 && others === 0)) takenTo = at + list.length;
  }
  return found;
}

/** So short a list shows no habit. An entry of it counts if its name has its capital within a sentence elsewhere. */
function isUsedAsTerm(blocks: readonly Block[], { definition: { term, block, isEntry } }: Entry): boolean {
  const use = new RegExp(String.raw`\p{Ll}[ ’']${term}(?!\p{L}{3}|:| \p{Lu})`, "u");
  return isEntry && blocks.some((each) => each !== block && each.text.includes(term) && use.test(each.text));
}

function opensList({ text, cell }: Block): boolean {
  if (cell) return false;
  const opening = text.slice(bodyStartOf(text)).slice(0, 300);
  return (TITLE.test(opening) && opening.length < 60) || ANNOUNCES.test(opening);
}

function listFrom(document: Document, first: number, taken: ReadonlySet<Block>): Block[] {
  const owner = outlineOf(document).ownerOf(first);
  const hasBody = owner !== undefined && owner.end > first + 1;
  const list: Block[] = [];
  for (let at = first, gap = 0; at < (hasBody ? owner.end : document.blocks.length); at++) {
    const block = document.blocks[at] as Block;
    if (!hasBody && block.text !== "") gap = taken.has(block) || entriesOf(block).length > 0 ? 0 : gap + 1;
    if (block.story !== Story.BODY || gap > LONGEST_GAP || isClosing(block.text)) break;
    list.push(block);
  }
  return list;
}

interface Entry {
  readonly definition: Definition;
  readonly isHeading: boolean;
}

function entriesOf(block: Block): Entry[] {
  if (block.cell) return [];
  const body = bodyStartOf(block.text);
  const text = block.text.slice(body);
  return matchesIn(text, ENTRY).flatMap(({ 0: whole, 1: first, 2: stop, 3: later = "", index }) => {
    const written = first ?? later;
    if (opensSentence(written) || TITLE.test(written)) return [];
    const kind = kindBefore(text.slice(index + whole.length, index + whole.length + 120));
    return [
      { definition: { ...namingOf(written, body + index, kind, index === 0), block }, isHeading: stop !== undefined },
    ];
  });
}

function isAlphabetical(entries: readonly Entry[]): boolean {
  const terms = entries.map(({ definition }) => definition.term);
  return (
    terms.filter((term, at) => at > 0 && compareTerms(term, terms[at - 1] as string) < 0).length <= terms.length / 5
  );
}

/** Names in bold within brackets, as in "Acme Ltd (the **Seller**)". */
export function boldNamesIn(document: Document, block: Block): Definition[] {
  const { text } = block;
  if (!text.includes("(") || block.paragraphs.length > 1) return [];
  const names = matchesIn(text, IN_BRACKETS).filter(({ 1: name = "" }) => name.length > 2);
  if (names.length === 0) return [];
  const atoms = atomsOf(document.elementOf(block.first)).filter(({ deletion }) => !deletion);
  let [at, end] = [-1, 0];
  const isBoldAt = (offset: number): boolean => {
    while (end <= offset && at < atoms.length - 1) end += (atoms[++at]?.text ?? "").length;
    const run = atoms[at]?.run;
    return run !== undefined && textFormatOf(document, block.first, run, ReviewMode.FINAL).includes(SpanMark.BOLD);
  };
  return names.flatMap(({ 0: whole, 1: name = "", index }) => {
    const start = index + whole.lastIndexOf(name);
    const standsOut = !isBoldAt(Math.max(0, index - 2)) && isBoldAt(start);
    return standsOut ? [{ ...namingOf(name, start, DefinitionKind.INLINE, false), isWeak: true, block }] : [];
  });
}
