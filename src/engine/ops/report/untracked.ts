// The points for what differs between two rounds with no tracked change.

import { create } from "@bufbuild/protobuf";
import { AuditRequestSchema, DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import { placeOf } from "../../index/places/place.js";
import { type RedlineStretch, redlineAround } from "../../index/places/sentence.js";
import { shownBlockOf, textWithout } from "../../index/places/shown-text.js";
import type { CallContext } from "../../model/call-context.js";
import { type Document, derived } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { Block, isInComment } from "../../model/records.js";
import { audit } from "../compare/audit/audit.js";
import { positionOf, type ReportPoint } from "./points.js";

const LONGEST_DESCRIPTION = 200;

/** All that a reader sees of a file in each view, or undefined if it hides nothing. */
const shownTextOf = derived("wording", (document): string | undefined => {
  const blocks = document.allBlocks.map((block) => shownBlockOf(document, block));
  if (!blocks.some(({ hasHiddenText }) => hasHiddenText)) return undefined;
  const views = (["insertedBy", "deletedBy"] as const).flatMap((change) =>
    blocks.map((shown) => textWithout(shown, change)),
  );
  return views.join("\n");
});

/** The text, if all of it can be seen in the file. An audit quotes hidden text like any other. */
export function shownIn(document: Document, text: string): string | undefined {
  const shown = shownTextOf(document);
  const isSeen = shown === undefined || text.split(/[\n\ufffc]/).every((line) => shown.includes(line.trim()));
  return isSeen ? text.replaceAll("\ufffc", "") : undefined;
}

/**
 * The points stand at their places in `old`. Only in a file that came back is a new change under our name tampering:
 * between two of our own versions, it is our work.
 */
export function untrackedPointsOf(
  old: Document,
  { document: fresh, bytes, isReturned }: { document: Document; bytes: () => Uint8Array; isReturned: boolean },
  call: CallContext,
): ReportPoint[] {
  const { untracked = [] } = audit(old, create(AuditRequestSchema, { file: bytes() }), call);
  return untracked.flatMap(
    ({ kind, blockId = "", before = "", after = "", description, count = 1, tampering }): ReportPoint | [] => {
      if (tampering && !isReturned) return [];
      const found = old.find(blockId);
      const block = found instanceof Block ? found : undefined;
      if (kind === DifferenceKind.COMMENT || (block && isInComment(block.flow))) return [];
      const [was, now] = [shownIn(old, before), shownIn(fresh, after)];
      const isShown = was !== undefined && now !== undefined;
      const isWorded = isShown && kind === DifferenceKind.TEXT && was !== now;
      // Any other description may quote a field's code, an address or a property of the file.
      const what = kind === DifferenceKind.FORMATTING && isShown && !tampering ? description : undefined;
      return {
        document: old,
        block,
        ...positionOf(old, block),
        place: block ? placeOf(old, block) : { name: kind === DifferenceKind.STYLE ? "Styles and lists" : "General" },
        redline: isWorded
          ? redlineOf(old, block, was, now)
          : block
            ? redlineAround(old, [{ block, start: 0, end: 0 }])
            : [],
        notes: [
          ...(tampering ? ["It is tracked under our name, but it is not what we sent."] : []),
          ...(isWorded ? [] : [what ? `${clipText(what, LONGEST_DESCRIPTION)}.` : noteOn(kind, isShown)]),
          ...(count > 1 ? [`The same in ${count - 1} more places.`] : []),
        ],
        changes: [],
        dependents: [],
        threads: [],
      };
    },
  );
}

function noteOn(kind: DifferenceKind | undefined, isShown: boolean): string {
  if (!isShown) return "Hidden text differs here.";
  if (kind === DifferenceKind.STYLE) return "A style differs.";
  return kind === DifferenceKind.PART
    ? "A part of the file other than its text differs."
    : "A link, a field or an object differs.";
}

/** The old words in their sentence, where they stand only once in their block. */
function redlineOf(document: Document, block: Block | undefined, was: string, now: string): RedlineStretch[] {
  const change = (
    [
      { text: was, tag: "del" },
      { text: now, tag: "ins" },
    ] as const
  ).filter(({ text }) => text !== "");
  const shown = block && shownBlockOf(document, block).text;
  const start = shown && was.trim() ? shown.indexOf(was) : -1;
  if (!block || start < 0 || shown?.includes(was, start + 1)) return change;
  const sentence = redlineAround(document, [{ block, start, end: start + was.length }]);
  const at = sentence.findIndex(({ text }) => text.includes(was));
  const { text = "", tag = "" } = sentence[at] ?? {};
  const [head, tail] = [text.slice(0, text.indexOf(was)), text.slice(text.indexOf(was) + was.length)];
  if (at < 0) return change;
  return sentence
    .toSpliced(at, 1, { text: head, tag }, ...change, { text: tail, tag })
    .filter((each) => each.text !== "");
}
