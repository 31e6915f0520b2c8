import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { type Document, derived } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { nameIn } from "../../text/signature.js";
import { isTrue } from "../../wml/styles/style-definitions.js";
import { hasMark, withoutLeadingMark } from "./internal-mark.js";

export interface Comment {
  /** Its `w:id`. */
  readonly id: string;
  readonly unit: Element;
  readonly author: string;
  readonly date: string | undefined;
  /** Without the mark that starts an internal comment. */
  readonly text: string;
  /** Whether the file marks it as internal. */
  readonly isMarked: boolean;
  /** The id of its last paragraph, on which Word hangs threads and their state. */
  readonly key: string;
  isResolved: boolean;
  /** The first comment of its thread, unless it is that. */
  parent: Comment | undefined;
  readonly replies: Comment[];
}

/** Who wrote a `w:comment` and when, with its id. */
function stampOf(unit: Element): Pick<Comment, "id" | "author" | "date"> {
  return {
    id: unit.attribute("w:id") ?? "",
    author: nameIn(unit.attribute("w:author") ?? ""),
    date: unit.attribute("w:date"),
  };
}

/** Every comment by id, replies included. */
export const commentsOf = derived("wording", (document): ReadonlyMap<string, Comment> => {
  const units = document.stories.find(({ story }) => story === Story.COMMENT)?.units() ?? [];
  const comments = units
    .filter(([unit]) => unit.name === "w:comment")
    .map(([unit, { paragraphs }]): Comment => {
      const written = paragraphs.map(({ text }) => text).join("\n\n");
      return {
        ...stampOf(unit),
        unit,
        text: withoutLeadingMark(written),
        isMarked: hasMark(written),
        key: paragraphs.at(-1)?.id ?? "",
        isResolved: false,
        parent: undefined,
        replies: [],
      };
    });
  const byKey = new Map(comments.map((comment) => [comment.key, comment]));
  const named = (entry: Element, attribute: string): Comment | undefined =>
    byKey.get(entry.attribute(attribute)?.toUpperCase() ?? "");
  for (const entry of document.pkg.read(document.partName("commentsExtended"))?.children ?? []) {
    const [comment, parent] = [named(entry, "w15:paraId"), named(entry, "w15:paraIdParent")];
    if (!comment) continue;
    comment.isResolved = isTrue(entry.attribute("w15:done"));
    if (parent && threadRootOf(parent) !== comment) comment.parent = parent;
  }
  for (const comment of comments) {
    comment.parent &&= threadRootOf(comment);
    comment.parent?.replies.push(comment);
  }
  return new Map(comments.map((comment) => [comment.id, comment]));
});

export function threadRootOf(comment: Comment): Comment {
  let root = comment;
  while (root.parent) root = root.parent;
  return root;
}

/** A comment with its replies. */
export const withReplies = (comment: Comment): Comment[] => [comment, ...comment.replies];

export function findComment(document: Document, id: string): Comment {
  const comment = commentsOf(document).get(id.trim());
  if (comment) return comment;
  throw new MorphError("TARGET_NOT_FOUND", `No comment has the id "${clipText(id, 80)}".`, {
    nextAction: "Call GET /document/comments for the ids of the comments.",
  });
}
