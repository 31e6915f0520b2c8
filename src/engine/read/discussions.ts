import { SpanKind } from "../../../gen/morph/v1/view_pb.js";
import type { Document } from "../model/document.js";
import type { ViewParagraph } from "./view/model.js";

/** What was said in each thread, by the thread's id. */
export type Discussions = ReadonlyMap<string, string>;

export function discussionsOf(_document: Document): Discussions {
  return new Map();
}

export function threadIdsOf(_document: Document): Map<string, string> {
  return new Map();
}

export function discussionsOn(paragraphs: readonly ViewParagraph[], discussions: Discussions): [string, string][] {
  const anchors = paragraphs.flatMap(({ spans }) => spans.filter(({ kind }) => kind === SpanKind.COMMENT));
  return anchors.map(({ text: id }) => [id, discussions.get(id) ?? ""]);
}
