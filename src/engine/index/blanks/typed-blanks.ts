// The blanks that are plain text: brackets, braces, underscores and typed checkboxes.
import { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import { type Passage, passageText, wholePassage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import type { BlankPlace } from "./blank.js";

/** How many paragraphs a pair of brackets may span, and how deep pairs may nest. */
const LONGEST_SPAN = 40;
const DEEPEST = 8;
const SIGNS =
  /[[\]]|\{\{[^{}\n]{1,100}\}\}|\{[^{}\n]{1,100}\}|<<[^<>\n]{1,100}>>|«[^«»\s]{1,100}»|\([ \u00a0]{0,6}[xX✓✔]?[ \u00a0]{0,6}\)|[☐□◻⬜❑❒☑☒⌧⊠]|_{3,}/g;
const BOX = /^[[(]\s{0,6}([xX✓✔])?\s{0,6}[\])]$/;
const NOTE_WORDS = String.raw`(?:drafting|guidance|drafter['’]?s?|internal)\s+notes?|note\s+to\s+\w+|NTD`;
const NOTE = new RegExp(
  String.raw`^\[\s*(?:(?:${NOTE_WORDS}|(?:\w+\s+)?guidance|delete\s+(?:if|as|this|where))\b|(?:note|DN|instructions?)\s*[:–—-])`,
  "i",
);
const BARE_NOTE = new RegExp(String.raw`^\s*(?:${NOTE_WORDS})\s*:`, "i");
const PROMPT = /^\[\s*(?:insert|fill|describe|enter|specify|state|list|add|name|select|choose|provide|details)\b/i;
/** What stands in brackets in a finished contract too. */
const SETTLED =
  /^\[\s*(?:sic|reserved|not used|intentionally [a-z ]+|(?:the )?remainder of [^\]]*|signature pages? [^\]]*|end of [^\]]*)\.?\s*\]$/i;
const LAW_REPORT = /^\[\d{4}\] (?:\d+ )?[A-Z]{2}/;

interface Opening {
  readonly block: Block;
  readonly start: number;
  /** How many spots there were before it. Those after lie inside it. */
  readonly spots: number;
}

export function typedBlanksIn(all: readonly Block[]): BlankPlace[] {
  const spots: BlankPlace[] = [];
  let open: Opening[] = [];
  for (const block of all) {
    const { text } = block;
    if (open.length > 0)
      open = open.filter((each) => each.block.flow === block.flow && block.index - each.block.index < LONGEST_SPAN);
    if (BARE_NOTE.test(text)) {
      spots.push({ kind: BlankKind.DRAFTING_NOTE, passage: wholePassage([block]) });
      continue;
    }
    for (const { 0: sign, index: start } of text.matchAll(SIGNS)) {
      const end = start + sign.length;
      if (sign === "[") open = [...open.slice(1 - DEEPEST), { block, start, spots: spots.length }];
      else if (sign === "]") close(open.pop(), all, block, end, spots);
      else {
        const spot = spotOf(sign, { blocks: [block], start, end });
        if (spot) spots.push(spot);
      }
    }
  }
  return spots;
}

function spotOf(sign: string, passage: Passage): BlankPlace | undefined {
  if (sign.startsWith("_")) return { kind: BlankKind.UNDERSCORES, passage };
  if (sign.length === 1) return { kind: BlankKind.CHECKBOX, passage, isChecked: "☑☒⌧⊠".includes(sign) };
  if (!sign.startsWith("(")) return { kind: BlankKind.PLACEHOLDER, passage };
  // Without spaces, `(x)` is the tenth item of a list.
  return /\s/.test(sign) ? checkboxOf(sign, passage) : undefined;
}

/** A pair of empty brackets is a checkbox where it heads an option, and a placeholder within a sentence. */
function checkboxOf(sign: string, passage: Passage): BlankPlace | undefined {
  const [box, tick] = BOX.exec(sign) ?? [];
  const { text } = passage.blocks[0] as Block;
  const [before, after] = [
    text.slice(Math.max(0, passage.start - 12), passage.start),
    text.slice(passage.end, passage.end + 12),
  ];
  const headsOption = /(?:^|[\n\t])\s*$/.test(before) && /^(?:\s*\t|\s+\p{Lu})/u.test(after);
  const isAnswer = /\b(?:yes|no):?\s*$/i.test(before) || /^\s*(?:yes|no)\b/i.test(after);
  return box && (headsOption || isAnswer)
    ? { kind: BlankKind.CHECKBOX, passage, isChecked: tick !== undefined }
    : undefined;
}

function close(
  opening: Opening | undefined,
  all: readonly Block[],
  last: Block,
  end: number,
  spots: BlankPlace[],
): void {
  if (!opening) return;
  const { block, start } = opening;
  const passage = { blocks: block === last ? [block] : all.slice(block.index, last.index + 1), start, end };
  const text = passageText(passage);
  if (SETTLED.test(text) || LAW_REPORT.test(block.text.slice(start, start + 16))) return;
  const hasInner = spots.slice(opening.spots).some(({ kind }) => kind !== BlankKind.UNDERSCORES);
  const isPlaceholder =
    PROMPT.test(text) || !/\p{L}{2}/u.test(text) || (!hasInner && text.trim().split(/\s+/, 10).length <= 8);
  const kind = NOTE.test(text)
    ? BlankKind.DRAFTING_NOTE
    : isPlaceholder
      ? BlankKind.PLACEHOLDER
      : BlankKind.OPTIONAL_TEXT;
  // Only optional wording has blanks of its own inside it.
  if (kind !== BlankKind.OPTIONAL_TEXT) spots.length = opening.spots;
  spots.splice(opening.spots, 0, checkboxOf(text, passage) ?? { kind, passage });
}
