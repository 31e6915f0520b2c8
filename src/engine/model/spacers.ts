import { isBlank } from "../text/cues.js";
import type { Document } from "./document.js";
import type { Block } from "./records.js";
import { citedNumberOf, itemNumberOf } from "./traits.js";

/** Whether a block is an empty line that only sets others apart. It has no number, object or break. */
export const isSpacer = (document: Document, block: Block | undefined): block is Block =>
  block !== undefined &&
  isBlank(block.text) &&
  !block.text.includes("\n") &&
  !block.last.endsSection &&
  !block.last.hasObjects &&
  !citedNumberOf(document, block) &&
  !itemNumberOf(document, block);
