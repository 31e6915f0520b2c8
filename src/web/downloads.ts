import type { MessageInitShape } from "@bufbuild/protobuf";
import { ExportedChanges, ExportedComments, type ExportRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { attempt, documents } from "./api.js";
import { h } from "./dom.js";

type Options = Exclude<MessageInitShape<typeof ExportRequestSchema>, { $typeName: string }>;

const KEEP_URL_MS = 60_000;
const CLEAN: Options = { changes: ExportedChanges.ACCEPT, comments: ExportedComments.REMOVE, scrub: true };

async function download(request: Options, suffix: string): Promise<void> {
  const { file, fileName, contentType } = await documents.export(request);
  const href = URL.createObjectURL(new Blob([file as BlobPart], { type: contentType }));
  h("a", { href, download: fileName.replace(/(\.\w+)?$/, `${suffix}$1`) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

export function downloadMenu(sessionId: string): HTMLElement {
  const choice = (title: string, hint: string, options: Options, suffix: string): HTMLElement => {
    const click = (): void => {
      menu.hidePopover();
      attempt(() => download({ sessionId, ...options }, suffix));
    };
    return h("button", { type: "button", click }, h("b", {}, title), h("span", {}, hint));
  };
  const menu = h(
    "div",
    { id: "downloads", class: "menu", popover: true },
    choice("With tracked changes", "Pending changes and comments stay, except internal threads.", {}, ""),
    choice("Clean copy", "Pending changes accepted, without comments or reviewers' names.", CLEAN, " (clean)"),
  );
  return h("div", {}, h("button", { type: "button", class: "primary", popovertarget: menu.id }, "Download"), menu);
}
