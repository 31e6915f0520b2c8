import { firstIndex } from "../engine/text/sequence.js";

/** Runs an update, and scrolls so that the first of the landmarks that is still there has not moved. */
export function keepingPlace(scroller: HTMLElement, landmarks: readonly Element[], update: () => void): void {
  const places = landmarks.map((element) => ({ id: element.id, top: element.getBoundingClientRect().top }));
  update();
  for (const { id, top } of scroller.scrollTop > 0 ? places : []) {
    const now = document.getElementById(id)?.getBoundingClientRect().top;
    if (now !== undefined) return void scroller.scrollBy(0, now - top);
  }
}

export function isInSight(scroller: HTMLElement, element: Element): boolean {
  const [frame, { top, bottom }] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  return bottom > frame.top && top < frame.bottom;
}

/** Those of some elements, which are in order down the page, that a scroller shows. */
export function inSight<Seen extends Element>(scroller: HTMLElement, elements: ArrayLike<Seen>): Seen[] {
  const { top, bottom } = scroller.getBoundingClientRect();
  let at = firstIndex(elements.length, (index) => (elements[index] as Seen).getBoundingClientRect().bottom > top);
  const seen: Seen[] = [];
  for (let next = elements[at]; next && next.getBoundingClientRect().top < bottom; next = elements[++at]) {
    seen.push(next);
  }
  return seen;
}
