import type { Receipt } from "../../gen/morph/v1/receipt_pb.js";
import type { Actions, Signed } from "./actions.js";
import { documents } from "./api.js";
import { confirm, notify } from "./dialogs.js";
import { h, plural } from "./dom.js";
import type { LiveReview } from "./live-review.js";
import type { Paper } from "./paper.js";
import type { TextRange } from "./paragraph-text.js";
import { strike } from "./passage-writes.js";
import { rewordingOf } from "./rewording.js";
import { Saved } from "./saved.js";
import { isInSight, keepingPlace } from "./scrolling.js";
import { type Draft, WordingBox } from "./wording-box.js";

/**
 * Her edits to the text. Their boxes outlast live updates and a reload. There can be several, as she may begin
 * another while one is being saved, or after one was refused.
 */
export class Editor {
  readonly #boxes = new Map<string, WordingBox>();
  readonly #saved: Saved<Draft[]>;

  constructor(
    private readonly live: LiveReview,
    private readonly paper: Paper,
    private readonly actions: Actions,
  ) {
    this.#saved = new Saved(live.sessionId, "edits");
    for (const draft of this.#saved.value ?? []) this.#add(draft);
    // As in Word, what she typed stays when she goes on to another place in the text.
    paper.element.addEventListener("pointerdown", ({ target }) => {
      if ((target as Element).closest(".stretch") && !(target as Element).closest(".editor")) this.saveAll();
    });
  }

  /** Puts the focus in a box, with what was selected selected, so that a key that is down types into it. */
  open([range, other]: readonly TextRange[]): void {
    if (!range) return;
    const { blockId, text } = range;
    const isStruck = text === "" && document.getElementById(blockId)?.querySelector("del");
    const refusal =
      this.live.whyReadOnly ??
      (other && "Reword one paragraph at a time. The Delete key strikes all that is selected.") ??
      (isStruck && "This paragraph is pending deletion. Reject that change to edit it.");
    if (refusal) return void notify(refusal);
    const begun = this.#boxes.get(blockId);
    const box = begun ?? this.#add({ blockId, before: text, after: text });
    box.place(this.paper.element, undefined);
    box.focus();
    if (!begun) box.select(range);
  }

  /** Strikes a selection that runs through several paragraphs, once she has confirmed it. */
  async strike(ranges: readonly TextRange[]): Promise<void> {
    if (this.live.whyReadOnly) return notify(this.live.whyReadOnly);
    const question = `Delete the selected text of ${plural(ranges.length, "paragraph")}?`;
    if (await confirm(question, [h("p", {}, "It is struck as your tracked change.")], "Delete"))
      await this.actions.performNamed("your deletion", (signed) => strike(this.live, signed, ranges));
  }

  /** Resolves to whether all that she has typed is in the contract. */
  async saveAll(): Promise<boolean> {
    for (const box of [...this.#boxes.values()]) await box.save();
    return this.#boxes.size === 0;
  }

  /** Runs an update of the text, which may replace the paragraphs that boxes stand at. */
  during(update: () => void): void {
    const boxes = [...this.#boxes.values()];
    const focused = boxes.find(({ hasFocus }) => hasFocus);
    keepingPlace(this.paper.element, this.#landmarks(), () => {
      update();
      // Until the whole text has come, a box waits for its paragraph.
      for (const box of boxes)
        if (this.live.revision || document.getElementById(box.draft.blockId))
          box.place(this.paper.element, this.live.whyReadOnly);
      focused?.focus();
    });
  }

  /** What must hold still while boxes come and go: the one that she types in, or else the paragraph that she points at. */
  #landmarks(): Element[] {
    if (this.#boxes.size === 0) return [];
    const typedIn = [...this.#boxes.values()].filter(({ hasFocus }) => hasFocus).map(({ element }) => element);
    return [...typedIn.filter((each) => isInSight(this.paper.element, each)), ...this.paper.paragraphsPointedAt];
  }

  #add(draft: Draft): WordingBox {
    const box = new WordingBox(draft, {
      onInput: () => this.#keep(),
      write: async (written) =>
        (await this.actions.performNamed("your edit", (signed) => this.#write(signed, written))) !== undefined,
      onClose: () => this.#close(box),
    });
    this.#boxes.set(draft.blockId, box);
    return box;
  }

  #write(signed: Signed, { blockId, before, after }: Draft): Promise<Receipt | undefined> {
    // A paragraph that she has emptied goes, unless it holds a picture, which the box does not show.
    if (after === "" && !document.getElementById(blockId)?.querySelector(".object"))
      return strike(this.live, signed, [{ blockId, text: before, start: 0, end: before.length }]);
    const { oldText, newText } = rewordingOf(before, after);
    // An empty paragraph has no words to find, so it must still be as she saw it.
    const place = oldText.trim() ? { oldText } : { expectedRevision: this.live.revision };
    return documents.replace({ ...signed, blockId, ...place, newText });
  }

  #keep(): void {
    this.#saved.value = [...this.#boxes.values()].map(({ draft }) => draft);
  }

  #close(box: WordingBox): void {
    const { hasFocus, draft } = box;
    if (this.#boxes.get(draft.blockId) !== box) return;
    keepingPlace(this.paper.element, this.#landmarks(), () => box.remove());
    this.#boxes.delete(draft.blockId);
    this.#keep();
    if (hasFocus) this.paper.element.focus({ preventScroll: true });
  }
}
