import type { Document } from "../model/document.js";
export function commentsOnlyIn(_a: Document, _b: Document): { text: string; author: string }[] {
  return [];
}
