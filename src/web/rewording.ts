import { sharedEnds } from "../engine/text/sequence.js";

export interface Rewording {
  readonly oldText: string;
  readonly newText: string;
}

/**
 * The words that differ in two texts, with enough around them to occur once in the old one. So it still applies after
 * someone else has changed another part of the paragraph.
 */
export function rewordingOf(before: string, after: string): Rewording {
  let [head, tail] = sharedEnds(before, after);
  for (;;) {
    head = before.slice(0, head).trimEnd().search(/\S*$/);
    tail -= /^\s*\S*/.exec(before.slice(before.length - tail))?.[0].length ?? 0;
    const oldText = before.slice(head, before.length - tail);
    const isUnique = oldText.trim() !== "" && before.indexOf(oldText) === before.lastIndexOf(oldText);
    if (isUnique || head + tail === 0) return { oldText, newText: after.slice(head, after.length - tail) };
  }
}
