// The blanks that a finished contract has: the lines to sign on, and those of the forms that it attaches.
import { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import type { Blank } from "../../index/blanks/blank.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import { firstBlock } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { introduces, isBlank, isClosing } from "../../text/cues.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { isInCapitals } from "../../text/letter-case.js";

const wordsOf = (field: "signs" | "signer" | "formTitle"): RegExp =>
  new RegExp(
    String.raw`(?<!\p{sc=Latin})${inAnyLanguage(({ proofreading }) => proofreading[field])}(?!\p{sc=Latin})`,
    "iu",
  );
const [SIGNS, SIGNER, FORM_TITLE] = [wordsOf("signs"), wordsOf("signer"), wordsOf("formTitle")];

/** How many paragraphs a signature block reaches from its word for signing, and how long its lines are. */
const REACH = 14;
const LONGEST_LINE = 160;
const LONGEST_LABEL = 60;
const LONGEST_SIGNING = 16;
const BETWEEN_LABELS = /[\t\n_…]|\.{3}/;
const LINE = /[_.…]{3,}/g;

/** Whether it ends in a colon, or in the middle of a sentence. */
const leadsOn = (text: string): boolean => introduces(text) || /\s\p{Ll}+\s*$/u.test(text.slice(-LONGEST_SIGNING));

function isAboutSigning(text: string): boolean {
  const isShort = text.length < 4 * LONGEST_LINE && text.replace(LINE, "").length < LONGEST_LINE;
  return isClosing(text) || (isShort && SIGNS.test(text));
}

export function signatureLineTest(document: Document): (blank: Blank) => boolean {
  const { blocks } = document;
  const known = new Map<Block, boolean>();
  const signs = (block: Block): boolean => cached(known, block, () => isAboutSigning(block.text));
  return ({ kind, passage, text: own }) => {
    const isNamed = kind === BlankKind.PLACEHOLDER && own.length < LONGEST_LABEL && SIGNS.test(own);
    if (kind !== BlankKind.UNDERSCORES && kind !== BlankKind.CONTROL) return isNamed;
    const block = firstBlock(passage);
    const { text, index, cell } = block;
    const before = text.slice(Math.max(0, passage.start - LONGEST_LINE), passage.start).trimEnd();
    const rowLabel = cell && cell.column > 0 ? cell.row.cells[0]?.anchor : undefined;
    const ownLabel = before.split(BETWEEN_LABELS).at(-1) as string;
    const label = isBlank(before) && rowLabel ? (document.find(rowLabel) as Block).text.trim() : ownLabel;
    const after = text.slice(passage.end, passage.end + LONGEST_LABEL).split(BETWEEN_LABELS, 1)[0] as string;
    if (/[$£€¥]\s*$/.test(label) || /^\s?%/.test(after)) return false;
    if (SIGNS.test(`${label.slice(-LONGEST_SIGNING)}_`) && label.endsWith(":")) return true;
    const near = blocks.slice(Math.max(0, index - REACH), index + REACH / 2);
    const isInBlock = near.some(signs);
    if (!/\p{L}/u.test(label) && !/^\s*\p{Ll}/u.test(after) && text.length < 4 * LONGEST_LINE) {
      // A line that nothing leads up to is a rule, or has its signer's name below it.
      const above = near.findLast((each) => each.index < index && !isBlank(each.text));
      return isInBlock || (kind === BlankKind.UNDERSCORES && isBlank(label + after) && !leadsOn(above?.text ?? ""));
    }
    return (
      isInBlock &&
      label.length < LONGEST_LABEL &&
      (SIGNS.test(`${label}_`) || SIGNER.test(label) || isInCapitals(label))
    );
  };
}

/** How many paragraphs at the head of a schedule may hold its title. */
const TITLE_LINES = 6;

/** Gives the schedule around a block that is a form by its title. */
export function formTest(document: Document): (block: Block) => Clause | undefined {
  const outline = outlineOf(document);
  const isForm = (division: Clause): boolean => {
    const head = document.blocks.slice(division.index, Math.min(division.end, division.index + TITLE_LINES));
    return head.some(({ text }) => text.length < LONGEST_LINE && FORM_TITLE.test(text.trim()));
  };
  // A file that is one form as a whole is the document to be signed.
  const first = outline.clauses.find(({ isScope, scope }) => !isScope && !scope)?.index ?? Number.POSITIVE_INFINITY;
  const forms = new Set(
    outline.scopes.filter((each) => each.kind === "division" && each.index > first && isForm(each)),
  );
  return ({ index }) => {
    let found: Clause | undefined;
    for (let clause = outline.ownerOf(index); clause; clause = clause.parent) if (forms.has(clause)) found = clause;
    return found;
  };
}
