import type { Change } from "../../gen/morph/v1/changes_pb.js";
import { type Comment, CommentStatus } from "../../gen/morph/v1/comments_pb.js";
import type { ReviewPiece, SeenChange } from "../../gen/morph/v1/review_page_pb.js";
import { Decision } from "../../gen/morph/v1/review_pb.js";
import { attempt } from "./api.js";
import { describeChange, describeThread, wordingOf } from "./cards.js";
import { sendDecision } from "./decisions.js";
import { button, h, inSight, KeyedList, keepingPlace, plural } from "./dom.js";
import type { LiveReview } from "./live-review.js";
import type { Paper } from "./paper.js";
import { ThreadActions } from "./thread-actions.js";

interface Item {
  readonly id: string;
  readonly digest: string;
  readonly authors: readonly string[];
  readonly blockIds: readonly string[];
  readonly seen?: SeenChange;
  readonly thread?: Comment;
}

function itemOf({ digest, content }: ReviewPiece): Item {
  if (content.case === "change") {
    const { id, author, blockIds } = content.value.change as Change;
    return { id, digest, authors: [author], blockIds, seen: content.value };
  }
  const thread = content.value as Comment;
  const authors = [thread, ...thread.replies].map(({ creatorName }) => creatorName);
  return { id: thread.id, digest, authors, blockIds: thread.blockId ? [thread.blockId] : [], thread };
}

const cardOf = (id: string | undefined): HTMLElement | null => document.getElementById(`card-${id}`);

