// Text that is still our pending insertion is in neither file once changes are rejected, so its look is compared first.
import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import type { Document } from "../../../../model/document.js";
import type { Piece } from "../../../../wml/pieces.js";
import type { PendingText } from "../change-outcomes.js";
import { AuditedFile } from "../reading/audited-file.js";
import { Formatting } from "../reading/formatting.js";
import { readSections, type Section } from "../reading/sections.js";
import type { Facts } from "../rules/facts.js";
import type { Report } from "./report.js";

function lookReaderOf(document: Document): (piece: Piece) => Facts {
  const file = new AuditedFile(document);
  const [formatting, { around }] = [new Formatting(file), readSections(file)[0] as Section];
  return ({ node, paragraph }) =>
    formatting.run([node.child("w:rPr")], formatting.paragraph(paragraph?.child("w:pPr"), around));
}

/** Reports what hides or distorts such text. A change of formatting that is tracked is reported as that. */
export function comparePendingLooks(
  sent: Document,
  back: Document,
  pending: readonly PendingText[],
  report: Report,
): void {
  if (pending.length === 0) return;
  const [ours, theirs] = [lookReaderOf(sent), lookReaderOf(back)];
  for (const { was, now, text } of pending) {
    if (text.trim() === "" || [was, now].some(({ node }) => node.child("w:rPr")?.child("w:rPrChange"))) continue;
    const site = { block: sent.blockAt(was.node), before: text, after: text };
    report.compare("our pending insertion", ours(was), theirs(now), site, DifferenceKind.FORMATTING, true);
  }
}
