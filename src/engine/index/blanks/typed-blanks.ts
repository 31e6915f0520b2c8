// The blanks that are plain text: brackets, braces, underscores and typed checkboxes.

import { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import { type Passage, passageText, wholePassage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { rememberedInText } from "../../model/remembered.js";
import { BOXES, hasTick, isBox, TICKS } from "../../text/boxes.js";
import type { BlankWords } from "../../text/languages/language.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { matchesIn } from "../../text/matches.js";
import type { BlankPlace } from "./blank.js";
import { standsForAnswer } from "./marks.js";

/** How many paragraphs a pair of brackets may span, and how deep pairs may nest. */
const LONGEST_SPAN = 40;
const DEEPEST = 8;
const words = (field: keyof BlankWords): string => inAnyLanguage(({ blanks }) => blanks[field]);
const SIGNS = new RegExp(
  [
    /[[\]【】［］]/.source,
    /\{\{[^{}\n]{1,100}\}\}|\$?\{[^{}\n]{1,100}\}|<<[^<>\n]{1,100}>>|«[^«»\s]{1,100}»/.source,
    String.raw`<\p{L}[^<>\n\t@=]{0,80}>`,
    String.raw`\([ \u00a0]{0,6}[xX${TICKS}]?[ \u00a0]{0,6}\)|[${BOXES}]`,
    /[_＿]{3,}|(?:\.{5}|…[.…])[.…]*|(?:\. ){5,}\./.source,
    /●+|[○〇×]{2,}/.source,
    `(?:X(?:X|[,.]XX)|xx)[Xx]*(?:[-/.,:][Xx]+)*|${words("undecided")}`,
  ].join("|"),
  "gu",
);
const BOX = new RegExp(String.raw`^[[(]\s{0,6}([xX${TICKS}])?\s{0,6}[\])]$`);
const starting = (pattern: string): RegExp => new RegExp(String.raw`^\s*${pattern}`, "isu");
/** A note may have a number before its title. */
const NOTE = starting(String.raw`(?:\w{1,3}\.\s+)?${words("note")}(?!\p{sc=Latin})`);
const BARE_NOTE = starting(String.raw`${words("note")}\s*[:：]`);
const INSTRUCTION = starting(words("instruction"));
/** `[Use if there is a guarantor: The Guarantor shall pay.]` is wording, which striking the notes must leave. */
const LEADS_WORDING = /^(?:[^\s:：]+\s+){2,}[^\s:：]+[:：]\s*\S/;
const IMPERATIVE = starting(words("imperative"));
const PROMPT = starting(words("prompt"));
const SETTLED = starting(String.raw`${words("settled")}[.。]?\s*$`);
const YES_OR_NO = words("yesOrNo");
const ANSWER_BEFORE = new RegExp(String.raw`(?<!\p{L})${YES_OR_NO}:?\s*$`, "iu");
const ANSWER_AFTER = new RegExp(String.raw`^\s*${YES_OR_NO}(?!\p{L})`, "iu");
const LAW_REPORT = /^\[\d{4}\] (?:\d+ )?[A-Z]{2}/;

interface Opening {
  readonly block: Block;
  readonly start: number;
  /** How many spots there were before it. Those after lie inside it. */
  readonly spots: number;
}

/** A paragraph that is a note as a whole has no other. */
const signsOf = rememberedInText((text) =>
  BARE_NOTE.test(text)
    ? [{ sign: text, start: 0, isNote: true }]
    : matchesIn(text, SIGNS).map(({ 0: sign, index }) => ({ sign, start: index, isNote: false })),
);

export function typedBlanksIn(all: readonly Block[]): BlankPlace[] {
  const spots: BlankPlace[] = [];
  let open: Opening[] = [];
  // Where some fields have no dollar sign, one that has it is an amount.
  let dollarIsText: boolean | undefined;
  for (const block of all) {
    const signs = signsOf(block);
    if (open.length > 0)
      open = open.filter((each) => each.block.flow === block.flow && block.index - each.block.index < LONGEST_SPAN);
    if (signs[0]?.isNote) {
      spots.push({ kind: BlankKind.DRAFTING_NOTE, passage: wholePassage([block]) });
      continue;
    }
    for (const { sign, start } of signs) {
      const end = start + sign.length;
      if (sign.startsWith("${")) dollarIsText ??= all.some((each) => /(?<![${]){[^{}\n]{1,100}}/.test(each.text));
      if ("[【［".includes(sign)) open = [...open.slice(1 - DEEPEST), { block, start, spots: spots.length }];
      else if ("]】］".includes(sign)) close(open.pop(), all, block, end, spots);
      else {
        const spot = spotOf(sign, {
          blocks: [block],
          start: start + (dollarIsText && sign.startsWith("$") ? 1 : 0),
          end,
        });
        if (spot) spots.push(spot);
      }
    }
  }
  return spots;
}

function spotOf(sign: string, passage: Passage): BlankPlace | undefined {
  if (isBox(sign)) return { kind: BlankKind.CHECKBOX, passage, isChecked: hasTick(sign) };
  if (!sign.startsWith("(")) {
    if (!standsForAnswer(sign, (passage.blocks[0] as Block).text, passage.end - sign.length)) return undefined;
    return { kind: /^[_＿.…]/.test(sign) ? BlankKind.UNDERSCORES : BlankKind.PLACEHOLDER, passage };
  }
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
  const isAnswer = ANSWER_BEFORE.test(before) || ANSWER_AFTER.test(after);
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
  const inner = text.slice(1, -1);
  // Japanese and Chinese set titles in thick brackets.
  const isTitle = text.startsWith("【") && start === 0 && spots.length === opening.spots && /\p{L}/u.test(inner);
  const isNote = isNoteToDrafter(inner.slice(0, 400));
  if ((isTitle && !isNote) || SETTLED.test(inner.slice(0, 120)) || LAW_REPORT.test(block.text.slice(start, start + 16)))
    return;
  const hasInner = spots
    .slice(opening.spots)
    .some((spot) => spot.kind === BlankKind.CHECKBOX || /^[[{]/.test(passageText(spot.passage)));
  const isPlaceholder =
    PROMPT.test(inner) || !/\p{L}{2}/u.test(text) || (!hasInner && text.trim().split(/\s+/, 10).length <= 8);
  const kind = isNote ? BlankKind.DRAFTING_NOTE : isPlaceholder ? BlankKind.PLACEHOLDER : BlankKind.OPTIONAL_TEXT;
  // Only optional wording has blanks of its own inside it.
  if (kind !== BlankKind.OPTIONAL_TEXT) spots.length = opening.spots;
  spots.splice(opening.spots, 0, checkboxOf(text, passage) ?? { kind, passage });
}

function isNoteToDrafter(text: string): boolean {
  const instructs = INSTRUCTION.test(text) || (/^\s*\p{Lu}/u.test(text) && IMPERATIVE.test(text));
  return NOTE.test(text) || (instructs && !LEADS_WORDING.test(text));
}