/** The changes and threads beside the contract, in document order. */
export class Margin {
  readonly element: HTMLElement;
  readonly #cards = new KeyedList(h("ol", { class: "cards" }));
  readonly #summary = h("p", { class: "summary" });
  readonly #authors = new KeyedList(h("select", { "aria-label": "Author", change: () => this.show() }));
  readonly #bulk = [
    button("Accept all", () => this.#decideAll(Decision.ACCEPT)),
    button("Reject all", () => this.#decideAll(Decision.REJECT)),
  ];
  readonly #threads: ThreadActions;
  /** Each change as the page first showed it. */
  readonly #firstSeen = new Map<string, SeenChange>();
  #items: Item[] = [];
  #selectedId: string | undefined;
  #isDeciding = false;

  constructor(
    private readonly live: LiveReview,
    private readonly paper: Paper,
    private readonly whenEmpty: HTMLElement,
  ) {
    this.#threads = new ThreadActions(live);
    const tools = h("div", { class: "tools" }, this.#authors.element, this.#bulk);
    this.element = h("div", { class: "pane" }, tools, this.#summary, whenEmpty, this.#cards.element);
    whenEmpty.hidden = true;
    for (const each of this.#bulk) each.disabled = true;
  }

  get #author(): string {
    return (this.#authors.element as HTMLSelectElement).value;
  }

  show(): void {
    const all = this.live.margin.map(itemOf);
    const names = [...new Set(["", ...all.flatMap(({ authors }) => authors)])].sort();
    this.#authors.show(names, String, (name) => h("option", { value: name }, name || "All authors"));
    this.#items = all.filter(({ authors }) => !this.#author || authors.includes(this.#author));
    const changes = this.#items.filter(({ seen }) => seen).length;
    const open = this.#items.filter(({ thread }) => thread?.status === CommentStatus.OPEN).length;
    this.#summary.textContent = `${plural(changes, "pending change")} · ${plural(open, "open comment")}`;
    for (const each of this.#bulk) each.disabled = changes === 0;
    this.whenEmpty.hidden = all.length > 0 || !this.live.revision;

    const list = this.#cards.element;
    const focused = document.activeElement as HTMLElement;
    keepingPlace(list, inSight(list, list.children), () => {
      this.#cards.show(
        this.#items,
        ({ digest }) => digest,
        (item) => this.#card(item),
      );
    });
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
    cardOf(this.#selectedId)?.setAttribute("aria-current", "true");
  }

  /** Selects a change or thread whose mark was clicked. */
  pick(id: string): void {
    if (!cardOf(id)) {
      (this.#authors.element as HTMLSelectElement).value = "";
      this.show();
    }
    this.#select(id);
    this.paper.mark(id);
  }

  step(by: 1 | -1): void {
    const at = this.#items.findIndex(({ id }) => id === this.#selectedId);
    this.#goTo(this.#items.at(at < 0 ? Math.min(by, 0) : (at + by) % this.#items.length));
  }

  decideSelected(decision: Decision): void {
    const item = this.#items.find(({ id }) => id === this.#selectedId);
    if (item?.seen) this.#decideOne(item, decision);
  }

  replyToSelected(): void {
    cardOf(this.#selectedId)?.querySelector("textarea")?.focus();
  }

  #select(id: string): void {
    cardOf(this.#selectedId)?.removeAttribute("aria-current");
    this.#selectedId = id;
    const card = cardOf(id);
    card?.setAttribute("aria-current", "true");
    card?.scrollIntoView({ block: "nearest" });
    if (!card?.contains(document.activeElement)) card?.focus({ preventScroll: true });
  }

  #goTo(item: Item | undefined): void {
    if (!item) return;
    this.#select(item.id);
    this.paper.reveal(item.id, item.blockIds);
  }

  #card(item: Item): HTMLElement {
    const { id, seen, thread } = item;
    const click = ({ target }: Event): void => {
      if (!(target as Element).closest("button")) this.#goTo(item);
    };
    const content = thread ? [...describeThread(thread), this.#threads.formOf(thread)] : this.#changeContent(item);
    const kind = seen ? "change" : thread?.status === CommentStatus.RESOLVED ? "thread resolved" : "thread";
    return h("li", { id: `card-${id}`, class: `card ${kind}`, tabindex: -1, click }, content);
  }

  #changeContent(item: Item): (HTMLElement | undefined)[] {
    const seen = item.seen as SeenChange;
    if (!this.#firstSeen.has(item.id)) this.#firstSeen.set(item.id, seen);
    const was = this.#alteredFrom(item)?.change;
    const isReworded = was && (was.before !== seen.change?.before || was.after !== seen.change.after);
    const alteration = isReworded
      ? ["Altered since it was first shown. It was:", wordingOf(was)]
      : ["Changes within it have come or gone."];
    // The second click of a double click would land on the card that has moved up.
    const once = (decision: Decision) => (event: Event) => {
      if ((event as MouseEvent).detail < 2) this.#decideOne(item, decision);
    };
    const actions = [
      button("Accept", once(Decision.ACCEPT), { class: "accept" }),
      button("Reject", once(Decision.REJECT), { class: "reject" }),
    ];
    return [
      ...describeChange(seen.change as Change),
      was && h("div", { class: "altered" }, alteration),
      h("div", { class: "actions" }, actions),
    ];
  }

  #alteredFrom({ id, seen }: Item): SeenChange | undefined {
    const first = this.#firstSeen.get(id);
    return first?.fingerprint === seen?.fingerprint ? undefined : first;
  }

  /** Deciding the selected change moves on to the next. Nothing that an agent does moves the selection. */
  async #decideOne(item: Item, decision: Decision): Promise<void> {
    const later = this.#items.slice(this.#items.findIndex(({ id }) => id === item.id) + 1);
    const altered = this.#alteredFrom(item) ? [item.seen as SeenChange] : [];
    const isDecided = await this.#alone(() => sendDecision(this.live, decision, { id: item.id }, altered));
    if (isDecided && item.id === this.#selectedId) this.#goTo(later.find(({ id }) => cardOf(id)));
  }

  #decideAll(decision: Decision): void {
    this.#alone(() => sendDecision(this.live, decision, { author: this.#author }));
  }

  /** One decision at a time, so that a key pressed twice does not decide the next change unseen. */
  async #alone(decision: () => Promise<boolean>): Promise<boolean> {
    if (this.#isDeciding) return false;
    this.#isDeciding = true;
    const isDecided = await attempt(decision);
    this.#isDeciding = false;
    return isDecided;
  }
}
