import { MorphError } from "../../errors/morph-error.js";
import type { Document } from "../model/document.js";
import type { Block } from "../model/records.js";
import { numberOf } from "../model/traits.js";

export function clauseOf(document: Document, block: Block): string | undefined {
  const number = numberOf(document, block);
  return number && !number.isBullet ? number.label.replace(/\.$/, "") : undefined;
}

export function findClause(document: Document, address: string): Block {
  const found = document.blocks.find((block) => clauseOf(document, block) === address);
  if (!found) throw new MorphError("TARGET_NOT_FOUND", `No clause is numbered ${address}.`);
  return found;
}

export function extentOf(document: Document, block: Block): Block[] {
  const level = numberOf(document, block)?.level ?? 9;
  const rest = document.blocks.slice(block.index + 1);
  const end = rest.findIndex((next) => (numberOf(document, next)?.level ?? -1) <= level);
  return [block, ...rest.slice(0, end < 0 ? undefined : end)];
}
