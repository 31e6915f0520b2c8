import { button, h } from "./dom.js";

const NOTICE_MS = 8000;
const notices = h("div", { class: "notices", role: "status" });
document.body.append(notices);

export function notify(message: string): void {
  const notice = h("p", {}, message);
  notices.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Resolves to whether the person agreed. Cancel has the focus unless there is a field, so a stray key agrees to nothing. */
export function confirm(title: string, content: readonly Node[], yes: string): Promise<boolean> {
  return new Promise((resolve) => {
    const submit = (event: Event): void => {
      event.preventDefault();
      dialog.close("yes");
    };
    const close = (): void => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const actions = [button("Cancel", () => dialog.close()), h("button", { class: "primary" }, yes)];
    const form = h("form", { submit }, h("h2", {}, title), content, h("div", { class: "actions" }, actions));
    const dialog = h("dialog", { "aria-label": title, close }, form);
    document.body.append(dialog);
    dialog.showModal();
  });
}

interface Question {
  readonly title: string;
  readonly hint: string;
  readonly label: string;
  readonly type?: string;
  readonly pattern?: string;
  readonly value?: string | undefined;
}

/** Resolves to one line of text, or to nothing if the person cancels. */
export async function askFor({ title, hint, label, ...field }: Question): Promise<string | undefined> {
  const input = h("input", { required: true, autocomplete: "off", pattern: ".*\\S.*", ...field });
  const content = [h("p", {}, hint), h("label", {}, label, input)];
  return (await confirm(title, content, "Continue")) ? input.value.trim() : undefined;
}
