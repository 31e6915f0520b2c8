import type { Element } from "../../ooxml/element.js";

const isContent = ({ name }: Element): boolean => name !== "w:pPr";

/** A paragraph's children, without its properties. */
export const contentIn = (paragraph: Element): Element[] => paragraph.children.filter(isContent);

export const firstContentIn = (paragraph: Element): Element | undefined => paragraph.children.find(isContent);
