import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { languagesOf } from "../../model/languages.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { outlineOf } from "../outline/outline.js";
import { meaningOf } from "./meaning.js";
import { type Definition, definitionsIn } from "./term-definitions.js";
import type { ContractFile } from "./terms.js";
import { usesOf } from "./uses.js";

export interface UsedDefinition {
  readonly file: ContractFile;
  readonly definition: Definition;
  readonly meaning: Passage;
  /** 1 where the blocks themselves use the term. */
  readonly depth: number;
}

type Candidate = Pick<UsedDefinition, "file" | "definition">;

/**
 * The definitions that some blocks of the first file depend on, by depth and then by first use. Those that the blocks
 * hold themselves are left out.
 */
export function definitionsUsedIn(
  files: readonly ContractFile[],
  blocks: readonly Block[],
  deepest: number,
): UsedDefinition[] {
  const [own] = files as [ContractFile];
  const candidates = grouped(
    files.flatMap((file) => definitionsIn(file.document).map((definition): Candidate => ({ file, definition }))),
    ({ definition }) => definition.term,
  );
  const inside = new Set(blocks);
  const seen = new Set<string>();
  const found: UsedDefinition[] = [];
  let texts = blocks;
  for (let depth = 1; depth <= deepest && texts.length > 0; depth++) {
    const order = new Map(texts.map((block, at) => [block, at]));
    const uses = usesOf([...candidates.keys()], texts, languagesOf(own.document).known);
    const level = [...uses]
      .flatMap(([term, [use]]) => (use && !seen.has(term) ? { term, at: order.get(use.block) ?? 0, use } : []))
      .sort((a, b) => a.at - b.at || a.use.start - b.use.start)
      .flatMap(({ term }) => {
        seen.add(term);
        return governing(candidates.get(term) ?? [], own, blocks[0]);
      })
      .filter(({ definition }) => !inside.has(definition.block))
      .map((each) => ({ ...each, depth, meaning: meaningOf(each.file.document, each.definition) }));
    found.push(...level);
    texts = level.flatMap(({ meaning }) =>
      blockRanges(meaning).map(({ block, start, end }) => block.readingAs(block.text.slice(start, end))),
    );
  }
  return found;
}

const MOST_DEFINITIONS = 3;

/** Of a term's definitions, those that hold at a block: a schedule's own come before the body's, and an entry before a name in brackets. */
function governing(all: readonly Candidate[], own: ContractFile, at: Block | undefined): readonly Candidate[] {
  const outline = outlineOf(own.document);
  const distanceOf = ({ file, definition: { block, kind } }: Candidate): number => {
    const owner = file === own ? outline.ownerOf(block.index) : undefined;
    const scope = owner?.scopeOfText;
    const apart = file !== own ? 3 : !scope ? 1 : scope.contains(at?.index ?? -1) ? 0 : 2;
    return kind === DefinitionKind.POINTER ? apart + 4 : apart + (kind === DefinitionKind.INLINE ? 0.5 : 0);
  };
  const distances = all.map(distanceOf);
  const nearest = distances.reduce((a, b) => Math.min(a, b));
  return all.filter((_, index) => distances[index] === nearest).slice(0, MOST_DEFINITIONS);
}
