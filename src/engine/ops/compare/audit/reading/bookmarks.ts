import type { Element } from "../../../../../ooxml/element.js";
import { spellingOf } from "../rules/facts.js";
import type { AuditedFile } from "./audited-file.js";
import type { ParagraphContent } from "./content.js";

export interface Bookmark {
  /** The paragraph that it starts in, or else the next one that shows anything. */
  paragraph?: ParagraphContent;
  readonly start: number;
  end?: number;
}

/** Where a file's bookmarks and editable ranges lie. Offsets count the text that was read, without its spaces. */
export class Bookmarks {
  /** By name in lower case. Of two with one name, the first counts. */
  readonly byName = new Map<string, Bookmark>();
  /** Who may edit which ranges of a protected document. */
  permissions = "";
  #text = "";
  readonly #byId = new Map<string | undefined, Bookmark>();
  readonly #ended = new Set<string | undefined>();
  readonly #unsettled: Bookmark[] = [];

  constructor(private readonly file: AuditedFile) {}

  get offset(): number {
    return this.#text.length;
  }

  pass(text: string): void {
    this.#text += text.replace(/\s+/g, "");
  }

  /** Whether the element is the start or end of a range. */
  notice(marker: Element): boolean {
    if (!/^w:(bookmark|perm)(Start|End)$/.test(marker.name)) return false;
    const { "w:id": id, "w:name": name = "", ...others } = marker.attributes();
    this.file.setAside("ids", `${this.offset}${spellingOf(marker)}`);
    if (marker.name.startsWith("w:perm")) this.permissions += `${marker.name} ${Object.values(others)}`;
    else if (marker.name === "w:bookmarkEnd") {
      Object.assign(this.#byId.get(id) ?? {}, { end: this.offset });
      this.#byId.delete(id);
      this.#ended.add(id);
    } else if (!this.byName.has(name.toLowerCase())) {
      const bookmark = { start: this.offset };
      this.byName.set(name.toLowerCase(), bookmark);
      // LibreOffice drops a bookmark whose end comes first.
      if (!this.#ended.has(id)) this.#byId.set(id, bookmark);
      this.#unsettled.push(bookmark);
    }
    return true;
  }

  settle(paragraph: ParagraphContent): void {
    for (const bookmark of this.#unsettled.splice(0)) bookmark.paragraph = paragraph;
  }

  textOf({ start, end = start }: Bookmark): string {
    return this.#text.slice(start, end);
  }
}
