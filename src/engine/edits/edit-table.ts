import { commentOperation, createComment, updateComment } from "../comments/edit-comments.js";
import { counterChange } from "../review/counter.js";
import { withdrawChange } from "../review/withdraw.js";
import { setCell } from "../tables/cells.js";
import { columnOperation, editColumn } from "../tables/columns.js";
import { createTable } from "../tables/create.js";
import { editRow, rowOperation } from "../tables/rows.js";
import type { Transaction } from "../transaction/transaction.js";
import { deleteContent } from "./delete.js";
import { format, formatOperation } from "./format.js";
import { insertFootnote } from "./insert-footnote.js";
import { insertHeading, insertListItems, insertParagraphs } from "./insert-paragraphs.js";
import { move } from "./move.js";
import { insertText, replace } from "./replace.js";
import { joinParagraphs, splitParagraph } from "./split-join.js";

export interface Edit {
  /** The receipt's `operation`. */
  readonly operation: string | ((request: never) => string);
  readonly apply: (tx: Transaction, request: never) => void;
}

export function operationOf({ operation }: Edit, request: object): string {
  return typeof operation === "string" ? operation : operation(request as never);
}

/** Each edit is an RPC that answers with a receipt, and a step of a plan. The key is the name of both. */
export const edits: Readonly<Record<string, Edit>> = {
  replace: { operation: "replace", apply: replace },
  insertText: { operation: "text.insert", apply: insertText },
  delete: { operation: "blocks.delete", apply: deleteContent },
  insert: {
    operation: ({ asListItem }) => (asListItem ? "lists.insert" : "create.paragraph"),
    apply: insertParagraphs,
  },
  insertHeading: { operation: "create.heading", apply: insertHeading },
  insertListItem: { operation: "lists.insert", apply: insertListItems },
  move: { operation: "blocks.move", apply: move },
  splitParagraph: { operation: "blocks.split", apply: splitParagraph },
  joinParagraphs: { operation: "blocks.join", apply: joinParagraphs },
  format: { operation: formatOperation, apply: format },
  setCell: { operation: "table.cell", apply: setCell },
  editRow: { operation: rowOperation, apply: editRow },
  editColumn: { operation: columnOperation, apply: editColumn },
  createTable: { operation: "tables.create", apply: createTable },
  insertFootnote: { operation: "footnotes.insert", apply: insertFootnote },
  createComment: { operation: "comments.create", apply: createComment },
  updateComment: { operation: commentOperation, apply: updateComment },
  counterChange: { operation: "trackChanges.counter", apply: counterChange },
  withdrawChange: { operation: "trackChanges.withdraw", apply: withdrawChange },
};
