import { likelyNameAt, type Name, nameAt } from "./names.js";
import { skipSpace } from "./scanner.js";

/** Steps through the attributes of a start tag that the scanner has already checked. */
export class AttributeCursor {
  /** Where the attribute begins, with the space before it. */
  start = 0;
  valueStart = 0;
  /** Just past the closing quote. */
  end: number;

  constructor(
    readonly bytes: Buffer,
    tagStart: number,
    public name: Name = nameAt(bytes, tagStart + 1),
  ) {
    this.end = tagStart + 1 + this.name.bytes.length;
  }

  advance(): boolean {
    const { bytes } = this;
    let at = skipSpace(bytes, this.end);
    if (bytes[at] === 47 || bytes[at] === 62) return false;
    this.start = this.end;
    this.name = likelyNameAt(bytes, at, this.name.nextAttribute);
    at = skipSpace(bytes, skipSpace(bytes, at + this.name.bytes.length) + 1);
    const quote = bytes[at++];
    this.valueStart = at;
    while (bytes[at] !== quote) at++;
    this.end = at + 1;
    return true;
  }
}
