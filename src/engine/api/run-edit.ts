import { AddressKind } from "../../../gen/morph/v1/addresses_pb.js";
import { ChangeMode } from "../../../gen/morph/v1/receipt_pb.js";
import type { Transaction } from "../edit/transaction/transaction.js";
import type { Block } from "../model/records.js";
import { blockTypeOf } from "../model/traits.js";
import { commitWithComment, type Receipt } from "../ops/receipt.js";
import { type Edit, receiptOperationOf } from "./edit-table.js";

/** Where the original service's receipts name the block that an operation made. */
const NEW_BLOCK_KEYS: Record<string, "paragraph" | "heading" | "item"> = {
  "create.paragraph": "paragraph",
  "create.heading": "heading",
  "lists.insert": "item",
};

/** Runs one edit as a call of its own. */
export function runEdit(tx: Transaction, edit: Edit, request: { readonly comment?: string }): Receipt {
  const operation = receiptOperationOf(edit, request);
  edit.apply(tx, request as never);
  const receipt = commitWithComment(tx, operation, request.comment);
  const [key, nodeId] = [NEW_BLOCK_KEYS[operation], receipt.newBlockIds?.[0]];
  if (key && nodeId)
    receipt[key] = {
      kind: AddressKind.BLOCK,
      nodeType: blockTypeOf(tx.document, tx.document.find(nodeId) as Block),
      nodeId,
    };
  if (operation === "replace") {
    receipt.document = receipt.context = { revision: receipt.afterRevision };
    receipt.receipt = { success: true };
  }
  if (operation.startsWith("comments.")) {
    Object.assign(receipt, { id: receipt.commentId, changeMode: ChangeMode.DIRECT, trackedUnsupported: true });
  }
  return receipt;
}
