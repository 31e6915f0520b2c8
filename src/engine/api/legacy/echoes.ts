// The fields in which the original service's receipts repeat what a receipt already says.
import { AddressKind } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeMode } from "../../../../gen/morph/v1/receipt_pb.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { blockTypeOf } from "../../model/traits.js";
import type { Receipt } from "../receipt.js";

export function echoReplace({ afterRevision: revision }: Receipt): Receipt {
  return { document: { revision }, context: { revision }, receipt: { success: true } };
}

export function echoComment({ commentId }: Receipt): Receipt {
  return { id: commentId, changeMode: ChangeMode.DIRECT, trackedUnsupported: true };
}

export function echoInsert(receipt: Receipt, document: Document, request: { readonly asListItem?: boolean }): Receipt {
  return request.asListItem ? echoListItem(receipt, document) : { paragraph: firstNewBlock(receipt, document) };
}

export function echoHeading(receipt: Receipt, document: Document): Receipt {
  return { heading: firstNewBlock(receipt, document) };
}

export function echoListItem(receipt: Receipt, document: Document): Receipt {
  return { item: firstNewBlock(receipt, document) };
}

function firstNewBlock({ newBlockIds: [nodeId] = [] }: Receipt, document: Document): Receipt["paragraph"] {
  if (!nodeId) return undefined;
  return { kind: AddressKind.BLOCK, nodeType: blockTypeOf(document, document.find(nodeId) as Block), nodeId };
}
