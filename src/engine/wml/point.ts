import type { Element } from "../../ooxml/element.js";

/** A place between two children of an element. With no `before`, it is the end. */
export interface Point {
  readonly parent: Element;
  readonly before: Element | undefined;
}

export const pointBefore = (element: Element): Point => ({ parent: element.parent as Element, before: element });

export const pointAfter = (element: Element): Point => ({ parent: element.parent as Element, before: element.next });
