// The outline that an agent finds its way by: clauses, schedules and headings, styled or typed, as one tree.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { Clause } from "../../index/outline/clause.js";
import { clauseStartingAt } from "../../index/outline/clauses.js";
import { doubtAbout } from "../../index/outline/doubts.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { isAllBold, titleKindOf } from "../../model/titles.js";
import { headingLevelOf } from "../../model/traits.js";
import { isBlank } from "../../text/cues.js";
import { isInCapitals } from "../../text/letter-case.js";
import { firstFitting, type Paged, type PageRequest, pageOf } from "../../text/paging.js";

export interface OutlineItem {
  readonly nodeId: string;
  /** Its depth in the tree, from 1. */
  readonly level: number;
  readonly text: string;
  readonly clause: string | undefined;
  /** How many entries right below it are left out. */
  readonly more?: number | undefined;
  /** Whether its clause may end elsewhere. */
  readonly doubtful?: true | undefined;
}

/** With the rest of the answer, this keeps an outline of no stated depth under 4,000 tokens. */
const TOKEN_BUDGET = 3200;
/** The keys, id and punctuation of an entry, as JSON within JSON. */
const ENTRY_CHARS = 72;
const LONGEST_TEXT = 70;
/** The rank of a heading that is only bold or in capitals. */
const TYPED = 10;
/** The rank of such words at the start of a row, as in a form or a table of definitions. */
const ROW_LABEL = 11;

/** An estimate for JSON, on the high side: ids, capitals and digits take more tokens than words do. */
function tokensOf({ text, clause = "" }: OutlineItem): number {
  const costly = (text + clause).replace(/[a-z ]/g, "").length;
  return 25 + costly / 2.2 + (text.length + clause.length - costly) / 4;
}

/** How much of an outline to give, and what an entry takes of that. */
interface Budget {
  readonly total: number;
  costOf(item: OutlineItem): number;
}

function budgetOf(maxChars: number | undefined): Budget {
  if (maxChars === undefined) return { total: TOKEN_BUDGET, costOf: tokensOf };
  return { total: maxChars, costOf: ({ text, clause = "" }) => ENTRY_CHARS + text.length + clause.length };
}

/** The outline of a section, down to a depth or else as far as stays short. */
export function outlinePageOf(
  document: Document,
  section: readonly Block[],
  request: PageRequest & { readonly depth?: number | undefined; readonly maxChars?: number | undefined },
): Paged<OutlineItem> & { readonly deepest: number } {
  const { depth, cursor } = request;
  const budget = budgetOf(request.maxChars);
  const branches = branchesOf(document, section);
  const opened = new Set(
    depth ? branches.filter(({ item }) => item.level < depth) : openedWithinBudget(branches, budget),
  );
  const items = branches
    .filter(({ parent }) => !parent || opened.has(parent))
    .map((branch) => ({
      ...branch.item,
      more: (!opened.has(branch) && branch.children.length) || undefined,
    }));
  const keyOf = ({ nodeId }: OutlineItem): string => nodeId;
  const limit =
    request.limit ??
    (depth ? undefined : firstFitting(pageOf(items, request, keyOf).items, budget.total, budget.costOf).length);
  const deepest = branches.reduce((most, { item }) => Math.max(most, item.level), 0);
  const page = pageOf(items, { cursor, limit }, keyOf);
  return { ...page, items: page.items.map((item) => ({ ...item, doubtful: isDoubtful(document, item) })), deepest };
}

function isDoubtful(document: Document, { nodeId }: OutlineItem): true | undefined {
  const clause = clauseStartingAt(document, document.find(nodeId) as Block);
  return clause && doubtAbout(outlineOf(document), clause) ? true : undefined;
}

/** Opens level after level. Of the first that does not fit whole, it opens what does, the longest parts first. */
function openedWithinBudget(branches: readonly Branch[], budget: Budget): Branch[] {
  const costOf = (level: readonly Branch[]): number => level.reduce((sum, { item }) => sum + budget.costOf(item), 0);
  let level = branches.filter(({ parent }) => !parent);
  let room = budget.total - costOf(level);
  // One clause or one title alone tells nothing, so it is opened even if that takes pages.
  if (level.length === 1) room = Math.max(room, costOf((level[0] as Branch).children));
  const opened: Branch[] = [];
  for (let isWhole = true; isWhole && level.length > 0; level = level.flatMap(({ children }) => children)) {
    for (const branch of level.toSorted((a, b) => b.blocks - a.blocks)) {
      const cost = costOf(branch.children);
      isWhole &&= cost <= room;
      if (cost > room) continue;
      opened.push(branch);
      room -= cost;
    }
  }
  return opened;
}

interface Branch {
  readonly item: OutlineItem;
  readonly clause: Clause | undefined;
  /** A heading's level. */
  readonly rank: number | undefined;
  readonly parent: Branch | undefined;
  readonly children: Branch[];
  /** How many blocks it covers. */
  blocks: number;
}

function branchesOf(document: Document, section: readonly Block[]): Branch[] {
  const outline = outlineOf(document);
  const branches: Branch[] = [];
  let path: Branch[] = [];
  for (const block of section) {
    for (const open of path) open.blocks++;
    if (block.story !== Story.BODY || outline.contentsLists.has(block.index)) continue;
    const clause = outline.startingAt(block.index);
    const rank = clause ? headingLevelOf(document, block) : rankOf(document, outline, block);
    if (!clause && !rank) continue;
    const ended = path.findIndex((open) => open.clause && !open.clause.contains(block.index));
    if (ended >= 0) path = path.slice(0, ended);
    const endsHeading = (open: Branch | undefined): boolean =>
      open !== undefined && !open.clause && (clause?.isScope || (open.rank as number) >= (rank ?? TYPED));
    while (endsHeading(path.at(-1))) path.pop();
    const words = clause ? outline.titleOf(clause) || outline.textOf(clause) : block.runInHeading || block.text;
    const text = clipText(
      words
        .replace(/^[\s:–—-]+/, "")
        .trim()
        .slice(0, 4 * LONGEST_TEXT)
        .replace(/\s+/g, " "),
      LONGEST_TEXT,
    );
    const item = { nodeId: block.id, level: path.length + 1, text, clause: clause && outline.labelOf(clause) };
    const branch: Branch = { item, clause, rank, parent: path.at(-1), children: [], blocks: 0 };
    branch.parent?.children.push(branch);
    path.push(branch);
    branches.push(branch);
  }
  return branches;
}

/** The rank of a block that starts no clause, if it belongs in the outline. */
function rankOf(document: Document, outline: Outline, block: Block): number | undefined {
  const level = headingLevelOf(document, block);
  if (level) return block.runInHeading || titleKindOf(document, block) ? level : undefined;
  const { cell } = block;
  const isOutsideClauses = outline.ownerOf(block.index)?.isScope ?? true;
  // A number that starts no clause is an amount or a date.
  if (!isOutsideClauses || /^\s*[\d(]/.test(block.text)) return undefined;
  if (cell && (cell.column > 0 || cell.anchor !== block.id)) return undefined;
  if (!titleKindOf(document, block) || (!cell && !headsText(document, block))) return undefined;
  return cell && cell.row.cells.length > 1 ? ROW_LABEL : TYPED;
}

/** The paragraphs of a cover page or a signature block look like headings, but head nothing. */
function headsText(document: Document, { index }: Block): boolean {
  const next = document.blocks.slice(index + 1, index + 4).find(({ text }) => !isBlank(text));
  if (!next) return false;
  return next.cell !== undefined || next.text.length > 80 || !(isInCapitals(next.text) || isAllBold(document, next));
}
