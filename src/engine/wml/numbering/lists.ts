import type { Element } from "../../../ooxml/element.js";
import { integerOf } from "../styles/style-definitions.js";
import type { Styles } from "../styles/styles.js";
import { type LevelDefinition, levelIndex, readLevel } from "./levels.js";

type Levels = readonly (LevelDefinition | undefined)[];

/** A list instance, `w:num`, with its overrides applied. */
export interface List {
  readonly numId: string;
  /** The abstract definition. Lists that have the same one share their counts. */
  readonly definitionId: string;
  /** What a `LISTNUM` field calls it. */
  readonly name?: string | undefined;
  readonly levels: Levels;
  /** The levels that start afresh when this list first uses them, one bit each. */
  readonly restarts: number;
}

/** Ids are numbers, so `01` and `1` are the same. */
export function plainId(id: string | undefined): string {
  return String(integerOf(id) ?? id);
}

const definitionIdOf = (instance: Element | undefined): string => plainId(instance?.value("w:abstractNumId"));

function byId(root: Element | undefined, name: string, idName: string): Map<string, Element> {
  return new Map(root?.childrenNamed(name).map((child) => [plainId(child.attribute(idName)), child]));
}

/** The `w:abstractNum` and `w:num` elements of a numbering part, by `plainId`. */
export const listElementsIn = (
  root: Element | undefined,
): Record<"definitions" | "instances", Map<string, Element>> => ({
  definitions: byId(root, "w:abstractNum", "w:abstractNumId"),
  instances: byId(root, "w:num", "w:numId"),
});

function readLevels(definition: Element | undefined): Levels {
  const levels: LevelDefinition[] = [];
  for (const level of definition?.childrenNamed("w:lvl") ?? []) {
    const index = levelIndex(level);
    if (index !== undefined) levels[index] = readLevel(level, index);
  }
  return levels;
}

function overridden(instance: Element, inherited: Levels): Pick<List, "levels" | "restarts"> {
  let levels = inherited;
  let restarts = 0;
  for (const override of instance.childrenNamed("w:lvlOverride")) {
    const index = levelIndex(override);
    if (index === undefined) continue;
    const own = override.child("w:lvl");
    const level = own ? readLevel(own, index) : inherited[index];
    if (!level) continue;
    const restart = integerOf(override.value("w:startOverride"));
    if (restart !== undefined) restarts |= 1 << index;
    const start = restart ?? integerOf(own?.value("w:start")) ?? (inherited[index] ?? level).start;
    if (own || start !== level.start) levels = Object.assign([...levels], { [index]: { ...level, start } });
  }
  return { levels, restarts };
}

/** The lists of a numbering part, by id. */
export function readLists(root: Element | undefined, styles: Styles): Map<string, List> {
  const { definitions, instances } = listElementsIn(root);
  const ownerOfStyle = new Map([...definitions].map(([id, definition]) => [definition.value("w:styleLink"), id]));

  /** A definition may only name a numbering style, whose own definition then counts (ECMA-376 17.9.21). */
  function followLink(id: string): string {
    const styleId = definitions.get(id)?.value("w:numStyleLink");
    if (styleId === undefined) return id;
    const throughStyle = definitionIdOf(instances.get(plainId(styles.listOf(styleId))));
    return ownerOfStyle.get(styleId) ?? (definitions.has(throughStyle) ? throughStyle : id);
  }

  const levelsById = new Map<string, Levels>();
  const lists = new Map<string, List>();
  for (const [numId, instance] of instances) {
    const definitionId = followLink(definitionIdOf(instance));
    const levels = levelsById.get(definitionId) ?? readLevels(definitions.get(definitionId));
    levelsById.set(definitionId, levels);
    lists.set(numId, {
      numId,
      definitionId,
      name: definitions.get(definitionId)?.value("w:name"),
      ...overridden(instance, levels),
    });
  }
  // The id 0 means "not numbered", even where a file defines it.
  lists.delete("0");
  return lists;
}
