import { ReviewMode } from "../../gen/morph/v1/content_pb.js";
import { ErrorCode } from "../../gen/morph/v1/errors_pb.js";
import { Decision } from "../../gen/morph/v1/review_pb.js";
import { askName, attempt, describeFailure, follow, knownName, reviews } from "./api.js";
import { button, h } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { Frame } from "./frame.js";
import { LiveReview } from "./live-review.js";
import { Margin } from "./margin.js";
import { OutlinePane } from "./outline-pane.js";
import { Paper } from "./paper.js";
import { ReferencesPane } from "./references-pane.js";

const MODES = [
  ["Redline", ReviewMode.REDLINE],
  ["Final", ReviewMode.FINAL],
  ["Original", ReviewMode.ORIGINAL],
] as const;

/** The outline and the references are loaded once edits pause, so that they never delay showing an edit. */
const LULL_MS = 400;
/** Someone who is reading keeps the session alive, with a call at most this often. */
const RENEW_MS = 60_000;

/** Buttons of which one is pressed. */
function switcher(label: string, names: readonly string[], onSwitch: (index: number) => void): HTMLElement {
  const buttons = names.map((name, index) => {
    const press = (): void => {
      for (const [at, each] of buttons.entries()) each.setAttribute("aria-pressed", String(at === index));
      onSwitch(index);
    };
    return button(name, press, { "aria-pressed": String(index === 0) });
  });
  return h("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

function firstEditHint(sessionId: string): HTMLElement {
  const user = { username: "Agent" };
  const body = JSON.stringify({ sessionId, user, position: "documentStart", content: "Draft for discussion" });
  const address = new URL("document/insert", location.href).href;
  const command = `curl ${address} --json '${body.replaceAll("'", "\\u0027")}'`;
  return h(
    "div",
    { class: "empty" },
    h("h3", {}, "Nothing is waiting for you"),
    h("p", {}, "Changes and comments appear here as they are made."),
    h(
      "details",
      {},
      h("summary", {}, "Connect an agent"),
      h("p", {}, "Give it this session, or try an edit yourself:"),
      h("pre", {}, command),
    ),
  );
}

export class ReviewPage {
  readonly #frame = new Frame();
  readonly #live: LiveReview;
  readonly #paper = new Paper((id) => {
    this.#tab(0).click();
    this.#margin.pick(id);
  });
  readonly #margin: Margin;
  readonly #outline: OutlinePane;
  readonly #references: ReferencesPane;
  readonly #modes: HTMLElement;
  readonly #tabs: HTMLElement;
  #lull: ReturnType<typeof setTimeout> | undefined;
  #checkedRevision = "";
  #renewedAt = Date.now();

  constructor(sessionId: string) {
    this.#live = new LiveReview(sessionId, () => this.#show());
    this.#margin = new Margin(this.#live, this.#paper, firstEditHint(sessionId));
    this.#outline = new OutlinePane(sessionId, this.#paper, () => document.body.classList.remove("outline-open"));
    this.#references = new ReferencesPane(sessionId, this.#paper);
    const panes = [this.#margin.element, this.#references.element];
    this.#references.element.hidden = true;
    this.#tabs = switcher("Panel", ["Changes", "References"], (shown) => {
      for (const [index, pane] of panes.entries()) pane.hidden = index !== shown;
    });
    this.#modes = switcher(
      "View",
      MODES.map(([name]) => name),
      (index) => {
        this.#live.mode = MODES[index]?.[1] ?? ReviewMode.REDLINE;
        attempt(() => this.#live.refresh());
      },
    );
    const keys = [
      ["J", "next"],
      ["K", "back"],
      ["A", "accept"],
      ["R", "reject"],
      ["C", "reply"],
    ];
    const legend = h(
      "p",
      { class: "keys" },
      keys.map(([key, use]) => h("span", {}, h("kbd", {}, key), ` ${use}`)),
    );
    const aside = h("aside", { "aria-label": "Review" }, this.#tabs, panes, legend);
    const rename = async (): Promise<void> => {
      name.textContent = (await askName()) ?? name.textContent;
    };
    const name = button(knownName() ?? "Your name", rename, { class: "quiet name", title: "The name on your replies" });
    this.#frame.tools.append(
      button("Outline", () => document.body.classList.toggle("outline-open"), { class: "outline-toggle" }),
      this.#modes,
      name,
      downloadMenu(sessionId),
    );
    this.#frame.show(h("div", { class: "desk" }, this.#outline.element, this.#paper.element, aside));
    addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of ["wheel", "pointerdown", "keydown"])
      addEventListener(type, () => this.#renew(), { passive: true });
  }

  /** Follows the document until its session ends. */
  async run(): Promise<void> {
    const { sessionId } = this.#live;
    try {
      await follow(
        (signal) => reviews.watchDocument({ sessionId }, { signal }),
        async ({ revision, fileName }) => {
          this.#frame.setTitle(fileName);
          await this.#live.reach(revision);
          this.#frame.setStatus("Live");
        },
        (reason) => this.#frame.setStatus("Reconnecting", reason),
      );
    } catch (thrown) {
      const { code, message } = describeFailure(thrown);
      const expired = "This session has expired or was deleted, so nothing more can be decided or downloaded here.";
      this.#frame.end(code === ErrorCode.SESSION_EXPIRED ? expired : message);
    }
  }

  #show(): void {
    this.#paper.show(this.#live.text);
    this.#margin.show();
    this.#renewedAt = Date.now();
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => this.#check(), this.#checkedRevision ? LULL_MS : 0);
  }

  /** A failure here is left for the stream to report. */
  async #check(): Promise<void> {
    const { revision } = this.#live;
    if (revision === this.#checkedRevision) return;
    this.#checkedRevision = revision;
    const [, faults] = await Promise.allSettled([this.#outline.load(), this.#references.load()]);
    if (faults.status === "fulfilled") this.#tab(1).dataset.count = String(faults.value);
  }

  #renew(): void {
    if (Date.now() - this.#renewedAt < RENEW_MS) return;
    this.#renewedAt = Date.now();
    Promise.allSettled([this.#live.refresh()]);
  }

  #tab(index: number): HTMLElement {
    return this.#tabs.children[index] as HTMLElement;
  }

  #onKey(event: KeyboardEvent): void {
    const isTyping = (event.target as Element).closest("input, textarea, select, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const once = (action: () => void) => (): unknown => event.repeat || action();
    const action = new Map([
      ["j", () => this.#margin.step(1)],
      ["k", () => this.#margin.step(-1)],
      ["a", once(() => this.#margin.decideSelected(Decision.ACCEPT))],
      ["r", once(() => this.#margin.decideSelected(Decision.REJECT))],
      ["c", () => this.#margin.replyToSelected()],
    ]).get(event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    this.#tab(0).click();
    action();
  }
}
