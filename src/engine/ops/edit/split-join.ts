import { Side } from "../../../../gen/morph/v1/addresses_pb.js";
import type { JoinParagraphsRequest, SplitParagraphRequest } from "../../../../gen/morph/v1/block_edits_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { inheritProperties } from "../../edit/steps/change-properties.js";
import { readNewText } from "../../edit/steps/new-text.js";
import { splice } from "../../edit/steps/splice.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { firstBlock } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { edgeOf, locateTarget } from "./replace.js";

export function splitParagraph(tx: Transaction, request: SplitParagraphRequest): void {
  const edge = edgeOf(locateTarget(tx, request), request.position === Side.AFTER ? "after" : "before");
  const { text, id } = firstBlock(edge);
  // The spaces between the two halves are struck too.
  const [start, end] = [
    text.slice(0, edge.start).replace(/(?<! ) +$/, "").length,
    text.length - text.slice(edge.end).replace(/^ +/, "").length,
  ];
  if (start === 0 || end === text.length) {
    throw new MorphError("NO_OP", `That place is at the edge of block ${id}, so there is nothing to split.`, {
      nextAction: "Send the phrase that should start the new paragraph. To add a paragraph, call /document/insert.",
    });
  }
  splice(tx, { ...edge, start, end }, [{ text: PARAGRAPH_BREAK }]);
}

export function joinParagraphs(tx: Transaction, request: JoinParagraphsRequest): void {
  const named = locateTarget(tx, request).blocks;
  const first = named[0] as Block;
  const next = tx.document.blocks.find(({ index, story }) => index > first.index && story === first.story);
  const blocks = named.length > 1 ? named : [first, next];
  tx.asOneChange(() => {
    for (const [i, block] of blocks.slice(1).entries()) {
      const previous = blocks[i] as Block;
      if (!block) throw new MorphError("INVALID_ANCHOR", `No paragraph follows ${first.id} for it to join.`);
      const hasSpace = /\s|^$/.test(previous.text.slice(-1)) || /^\s|^$/.test(block.text);
      splice(
        tx,
        { blocks: [previous, block], start: previous.text.length, end: 0 },
        readNewText(request.separator ?? (hasSpace ? "" : " ")),
      );
    }
    // The first mark that stays gives the joined paragraph its look, which should be that of the first.
    claimsOf(tx).mark(blocks.at(-1) as Block);
    const heir = blocks.find((block) => block?.separators.length) ?? (blocks.at(-1) as Block);
    inheritProperties(tx, tx.draft(heir).head, tx.draft(first).head);
  });
}
