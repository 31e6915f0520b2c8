import { h } from "./dom.js";

/** The bar at the top of every view, and the banner under it. */
export class Frame {
  readonly tools = h("div", { class: "bar-tools" });
  readonly #title = h("h1", { dir: "auto" }, "Morph");
  readonly #status = h("span", { class: "status", role: "status" });
  readonly #banner = h("div", { class: "banner", role: "alert", hidden: true });

  show(content: HTMLElement): void {
    const home = h(
      "a",
      { href: "review", class: "home" },
      h("img", { src: "review/icon.svg", alt: "Open another file" }),
    );
    document.body.append(h("header", {}, home, this.#title, this.#status, this.tools), this.#banner, content);
  }

  setTitle(title: string): void {
    this.#title.textContent = title;
    document.title = `${title} · Morph`;
  }

  setStatus(status: "Live" | "Reconnecting" | "Closed", reason?: string): void {
    this.#banner.textContent = reason ?? "";
    this.#banner.hidden = !reason;
    this.#status.textContent = status;
    document.body.dataset.status = status.toLowerCase();
  }

  /** Says why the page has stopped following the server. What it shows stays readable. */
  end(reason: string): void {
    this.setStatus("Closed", reason);
    this.#banner.append(" ", h("a", { href: "review" }, "Open a file"));
  }
}
