// Chooses edits at random, and says what each does to a plain list of paragraphs.
import { Position, Side } from "../../../gen/morph/v1/addresses_pb.js";
import { ListKind } from "../../../gen/morph/v1/block_edits_pb.js";
import { Alignment, Mark } from "../../../gen/morph/v1/formatting_pb.js";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { extentOf } from "../../../src/engine/index/outline/clauses.js";
import type { Document } from "../../../src/engine/model/document.js";
import { type Block, liesIn } from "../../../src/engine/model/records.js";
import type { randomOf } from "../../support/random.js";

/** New text for a block, or for a stretch of it. A blank line ends a paragraph, and `JOIN` runs into the next. */
export type Rewrite = [block: Block, text: string, start?: number, end?: number];

export interface RandomEdit {
  readonly name: string;
  readonly request: object;
  readonly rewrites?: Rewrite[];
  /** Paragraphs that appear, wherever the rules of placement put them. */
  readonly adds?: string[];
}

export interface AimedEdit extends RandomEdit {
  readonly kind: string;
  readonly block: Block;
}

export const JOIN = "\0";
const WORDS = ["zebra", "Quince", "yak & <ox>", "ζέβρα", "walrus"];

/** The ids of pending changes, by whether the author made them. */
export interface Changes {
  readonly own: string[];
  readonly others: string[];
}

type Random = ReturnType<typeof randomOf>;

