import { MorphError } from "../../../errors/morph-error.js";
import { type Element, element } from "../../../ooxml/element.js";
import type { ListLevel } from "../../wml/numbering/counter.js";
import { levelIndex } from "../../wml/numbering/levels.js";
import { plainId } from "../../wml/numbering/lists.js";
import { setProperty, valued } from "../../wml/properties.js";
import type { Transaction } from "../transaction/transaction.js";
import { INDENT, newIndent } from "./indents.js";
import { idAfter, partFor } from "./parts.js";

/** Puts paragraph properties into a list at a level, whose own indents then apply. */
export function setNumbering(properties: Element, numId: string, level: number): void {
  properties.child("w:ind")?.remove();
  setProperty(properties, element("w:numPr", {}, [valued("w:ilvl", level), valued("w:numId", numId)]));
}

/** Moves paragraph properties to another level of their list, with that level's style if it has one. */
export function setListLevel(properties: Element, { list, numId }: ListLevel, level: number): void {
  const definition = list.levels[level];
  if (!definition) {
    throw new MorphError("INVALID_LEVEL", `This list has no level ${level}.`, {
      detail: { level },
      nextAction: `Send a listLevel from 0 to ${list.levels.findLastIndex(Boolean)}.`,
    });
  }
  if (definition.styleId) setProperty(properties, valued("w:pStyle", definition.styleId));
  setNumbering(properties, numId, level);
}

const FORMATS = ["decimal", "lowerLetter", "lowerRoman"];
const BULLETS = ["•", "◦", "▪"];

/** Defines a new list, and returns its `numId`. A definition that nothing uses shows nowhere, so it needs no tracking. */
export function defineList(tx: Transaction, isBulleted: boolean): string {
  const levels = Array.from({ length: 9 }, (_, level) =>
    element("w:lvl", { "w:ilvl": String(level) }, [
      valued("w:start", 1),
      valued("w:numFmt", isBulleted ? "bullet" : FORMATS[level % 3]),
      valued("w:lvlText", isBulleted ? BULLETS[level % 3] : level % 3 === 0 ? `%${level + 1}.` : `(%${level + 1})`),
      element("w:pPr", {}, [newIndent(tx.document, INDENT * (level + 1), 360)]),
    ]),
  );
  return addList(tx, levels);
}

/** Defines a list that looks like another, counts apart from it, and starts at 1. No style is tied to it. */
export function startAgain(tx: Transaction, { list }: ListLevel): string {
  const { root } = partFor(tx.document, "numbering");
  const withId = (name: string, id: string): Element | undefined =>
    root.childrenNamed(name).find((each) => plainId(each.attribute(`${name}Id`)) === id);
  const overrides = withId("w:num", list.numId)?.descendants("w:lvl") ?? [];
  const stated = [...(withId("w:abstractNum", list.definitionId)?.childrenNamed("w:lvl") ?? []), ...overrides];
  const levels = [...new Map(stated.map((level) => [levelIndex(level), level.clone()])).values()];
  for (const level of levels) {
    for (const name of ["w:pStyle", "w:start"]) level.child(name)?.remove();
    level.insert(valued("w:start", 1), level.first);
  }
  return addList(tx, levels);
}

function addList(tx: Transaction, levels: readonly Element[]): string {
  const { root } = partFor(tx.document, "numbering");
  const nextId = (name: string): string => idAfter(root.childrenNamed(name), `${name}Id`);
  const [abstractId, numId] = [nextId("w:abstractNum"), nextId("w:num")];
  const cleanup = root.child("w:numIdMacAtCleanup");
  root.insert(element("w:abstractNum", { "w:abstractNumId": abstractId }, levels), root.child("w:num") ?? cleanup);
  root.insert(element("w:num", { "w:numId": numId }, [valued("w:abstractNumId", abstractId)]), cleanup);
  return numId;
}
