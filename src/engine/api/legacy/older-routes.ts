import type { MessageInitShape } from "@bufbuild/protobuf";
import type {
  InsertAfterParagraphRequest,
  ReplaceInParagraphRequest,
  ReplaceInParagraphResponseSchema,
} from "../../../../gen/morph/v1/older_routes_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { insertParagraphs } from "../../ops/edit/insert-paragraphs.js";
import { replace } from "../../ops/edit/replace.js";
import type { Receipt } from "../../ops/receipt.js";
import { commitWithComment } from "../../ops/receipt.js";

export function replaceInParagraph(
  tx: Transaction,
  request: ReplaceInParagraphRequest,
): MessageInitShape<typeof ReplaceInParagraphResponseSchema> {
  replace(tx, request);
  const receipt = commitWithComment(tx, "replace-in-paragraph", request.comment);
  return { success: true, paraId: request.blockId, replacedText: request.newText, matchCount: 1, receipt };
}

export function insertAfterParagraph(
  tx: Transaction,
  { blockId, content, comment }: InsertAfterParagraphRequest,
): Receipt {
  insertParagraphs(tx, { blockId, content });
  return commitWithComment(tx, "insert-after-paragraph", comment);
}