/** The edits that can be aimed at a block, by kind: those for any block, then any for its cell. Some give nothing. */
export function editsAt(model: Document, block: Block, random: Random, changes: Changes) {
  const { id: blockId, text, cell } = block;
  const word = () => `${random.pick(WORDS)} ${random.below(1000)}x`;
  const words = (count: number) => Array.from({ length: count }, word);
  const paragraphs = words(random.pick([1, 1, 2]));
  const content = paragraphs.join("\n\n");
  const side = random.pick([Side.BEFORE, Side.AFTER]);
  const position = random.pick([
    ...[Position.BEFORE, Position.AFTER].flatMap((each) => [each, each, each, each]),
    Position.DOCUMENT_START,
    Position.DOCUMENT_END,
  ]);

  const tokens = [...text.matchAll(/\S+/g)];
  const at = random.below(tokens.length);
  const last = tokens[Math.min(at + random.below(3), tokens.length - 1)];
  const [start, end] = last ? [tokens[at].index, last.index + last[0].length] : [0, 0];
  const oldText = text.slice(start, end);
  const isFindable = oldText !== "" && text.indexOf(oldText) === start;
  const phrase = { blockId, oldText, occurrence: 1 };
  const onPhrase = (name: string, request: object, becomes: string): RandomEdit | undefined =>
    isFindable
      ? {
          name,
          request: { ...phrase, ...request },
          rewrites: [[block, becomes, start, end]],
        }
      : undefined;

  const peers = model.blocks.filter(({ story, flow }) => story === block.story && flow.part === block.flow.part);
  const following = peers.filter(({ index, flow }) => index >= block.index && flow.noteId === block.flow.noteId);
  const next = following[1]?.flow === block.flow ? following[1] : undefined;
  const run = following.slice(0, 1 + random.below(block.story === model.blocks[0].story ? 6 : 1));
  const extent = () => extentOf(model, block).filter(({ story }) => story === block.story);
  const inside = (node) => peers.filter((each) => liesIn(each, node));
  const gone = (blocks: Block[]) => blocks.map((each): Rewrite => [each, ""]);
  /** A merged cell whose row goes leaves its text to the cell below, if that stays. */
  const striking = (blocks: Block[]) => {
    const goes = (row) => row.isStruck || inside(row).every((each) => blocks.includes(each));
    const heirOf = ({ row, column }) =>
      row.table.rows
        .slice(row.table.rows.indexOf(row))
        .find((each) => !goes(each))
        ?.cells.find((each) => each.column === column);
    const stays = ({ cell }) => cell?.merge === "restart" && goes(cell.row) && heirOf(cell)?.merge === "continue";
    return { rewrites: gone(blocks), adds: blocks.filter(stays).map((each) => each.text) };
  };
  const moving = (blocks: Block[], request: object): RandomEdit => ({
    name: "move",
    request: { anchorId: random.pick(peers).id, position, ...request },
    rewrites: gone(blocks),
    adds: blocks.map((each) => each.text),
  });
  const adding = (name: string, request: object, adds = paragraphs): RandomEdit => ({
    name,
    request: { blockId, content, position, ...request },
    adds,
  });

  const answering = (name: string, ids: string[]): RandomEdit | undefined =>
    ids.length > 0 ? { name, request: { changeId: random.pick(ids) } } : undefined;

  const everywhere: Record<string, () => RandomEdit | undefined> = {
    replace: () => onPhrase("replace", { newText: content }, content),
    rewrite: () => ({ name: "replace", request: { blockId, newText: content }, rewrites: [[block, content]] }),
    markdown: () => onPhrase("replace", { newText: "**a** [b](https://example.com/)", markdown: true }, "a b"),
    replaceAcross: () =>
      next && {
        name: "replace",
        request: { blockId, throughBlockId: next.id, newText: content },
        rewrites: [[block, content], ...gone([next])],
      },
    replaceAll: () =>
      /^[a-z]{4,}$/.test(oldText)
        ? {
            name: "replaceAll",
            request: { oldText, newText: "okapi" },
            rewrites: model.blocks.flatMap((each) =>
              [...each.text.matchAll(new RegExp(oldText, "g"))].map(
                ({ index }): Rewrite => [each, "okapi", index, index + oldText.length],
              ),
            ),
          }
        : undefined,
    insertText: () =>
      onPhrase("insertText", { content, position: side }, side === Side.BEFORE ? content + oldText : oldText + content),
    deletePhrase: () => onPhrase("delete", {}, ""),
    deleteBlock: () => ({ name: "delete", request: { blockId }, rewrites: gone([block]) }),
    deleteRun: () => ({ name: "delete", request: { blockId, throughBlockId: run.at(-1).id }, ...striking(run) }),
    deleteClause: () => ({ name: "delete", request: { blockId, withSubclauses: true }, ...striking(extent()) }),
    insert: () => adding("insert", {}),
    heading: () => adding("insertHeading", { level: 1 + random.below(3) }),
    listItem: () => adding("insertListItem", { listLevel: random.pick([undefined, undefined, 0, 1, 2]) }),
    newList: () => adding("insertListItem", { newList: random.pick([ListKind.BULLET, ListKind.NUMBERED]) }),
    moveBlock: () => moving([block], { blockId, withSubclauses: false }),
    moveClause: () => moving(extent(), { blockId }),
    split: () => onPhrase("splitParagraph", {}, `\n\n${oldText}`),
    join: () =>
      next && { name: "joinParagraphs", request: { blockId }, rewrites: [[block, JOIN, text.length, text.length]] },
    mark: () => {
      const mark = random.pick([Mark.BOLD, Mark.ITALIC, Mark.UNDERLINE, Mark.STRIKE, Mark.HIGHLIGHT]);
      return isFindable ? { name: "format", request: { ...phrase, mark, on: random.chance(0.7) } } : undefined;
    },
    paragraphFormat: () => {
      const format = random.pick([
        { alignment: random.pick([Alignment.LEFT, Alignment.CENTER, Alignment.JUSTIFY]) },
        { paragraphStyle: random.pick(model.styles.names("paragraph")) ?? "", alignment: Alignment.RIGHT },
        { listLevel: random.below(3) },
      ]);
      return { name: "format", request: { blockId, ...format } };
    },
    table: () => {
      const rows = [words(2), words(2)];
      const request = { blockId, position, rows: rows.map((cells) => ({ cells })), headerRow: true };
      return { name: "createTable", request, adds: rows.flat() };
    },
    footnote: () => (isFindable ? { name: "insertFootnote", request: { ...phrase, content: word() } } : undefined),
    comment: () => onPhrase("replace", { newText: content, comment: "Why?" }, content),
    counter: () => answering("counterChange", changes.others),
    withdraw: () => answering("withdrawChange", changes.own),
  };
  if (!cell) return [everywhere];
  const { row } = cell;
  const isColumn = ({ span, column }) => span === 1 && column === cell.column;
  // Text for a cell that is merged with those above goes to the first of them.
  const leader =
    row.table.rows
      .slice(0, row.table.rows.indexOf(row) + 1)
      .flatMap(({ cells }) => cells.filter(({ column, isStruck }) => column === cell.column && !isStruck))
      .findLast(({ merge, row }) => merge !== "continue" && !row.isStruck) ?? cell;
  const insertion = (name: string): RandomEdit => {
    const cells = words(random.below(2));
    return { name, request: { blockId, position: side, cells }, adds: cells };
  };
  const deletion = (name: string, blocks: Block[]): RandomEdit => ({
    name,
    request: { blockId, action: TableAction.DELETE },
    ...striking(blocks),
  });
  const inCell: typeof everywhere = {
    cell: () => ({
      name: "setCell",
      request: { blockId: cell.id, text: content },
      rewrites: inside(leader).map((each, i) => [each, i === 0 ? content : ""]),
    }),
    clearCell: () => ({ name: "setCell", request: { blockId: cell.id, text: "" }, rewrites: gone(inside(leader)) }),
    insertRow: () => insertion("editRow"),
    deleteRow: () => deletion("editRow", inside(row)),
    insertColumn: () => insertion("editColumn"),
    deleteColumn: () =>
      deletion("editColumn", row.table.rows.flatMap(({ cells }) => cells.filter(isColumn)).flatMap(inside)),
    deleteTable: () => ({ name: "delete", request: { blockId: row.table.id }, rewrites: gone(inside(row.table)) }),
    moveTable: () => moving(inside(row.table), { blockId: row.table.id }),
    besideTable: () => adding("insert", { blockId: row.table.id }),
  };
  return [everywhere, inCell];
}
