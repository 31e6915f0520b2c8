import { formatCount } from "../../text/number-formats.js";
import { type LevelDefinition, levelCount } from "./levels.js";
import type { List } from "./lists.js";

/** A paragraph's own `w:pStyle`, `w:numId` and `w:ilvl`. */
export interface Numbered {
  readonly styleId?: string | undefined;
  readonly numId?: string | number | undefined;
  readonly level?: number | undefined;
  /** Whether it is empty and ends a section. Word shows it as the break alone, and gives it no number. */
  readonly isBareSectionBreak?: boolean | undefined;
}

export interface ListLevel {
  readonly list: List;
  readonly numId: string;
  /** From 0. */
  readonly level: number;
  readonly definition: LevelDefinition;
  readonly isBullet: boolean;
}

export interface ItemNumber {
  /** What Word shows, such as `4.2` or `(a)`. It is empty for a level that counts and shows nothing. */
  readonly label: string;
  readonly level: number;
  /** The count at each level, down to this one. */
  readonly path: number[];
  readonly numId: string;
  readonly isBullet: boolean;
}

/** The formats that a legal-style level leaves as they are. */
const keptWhenLegal = new Set(["decimalZero", "none", "bullet"]);

function labelOf({ list, definition, isBullet }: ListLevel, path: readonly number[]): string {
  if (isBullet) return definition.template;
  const { template, isLegal } = definition;
  let label = "";
  // A loop, as this runs for every numbered paragraph after each edit of structure.
  for (let at = 0; at < template.length; at++) {
    const level = template[at] === "%" ? Number(template[at + 1]) - 1 : -1;
    if (!(level >= 0)) {
      label += template[at];
      continue;
    }
    at++;
    const count = path[level];
    const format = list.levels[level]?.format ?? "decimal";
    if (count !== undefined) label += formatCount(count, isLegal && !keptWhenLegal.has(format) ? "decimal" : format);
  }
  return label;
}

/** Numbers paragraphs as Word does. Give it those that the view shows, in order. */
export class Counter {
  readonly #levelOf: (paragraph: Numbered) => ListLevel | undefined;
  /** The count at each level of each abstract definition. A level that is about to start has none. */
  readonly #counts = new Map<string, (number | undefined)[]>();
  /** The levels that each list has used, one bit each. */
  readonly #used = new Map<List, number>();

  constructor(levelOf: (paragraph: Numbered) => ListLevel | undefined) {
    this.#levelOf = levelOf;
  }

  /** The number of the next paragraph, if it has one. */
  next(paragraph: Numbered): ItemNumber | undefined {
    const place = this.#levelOf(paragraph);
    if (!place || paragraph.isBareSectionBreak) return undefined;
    const { list, level, numId, isBullet, definition } = place;
    const counts = this.#counts.get(list.definitionId) ?? [];
    this.#counts.set(list.definitionId, counts);

    const previous = this.#firesRestart(list, level) ? undefined : counts[level];
    counts[level] = previous === undefined ? definition.start : previous + 1;
    // A level that was skipped on the way down counts as used: after `1` and `1.1.1` comes `1.2`.
    for (let above = 0; above < level; above++) counts[above] ??= list.levels[above]?.start ?? 1;
    for (let below = level + 1; below < levelCount; below++) {
      if (level < (list.levels[below]?.restartBelow ?? below)) counts[below] = undefined;
    }
    const path = counts.slice(0, level + 1) as number[];
    return { label: labelOf(place, path), level, path, numId, isBullet };
  }

  /** A start override takes effect once, where its list first uses the level. */
  #firesRestart(list: List, level: number): boolean {
    const used = this.#used.get(list) ?? 0;
    this.#used.set(list, used | (1 << level));
    return (list.restarts & ~used & (1 << level)) !== 0;
  }
}
