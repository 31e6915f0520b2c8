// The outline that an agent finds its way by: clauses, schedules and headings, styled or typed, as one tree.
import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import type { Clause } from "../clauses/clause.js";
import { type Outline, outlineOf } from "../clauses/outline.js";
import { clip } from "../find/passage.js";
import { atomsOf } from "../model/atoms.js";
import type { Document } from "../model/document.js";
import type { Block } from "../model/records.js";
import { headingLevelOf } from "../model/traits.js";
import { readMarks } from "../styles/definitions.js";
import { type Paged, type PageRequest, pageOf } from "./paging.js";

export interface OutlineItem {
  readonly nodeId: string;
  /** Its depth in the tree, from 1. */
  readonly level: number;
  readonly text: string;
  readonly clause: string | undefined;
}

/** With the rest of the answer, this keeps an outline of no stated depth under 4,000 tokens. */
const TOKEN_BUDGET = 3200;
const LONGEST_TEXT = 70;
/** The rank of a heading that is only bold or in capitals. */
const TYPED = 10;

/** An estimate for JSON, on the high side: ids, capitals and digits take more tokens than words do. */
function tokensOf({ text, clause = "" }: OutlineItem): number {
  const costly = (text + clause).replace(/[a-z ]/g, "").length;
  return 24 + costly / 2.2 + (text.length + clause.length - costly) / 4;
}

/** The outline of a section, down to a depth or else as deep as stays short. */
export function outlinePageOf(
  document: Document,
  section: readonly Block[],
  request: PageRequest & { readonly depth?: number | undefined },
): Paged<OutlineItem> & { readonly deepest: number } {
  const all = itemsOf(document, section);
  const costs: number[] = [];
  for (const item of all) costs[item.level - 1] = (costs[item.level - 1] ?? 0) + tokensOf(item);
  let [fitting, spent] = [0, 0];
  for (const cost of costs) {
    spent += cost;
    if (spent <= TOKEN_BUDGET) fitting++;
  }
  // One clause or one title alone tells nothing.
  const least = all.filter(({ level }) => level === 1).length === 1 ? 2 : 1;
  const items = all.filter(({ level }) => level <= (request.depth ?? Math.max(fitting, least)));
  const keyOf = ({ nodeId }: OutlineItem): string => nodeId;
  const limit = request.limit ?? (request.depth ? undefined : countFitting(pageOf(items, request, keyOf).items));
  return { ...pageOf(items, { cursor: request.cursor, limit }, keyOf), deepest: costs.length };
}

function countFitting(items: readonly OutlineItem[]): number {
  let spent = 0;
  return items.filter((item) => {
    spent += tokensOf(item);
    return spent <= TOKEN_BUDGET;
  }).length;
}

interface Branch {
  readonly clause: Clause | undefined;
  /** A heading's level. */
  readonly rank: number | undefined;
}

function itemsOf(document: Document, section: readonly Block[]): OutlineItem[] {
  const outline = outlineOf(document);
  const items: OutlineItem[] = [];
  let path: Branch[] = [];
  for (const block of section) {
    if (block.story !== Story.BODY || outline.contents.has(block.index)) continue;
    const clause = outline.startingAt(block.index);
    const rank = clause ? headingLevelOf(document, block) : rankOf(document, outline, block);
    if (!clause && !rank) continue;
    const ended = path.findIndex((open) => open.clause && !open.clause.contains(block.index));
    if (ended >= 0) path = path.slice(0, ended);
    const endsHeading = (open: Branch | undefined): boolean =>
      open !== undefined && !open.clause && (clause?.isScope || (open.rank as number) >= (rank ?? TYPED));
    while (endsHeading(path.at(-1))) path.pop();
    path.push({ clause, rank });
    const text = clause ? outline.titleOf(clause) || outline.textOf(clause) : block.text;
    items.push({
      nodeId: block.id,
      level: path.length,
      text: clip(
        text
          .trim()
          .slice(0, 4 * LONGEST_TEXT)
          .replace(/\s+/g, " "),
        LONGEST_TEXT,
      ),
      clause: clause && outline.labelOf(clause),
    });
  }
  return items;
}

function rankOf(document: Document, outline: Outline, block: Block): number | undefined {
  const text = block.text.trim();
  if (text === "" || text.length > 160) return undefined;
  const level = headingLevelOf(document, block);
  if (level) return level;
  const isOutsideClauses = outline.ownerOf(block.index)?.isScope ?? true;
  const isShort = !block.cell && /^[\p{L}[][^\n\t_]{2,80}(?<![.,;])$/u.test(text);
  return isOutsideClauses && isShort && headsText(document, block) && standsOut(document, block) ? TYPED : undefined;
}

/** The lines of a cover page or a signature block look like headings, but head nothing. */
function headsText(document: Document, { index }: Block): boolean {
  const next = document.blocks.slice(index + 1, index + 4).find(({ text }) => text.trim() !== "");
  return next !== undefined && (next.cell !== undefined || next.text.length > 80);
}

function standsOut(document: Document, block: Block): boolean {
  if (/\p{Lu}/u.test(block.text) && !/\p{Ll}/u.test(block.text)) return true;
  const words = atomsOf(document.elementOf(block.first)).filter(
    ({ text, deletion }) => !deletion && /\p{L}/u.test(text),
  );
  return words.every(({ run }) => {
    const own = run.child("w:rPr");
    return readMarks(own).bold ?? document.styles.marks(block.last.styleId, own?.value("w:rStyle")).bold;
  });
}
