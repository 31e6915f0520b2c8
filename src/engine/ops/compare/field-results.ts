import { unescape as percentDecode } from "node:querystring";
import type { Atom } from "../../wml/atoms.js";

/** The fields whose results a program may work out afresh as it saves. */
const COMPUTED =
  /^\s*((PAGE|NOTE|STYLE)?REF|(NUM|SECTION)?PAGES?|(SAVE|PRINT|CREATE)?DATE|TIME|TOC|INDEX|SEQ|LISTNUM|FILENAME|DOCPROPERTY)\b/i;

/** Stands in a token's `link` for the result of such a field. */
export const COMPUTED_RESULT = "\0computed";

/** Follows complex fields from one paragraph to the next, so that text can be compared without their codes. */
export class FieldResults {
  readonly #open: string[] = [];

  /** The atoms that show, each with the address that it links to, or else whether it is computed. */
  read(atoms: readonly Atom[], linkOf: (atom: Atom) => string): Map<Atom, string> {
    const shown = new Map<Atom, string>();
    for (const atom of atoms) {
      if (atom.kind === "begin") this.#open.push("");
      else if (atom.kind === "code" && this.#open.length > 0) this.#open.push(this.#open.pop() + atom.node.text);
      else if (atom.kind === "end") this.#open.pop();
      else if (atom.kind !== "separate" && atom.kind !== "code") {
        const codes = [...this.#open, atom.run.ancestor("w:fldSimple")?.attribute("w:instr") ?? ""];
        const address = /HYPERLINK\s+"?([^\s"\\][^"]*)/i.exec(codes.join(" "))?.[1] ?? linkOf(atom);
        const isComputed = codes.some((code) => COMPUTED.test(code));
        shown.set(atom, isComputed ? COMPUTED_RESULT : percentDecode(address.trim()).replace(/\/?(#.*)?$/, ""));
      }
    }
    return shown;
  }
}
