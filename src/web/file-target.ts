import { WORD_EXTENSIONS } from "../ooxml/file-names.js";
import { h } from "./dom.js";

export const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

/** A place to choose a Word file. One that is dropped anywhere on the page counts too. */
export function fileTarget(title: string, take: (file: File) => void): HTMLElement {
  const change = (): void => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) take(file);
  };
  const input = h("input", { type: "file", accept: WORD_EXTENSIONS.join(), change });
  const target = h("label", { class: "drop" }, h("b", {}, title), "or choose one", input);
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.toggle("over", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) take(file);
    });
  }
  return target;
}
