import { h, KeyedList } from "./dom.js";
import { inSight, isInSight, keepingPlace } from "./scrolling.js";

/** A click that comes this soon after a card has moved was aimed at the one that was there before. */
const SETTLE_MS = 600;

/**
 * A list of cards that holds still under the pointer, and keeps the focus, while cards come and go. A button in it
 * works only where she can have seen it.
 */
export class CardList {
  readonly element = h("ol", { class: "cards", tabindex: -1 });
  readonly #cards = new KeyedList(this.element);
  readonly #settling = new WeakMap<Element, ReturnType<typeof setTimeout>>();

  constructor() {
    this.element.addEventListener("pointerleave", () => {
      for (const room of ["--above", "--below"]) this.element.style.removeProperty(room);
    });
    this.element.addEventListener("click", (event) => this.#guard(event), { capture: true });
  }

  get hovered(): HTMLElement | null {
    return this.element.querySelector(":scope > .card:hover");
  }

  isInSight(element: Element): boolean {
    return this.element.checkVisibility() && isInSight(this.element, element);
  }

  /** Stops the second click of a double click, and a key on a button that has scrolled away, which it brings back. */
  #guard(event: MouseEvent): void {
    const pressed = (event.target as Element).closest("button");
    if (!pressed || event.detail === 1 || (event.detail === 0 && this.isInSight(pressed))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail === 0) pressed.closest(".card")?.scrollIntoView({ block: "nearest" });
  }

  /** `mayMove` lets the card under the pointer move, as when she has just decided it. */
  show<Item>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    make: (item: Item) => HTMLElement,
    mayMove: boolean,
  ): void {
    const list = this.element;
    const focused = document.activeElement as HTMLElement;
    const focusedId = list.contains(focused) ? (focused.closest(".card")?.id ?? "") : undefined;
    const held = mayMove ? null : this.hovered;
    const top = held?.getBoundingClientRect().top;
    const made = (item: Item): HTMLElement => {
      const card = make(item);
      // A card's height must be known at once for the others to hold still.
      card.classList.toggle("measured", held !== null);
      return card;
    };
    const seen = inSight(list, list.children);
    const tops = new Map(seen.map((card) => [card.id, card.getBoundingClientRect().top]));
    keepingPlace(list, held ? [] : seen, () => this.#cards.show(items, keyOf, made));
    const now = held && document.getElementById(held.id);
    if (now) this.#moveBack(now, top as number);
    for (const card of seen.length > 0 ? inSight(list, list.children) : []) {
      const was = tops.get(card.id);
      if (was === undefined || Math.abs(card.getBoundingClientRect().top - was) > 2) this.#settle(card);
    }
    if (focusedId !== undefined && focused !== document.activeElement)
      (focused.isConnected ? focused : (document.getElementById(focusedId) ?? list)).focus({ preventScroll: true });
  }

  /** Its buttons take no clicks for a moment. A finger does not hover, so on a phone no card is held. */
  #settle(card: Element): void {
    card.classList.add("settling");
    clearTimeout(this.#settling.get(card));
    this.#settling.set(
      card,
      setTimeout(() => card.classList.remove("settling"), SETTLE_MS),
    );
  }

  /** Scrolls a card to where it was, and makes room at an end of the list if that takes it. */
  #moveBack(card: Element, top: number): void {
    const list = this.element;
    const drift = (): number => card.getBoundingClientRect().top - top;
    list.scrollBy(0, drift());
    if (Math.abs(drift()) < 1) return;
    const [side, room] =
      drift() < 0 ? (["--above", -drift()] as const) : (["--below", drift() + list.clientHeight] as const);
    list.style.setProperty(side, `${Number.parseFloat(list.style.getPropertyValue(side) || "0") + room}px`);
    list.scrollBy(0, drift());
  }
}
