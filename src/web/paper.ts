import type { ReviewPiece } from "../../gen/morph/v1/review_page_pb.js";
import { type Markup, markupOf } from "../engine/index/view/markup.js";
import { markedBy, nameOf } from "./authors.js";
import { h, KeyedList } from "./dom.js";
import { PARAGRAPHS, select, selectionIn, type TextRange } from "./paragraph-text.js";
import type { Pictures } from "./pictures.js";
import { inSight, isInSight, keepingPlace } from "./scrolling.js";

function build(markup: Markup): Node | string {
  if (typeof markup === "string") return markup;
  const { name, attributes, children } = markup;
  const author = attributes["data-author"] as string | undefined;
  const added = {
    ...(author !== undefined && { ...markedBy(author), title: nameOf(author) }),
    ...(name === "a" && { target: "_blank", title: attributes.href }),
  };
  const element = h(name as "span", { ...attributes, ...added }, children.map(build));
  // A table that is wider than the page scrolls, also by the keyboard.
  return name === "table" ? h("div", { class: "table", tabindex: 0 }, element) : element;
}

function stretchOf({ content }: ReviewPiece, pictures: Pictures): HTMLElement {
  const paragraphs = content.case === "stretch" ? content.value.paragraphs : [];
  const stretch = h("div", { class: "stretch" }, markupOf(paragraphs).map(build));
  // A replacement shows its author's initials once.
  for (const inserted of stretch.querySelectorAll<HTMLElement>("del + ins")) {
    const deleted = inserted.previousSibling as HTMLElement;
    if (deleted.dataset?.change === inserted.dataset.change) deleted.classList.add("replaced");
  }
  for (const page of stretch.querySelectorAll('[data-field^="PAGEREF"]')) {
    page.classList.toggle("page", !page.nextSibling && page.previousSibling?.textContent?.endsWith("\t") === true);
  }
  pictures.watch(stretch);
  return stretch;
}

/** A paragraph, and how far its top is from the window's. */
export interface ScrollPlace {
  readonly blockId: string;
  readonly top: number;
}

/** The contract itself. */
export class Paper {
  readonly #stretches = new KeyedList(h("article", { class: "paper" }));
  readonly element = h("main", { tabindex: 0, "aria-label": "Document" }, this.#stretches.element);
  #selectedId: string | undefined;

  /** `onPick` gets the id of a change or thread whose mark was clicked. */
  constructor(
    private readonly pictures: Pictures,
    onPick: (id: string) => void,
  ) {
    this.element.addEventListener("click", ({ target }) => {
      const nearest = (selector: string): DOMStringMap =>
        (target as Element).closest<HTMLElement>(selector)?.dataset ?? {};
      const { change, comment, cites, note } = nearest("[data-change], [data-comment], [data-cites], [data-note]");
      // Words that are both changed and commented on select the change. The comment's own mark selects its thread.
      const changed = (target as Element).matches(".comment")
        ? undefined
        : nearest(":is(ins, del, span)[data-change]").change;
      const id = (changed ?? change ?? comment)?.split(" ").at(-1);
      if (id) onPick(id);
      else if (cites) this.#jumpTo(this.#all("data-note", cites)[0]);
      else if (note && (target as Element).matches(".label")) this.#jumpTo(this.#all("data-cites", note)[0]);
    });
  }

  /** Whether a key would go to the text itself. */
  get hasFocus(): boolean {
    return this.element.contains(document.activeElement) && !document.activeElement?.closest("form");
  }

  get selection(): TextRange[] {
    return selectionIn(this.#stretches.element);
  }

  get paragraphs(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(PARAGRAPHS)];
  }

  get paragraphsInSight(): Element[] {
    return inSight(this.element, this.#stretches.element.children)
      .flatMap((stretch) => [...stretch.querySelectorAll(PARAGRAPHS)])
      .filter((paragraph) => isInSight(this.element, paragraph));
  }

  get paragraphsPointedAt(): Element[] {
    return [...this.element.querySelectorAll(`.stretch:hover ${PARAGRAPHS}:hover`)];
  }

  /** Nothing at the very top. */
  get scrollPlace(): ScrollPlace | undefined {
    const [first] = this.element.scrollTop > 0 ? this.paragraphsInSight : [];
    return first && { blockId: first.id, top: first.getBoundingClientRect().top };
  }

  /** Returns whether the paragraph is there. */
  returnTo({ blockId, top }: ScrollPlace): boolean {
    const paragraph = document.getElementById(blockId);
    paragraph?.scrollIntoView();
    this.element.scrollBy(0, paragraph ? paragraph.getBoundingClientRect().top - top : 0);
    return paragraph !== null;
  }

  show(pieces: readonly ReviewPiece[]): void {
    const hadFocus = this.hasFocus;
    const selected = hadFocus ? this.selection : [];
    const paragraphs = selected.map(({ blockId }) => document.getElementById(blockId));
    keepingPlace(this.element, this.paragraphsInSight, () => {
      this.#stretches.show(
        pieces,
        ({ digest }) => digest,
        (piece) => stretchOf(piece, this.pictures),
      );
    });
    // A click in a table gives the focus to that table, which may have been replaced.
    if (hadFocus && !this.hasFocus) this.element.focus({ preventScroll: true });
    if (paragraphs.some((paragraph) => !paragraph?.isConnected)) select(selected);
    // A story's title stands once, however many stretches the story runs through.
    const sections = [...this.element.querySelectorAll("section")];
    for (const [index, section] of sections.entries()) {
      section.classList.toggle("continued", section.ariaLabel === sections[index - 1]?.ariaLabel);
    }
    this.mark(this.#selectedId);
  }

  /** Highlights the marks of one change or thread, and returns them. */
  mark(id: string | undefined): Element[] {
    this.#selectedId = id;
    for (const element of this.element.querySelectorAll(".selected")) element.classList.remove("selected");
    const marks = id ? [...this.#all("data-change", id), ...this.#all("data-comment", id)] : [];
    for (const element of marks) element.classList.add("selected");
    return marks;
  }

  /** Scrolls to a change or thread or, in a view that has no mark of it, to the first of its blocks that is shown. */
  reveal(id: string, blockIds: readonly string[]): void {
    const [mark] = this.mark(id);
    if (mark) mark.scrollIntoView({ block: "center" });
    else this.goTo(blockIds.find((blockId) => document.getElementById(blockId)) ?? "");
  }

  goTo(blockId: string, block: ScrollLogicalPosition = "center"): void {
    this.#jumpTo(document.getElementById(blockId), block);
  }

  #jumpTo(element: Element | null | undefined, block: ScrollLogicalPosition = "center"): void {
    element?.scrollIntoView({ block });
    element?.animate({ backgroundColor: ["#ffe9a8", "transparent"] }, 1500);
  }

  #all(attribute: string, value: string): Element[] {
    return [...this.element.querySelectorAll(`[${attribute}~="${CSS.escape(value)}"]`)];
  }
}
