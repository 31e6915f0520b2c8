import { authorized, describeFailure, documents, reviewer } from "./api.js";
import { h } from "./dom.js";
import { Frame } from "./frame.js";

/** The page without a session: it takes a dropped or chosen file. */
export function showWelcome(): void {
  const message = h("p", { class: "message", role: "alert" });
  const input = h("input", { type: "file", accept: ".docx,.docm,.dotx,.dotm", change: () => open(input.files?.[0]) });
  const target = h("label", { class: "drop" }, h("b", {}, "Drop a Word file here"), "or choose one", input);

  async function open(chosen: File | undefined): Promise<void> {
    if (!chosen) return;
    message.textContent = `Opening ${chosen.name}…`;
    try {
      const file = new Uint8Array(await chosen.arrayBuffer());
      const request = { file, fileName: chosen.name, user: reviewer(), byReviewer: true };
      const { reviewUrl } = await authorized(() => documents.upload(request));
      location.hash = new URL(reviewUrl).hash;
    } catch (thrown) {
      message.textContent = describeFailure(thrown).message;
      input.value = "";
    }
  }

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      target.classList.toggle("over", type === "dragover");
      if (type === "drop") open(event.dataTransfer?.files[0]);
    });
  }
  const frame = new Frame();
  frame.tools.append(h("a", { href: "#capacity" }, "Server capacity"));
  const pitch =
    "Watch an agent's edits arrive as tracked changes, accept or reject each one, and take the file back to Word.";
  frame.show(h("main", { class: "welcome" }, h("h2", {}, "Review a contract"), h("p", {}, pitch), target, message));
}
