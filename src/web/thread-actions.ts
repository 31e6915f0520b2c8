import { type Comment, CommentAction, CommentStatus } from "../../gen/morph/v1/comments_pb.js";
import { askName, attempt, documents, knownName, reviewer } from "./api.js";
import { button, h } from "./dom.js";
import type { LiveReview } from "./live-review.js";

/** The reply box and buttons of threads. A box outlives its card, so that a live update loses no draft. */
export class ThreadActions {
  readonly #boxes = new Map<string, HTMLTextAreaElement>();

  constructor(private readonly live: LiveReview) {}

  formOf({ id, status }: Comment): HTMLElement {
    if (status === CommentStatus.RESOLVED) {
      const reopen = button("Reopen", () => this.#update(id, CommentAction.REOPEN));
      return h("div", { class: "actions" }, reopen);
    }
    const box = this.#boxes.get(id) ?? replyBox();
    this.#boxes.set(id, box);
    const submit = async (event: Event): Promise<void> => {
      event.preventDefault();
      if (box.readOnly || box.value.trim() === "") return box.focus();
      box.readOnly = true;
      if (await this.#update(id, CommentAction.REPLY, box.value.trim())) box.value = "";
      box.readOnly = false;
    };
    const resolve = button("Resolve", () => this.#update(id, CommentAction.RESOLVE));
    return h("form", { submit }, box, h("div", { class: "actions" }, h("button", {}, "Reply"), resolve));
  }

  #update(commentId: string, action: CommentAction, text?: string): Promise<boolean> {
    return attempt(async () => {
      if (text && !(knownName() ?? (await askName()))) return false;
      const { sessionId } = this.live;
      const user = reviewer();
      return this.live.reach(
        (await documents.updateComment({ sessionId, commentId, action, text, user })).afterRevision,
      );
    });
  }
}

function replyBox(): HTMLTextAreaElement {
  const box = h("textarea", { rows: 1, placeholder: "Write a reply", "aria-label": "Your reply", dir: "auto" });
  box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) box.form?.requestSubmit();
    if (key === "Escape") box.closest<HTMLElement>(".card")?.focus();
  });
  return box;
}
