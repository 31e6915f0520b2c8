import type { Transaction } from "../edit/transaction/transaction.js";
import { commentOperation, createComment, updateComment } from "../ops/comments/edit-comments.js";
import { deleteContent } from "../ops/edit/delete.js";
import { format, formatOperation } from "../ops/edit/format.js";
import { insertFootnote } from "../ops/edit/insert-footnote.js";
import { insertHeading, insertListItems, insertParagraphs } from "../ops/edit/insert-paragraphs.js";
import { move } from "../ops/edit/move.js";
import { insertText, replace } from "../ops/edit/replace.js";
import { joinParagraphs, splitParagraph } from "../ops/edit/split-join.js";
import { counterChange } from "../ops/review/counter.js";
import { withdrawChange } from "../ops/review/withdraw.js";
import { setCell } from "../ops/tables/cells.js";
import { columnOperation, editColumn } from "../ops/tables/columns.js";
import { createTable } from "../ops/tables/create.js";
import { editRow, rowOperation } from "../ops/tables/rows.js";

export interface Edit {
  /** The receipt's `operation`. */
  readonly operation: string | ((request: never) => string);
  readonly apply: (tx: Transaction, request: never) => void;
}

export function receiptOperationOf({ operation }: Edit, request: object): string {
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
