import { sliceWhole } from "../../../text/whole-words.js";

/** The characters that one list may take in a header, where each one outside ASCII takes six. */
const LIST_ROOM = 700;
const LONGEST_ITEM = 140;

/** What a scrub removed, and what stays in the copy without being on the page. */
export class ScrubReport {
  /** Kinds of thing, from a fixed vocabulary. */
  readonly removed: Set<string>;
  readonly kept = new Set<string>();
  /** Parts that go out with content that was not vetted. */
  readonly files = new Set<string>();
  /** Elements and attributes that go out with text of no known kind. */
  readonly places = new Set<string>();
  /** Authors whom the document's own text names. */
  readonly names = new Set<string>();

  /** An embedded file is named as a whole, so it shares only what was removed with the file around it. */
  constructor(outer?: ScrubReport) {
    this.removed = outer?.removed ?? new Set();
  }

  /** At most five sentences, and a few kilobytes whatever the file holds. */
  warnings(): string[] {
    const sentences: [string, string][] = [
      ["These files stay in the copy, and may hold more than the page shows", bounded(this.files)],
      ["Text of an unknown kind stays in", bounded(this.places)],
      ["These authors' names stay where the document's own text has them", bounded(this.names)],
      ["Not on the page, but kept", [...this.kept].sort().join(", ")],
      ["Removed", [...this.removed].sort().join(", ")],
    ];
    return sentences.flatMap(([lead, list]) => (list ? `${lead}: ${list}.` : []));
  }
}

function bounded(items: ReadonlySet<string>): string {
  const listed: string[] = [];
  let room = LIST_ROOM;
  for (const item of items) {
    const short = item.length > LONGEST_ITEM ? `${sliceWhole(item, 0, LONGEST_ITEM)}…` : item;
    room -= short.replace(/[^ -~]|["\\]/g, "......").length + 2;
    if (room < 0) return `${listed.join(", ")} and ${items.size - listed.length} more`;
    listed.push(short);
  }
  return listed.join(", ");
}
