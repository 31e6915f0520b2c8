import type { MessageInitShape } from "@bufbuild/protobuf";
import type {
  InsertAfterParagraphRequest,
  InsertContentRequest,
  ReplaceInParagraphRequest,
  ReplaceInParagraphResponseSchema,
} from "../../../../gen/morph/v1/older_routes_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { insertParagraphs } from "../../ops/edit/insert-paragraphs.js";
import { replace } from "../../ops/edit/replace.js";
import { finishWrite, type Receipt } from "../receipt.js";

export function replaceInParagraph(
  tx: Transaction,
  request: ReplaceInParagraphRequest,
): MessageInitShape<typeof ReplaceInParagraphResponseSchema> {
  replace(tx, request);
  const receipt = finishWrite(tx, "replace-in-paragraph", request.comment);
  return { success: true, paraId: request.blockId, replacedText: request.newText, matchCount: 1, receipt };
}

export function insertAfterParagraph(
  tx: Transaction,
  { blockId, content, comment }: InsertAfterParagraphRequest | InsertContentRequest,
): Receipt {
  insertParagraphs(tx, { blockId, content });
  return finishWrite(tx, "insert-after-paragraph", comment);
}
