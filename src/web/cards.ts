import { Story } from "../../gen/morph/v1/addresses_pb.js";
import { type Change, ChangeSubject, ChangeType } from "../../gen/morph/v1/changes_pb.js";
import { type Comment, CommentStatus } from "../../gen/morph/v1/comments_pb.js";
import { markedBy, nameOf } from "./authors.js";
import { h } from "./dom.js";

const VERBS = new Map([
  [ChangeType.INSERT, "Inserted"],
  [ChangeType.DELETE, "Deleted"],
  [ChangeType.REPLACEMENT, "Replaced"],
  [ChangeType.FORMAT, "Formatted"],
  [ChangeType.MOVE, "Moved"],
]);

const STORIES = new Map([
  [Story.HEADER, "Header"],
  [Story.FOOTER, "Footer"],
  [Story.FOOTNOTE, "Footnote"],
  [Story.ENDNOTE, "Endnote"],
  [Story.TEXT_BOX, "Text box"],
  [Story.COMMENT, "Comment"],
]);

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function byline(author: string, date: string | undefined): HTMLElement {
  const time = Date.parse(date ?? "");
  return h(
    "div",
    { class: "byline" },
    h("span", { class: "avatar", "aria-hidden": "true", ...markedBy(author) }),
    h("b", {}, h("bdi", {}, nameOf(author))),
    time > 0 && h("time", {}, dates.format(time)),
  );
}

function caption(what: string, place: string | undefined): HTMLElement {
  return h("div", { class: "caption" }, h("span", {}, what), place && h("span", { class: "place" }, place));
}

/** A change's wording. Where only a paragraph's end or a space is at stake, that is made visible. */
export function wordingOf({ type, before, after, description, author }: Change): HTMLElement {
  const shown = (text: string): string => text.trim() || (text.includes("\n") ? "[paragraph break]" : "[space]");
  const isRewording = type !== ChangeType.FORMAT && (type !== ChangeType.MOVE || before.trim() !== after.trim());
  const parts = isRewording
    ? [before && h("del", {}, shown(before)), before && after && " ", after && h("ins", {}, shown(after))]
    : [after.trim() && h("q", {}, after.trim())];
  const note = description && h("span", { class: "description" }, description);
  return h("div", { class: "wording", dir: "auto", ...markedBy(author) }, note, parts);
}

export function describeChange(change: Change): HTMLElement[] {
  const { type, subject, clause, story, author, date } = change;
  const thing = [ChangeSubject.UNSPECIFIED, ChangeSubject.TEXT].includes(subject)
    ? ""
    : ` ${ChangeSubject[subject].toLowerCase()}`;
  return [byline(author, date), caption(`${VERBS.get(type)}${thing}`, clause ?? STORIES.get(story)), wordingOf(change)];
}

export function describeThread(thread: Comment): (HTMLElement | undefined)[] {
  const { status, internal, clause, anchoredText, replies, creatorName, createdTime } = thread;
  const said = ({ text }: Comment): HTMLElement => h("p", { class: "said", dir: "auto" }, text);
  return [
    byline(creatorName, createdTime),
    caption(
      `${internal ? "Internal comment" : "Comment"}${status === CommentStatus.RESOLVED ? ", resolved" : ""}`,
      clause,
    ),
    anchoredText ? h("blockquote", { dir: "auto" }, anchoredText) : undefined,
    said(thread),
    ...replies.map((reply) => h("div", { class: "reply" }, byline(reply.creatorName, reply.createdTime), said(reply))),
  ];
}
