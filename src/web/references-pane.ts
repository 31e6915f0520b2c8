import type { Reference } from "../../gen/morph/v1/references_pb.js";
import { documents } from "./api.js";
import { h, KeyedList, plural } from "./dom.js";
import type { Paper } from "./paper.js";

type Fault = readonly [kind: string, reference: Reference];

/** The cross-references that lead nowhere, or no longer where they should. */
export class ReferencesPane {
  readonly #summary = h("p", { class: "summary" }, "Checking the references…");
  readonly #cards = new KeyedList(h("ol", { class: "cards" }));
  readonly element = h("div", { class: "pane" }, this.#summary, this.#cards.element);

  constructor(
    private readonly sessionId: string,
    private readonly paper: Paper,
  ) {}

  /** Resolves to the number of faults. */
  async load(): Promise<number> {
    const { broken, drifted, doubtful, total } = await documents.checkReferences({ sessionId: this.sessionId });
    const kinds = { Broken: broken, "Out of date": drifted, Doubtful: doubtful };
    const faults = Object.entries(kinds).flatMap(([kind, list]) => list.map((each): Fault => [kind, each]));
    this.#summary.textContent = `${plural(total, "cross-reference")} checked · ${faults.length || "none"} to look at`;
    this.#cards.show(faults, JSON.stringify, (fault) => this.#card(fault));
    return faults.length;
  }

  #card([kind, { label, fromBlockId, fromClause, snippet, reason, currentLabel }]: Fault): HTMLElement {
    const place = fromClause && h("span", { class: "place" }, fromClause);
    const content = [
      h("div", { class: "caption" }, h("span", {}, `${kind} reference to ${label}`), place),
      snippet && h("blockquote", { dir: "auto" }, snippet),
      h("p", { class: "said" }, currentLabel ? `That clause is now ${currentLabel}.` : reason),
    ];
    const click = (): void => this.paper.goTo(fromBlockId);
    return h("li", {}, h("button", { type: "button", class: "card fault", click }, content));
  }
}
