import { SpanKind } from "../../../gen/morph/v1/view_pb.js";
import { commentsOf, rootOf, withReplies } from "../comments/threads.js";
import type { Document } from "../model/document.js";
import type { ViewParagraph } from "./view/model.js";

/** What was said in each thread, by the thread's id. */
export type Discussions = ReadonlyMap<string, string>;

export function discussionsOf(document: Document): Discussions {
  const threads = [...commentsOf(document).values()].filter(({ parent }) => !parent);
  return new Map(
    threads.map((thread) => {
      const said = withReplies(thread).map(({ author, text }) => `${author}: ${text.replace(/\s+/g, " ")}`);
      return [thread.id, `${thread.isResolved ? "(resolved) " : ""}${said.join(" / ")}`];
    }),
  );
}

/** The id of each comment's thread. */
export function threadIdsOf(document: Document): Map<string, string> {
  return new Map([...commentsOf(document)].map(([id, comment]) => [id, rootOf(comment).id]));
}

export function discussionsOn(paragraphs: readonly ViewParagraph[], discussions: Discussions): [string, string][] {
  const anchors = paragraphs.flatMap(({ spans }) => spans.filter(({ kind }) => kind === SpanKind.COMMENT));
  return anchors.map(({ text: id }) => [id, discussions.get(id) ?? ""]);
}
