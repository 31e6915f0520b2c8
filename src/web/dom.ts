export type Child = Node | string | false | undefined;

/** A function is a listener for the event that its key names. Anything else is an attribute, unless false or absent. */
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function fill<Made extends Element>(element: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Makes an element. Strings become text, so nothing on the page is ever parsed as markup. */
export function h<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Attributes = {},
  ...children: (Child | readonly Child[])[]
): HTMLElementTagNameMap[Name] {
  return fill(document.createElement(name), attributes, children.flat());
}

export function svg(name: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

export function button(label: string, click: (event: Event) => void, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", click, ...attributes }, label);
}

const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const timeOf = (date: Date): string => times.format(date);

/** A box for text that grows with it. Ctrl+Enter sends its form. */
export function textBox(attributes: Attributes, value = ""): HTMLTextAreaElement {
  const box = h("textarea", { rows: 1, dir: "auto", ...attributes }, value);
  const fit = (): void => {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  };
  for (const type of ["input", "focus"]) box.addEventListener(type, fit);
  box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) box.form?.requestSubmit();
  });
  return box;
}

/** Takes no typing while a box's words are on their way, as it would be lost when they arrive. */
export async function whileReadOnly(box: HTMLTextAreaElement, send: () => Promise<void>): Promise<void> {
  box.readOnly = true;
  try {
    await send();
  } finally {
    box.readOnly = false;
  }
}

/** A form that stays on the page. */
export function form(
  attributes: Attributes,
  onSubmit: () => void,
  ...children: (Child | readonly Child[])[]
): HTMLFormElement {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return h("form", { ...attributes, submit }, ...children);
}

/** Buttons of which one is pressed. */
export class Switcher<Value> {
  readonly element: HTMLElement;
  readonly buttons: ReadonlyMap<Value, HTMLElement>;

  constructor(label: string, choices: readonly (readonly [name: string, Value])[], onPress: (value: Value) => void) {
    this.buttons = new Map(choices.map(([name, value]) => [value, button(name, () => onPress(value))]));
    this.element = h("div", { class: "switcher", role: "group", "aria-label": label }, [...this.buttons.values()]);
  }

  /** `awaited` is one that was asked for, and has not come yet. */
  show(pressed: Value, awaited = pressed): void {
    for (const [value, each] of this.buttons) {
      each.ariaPressed = String(value === pressed);
      each.classList.toggle("awaited", value === awaited && value !== pressed);
    }
  }
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Children that are made once for each key, and are left alone for as long as their key is shown. */
export class KeyedList {
  #made = new Map<string, HTMLElement>();

  constructor(readonly element: HTMLElement) {}

  show<Item>(items: readonly Item[], keyOf: (item: Item) => string, make: (item: Item) => HTMLElement): void {
    const made = new Map(items.map((item) => [keyOf(item), this.#made.get(keyOf(item)) ?? make(item)]));
    for (const [key, child] of this.#made) if (!made.has(key)) child.remove();
    let next = this.element.firstChild;
    for (const child of made.values()) {
      if (child === next) next = child.nextSibling;
      else this.element.insertBefore(child, next);
    }
    this.#made = made;
  }
}
