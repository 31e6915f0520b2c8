import { firstIndex, sharedEnds } from "../text/sequence.js";
import { type Document, resumed } from "./document.js";
import { Block } from "./records.js";

/** What was found, and for each item the `order` of its block. */
interface Finds<T> {
  readonly blocks: readonly Block[];
  readonly items: readonly T[];
  readonly orders: readonly number[];
}

const NO_FINDS: Finds<never> = { blocks: [], items: [], orders: [] };

/**
 * Makes a function that lists what `find` gives for all the blocks in order, struck ones and those of comments too. After
 * a write it asks only the blocks that changed, so `find` must depend on nothing outside its block. The list stays the
 * same object while it holds the same items.
 */
export function foundInBlocks<T>(
  find: (document: Document, block: Block) => readonly T[],
): (document: Document) => readonly T[] {
  const findsOf = resumed<Finds<T>>("wording", (document, former = NO_FINDS, written) => {
    const blocks = document.allBlocks;
    const shift = blocks.length - former.blocks.length;
    const [head, tail] = sharedEnds(former.blocks, blocks);
    const rewritten = [...written.keys()].flatMap((id) => {
      const block = document.find(id);
      return block instanceof Block ? block.order : [];
    });
    // The stretches to ask again: where they were, and where they are.
    const stretches = [...new Set(rewritten)]
      .filter((order) => order < head || order >= blocks.length - tail)
      .map((order) => ({ start: order, end: order + 1, formerStart: order < head ? order : order - shift, growth: 0 }))
      .concat({ start: head, end: blocks.length - tail, formerStart: head, growth: shift })
      .sort((a, b) => a.start - b.start || a.end - b.end);
    const placeOf = (order: number): number =>
      firstIndex(former.orders.length, (at) => (former.orders[at] as number) >= order);
    const [items, orders]: [T[], number[]] = [[], []];
    let [next, moved] = [0, 0];
    const keepUpTo = (end: number): void => {
      for (; next < end; next++) {
        items.push(former.items[next] as T);
        orders.push((former.orders[next] as number) + moved);
      }
    };
    for (const { start, end, formerStart, growth } of stretches) {
      keepUpTo(placeOf(formerStart));
      for (let order = start; order < end; order++) {
        for (const item of find(document, blocks[order] as Block)) {
          items.push(item);
          orders.push(order);
        }
      }
      next = placeOf(formerStart + end - start - growth);
      moved += growth;
    }
    keepUpTo(former.items.length);
    const isSame = items.length === former.items.length && items.every((item, at) => item === former.items[at]);
    return { blocks, items: isSame ? former.items : items, orders };
  });
  return (document) => findsOf(document).items;
}
