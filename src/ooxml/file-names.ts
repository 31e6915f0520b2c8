/** The extensions of the files that can be opened, as a file chooser's `accept` lists them. */
export const WORD_EXTENSIONS = [".docx", ".docm", ".dotx", ".dotm"];

/** The name of a file that came with none. */
export const DEFAULT_FILE_NAME = "document.docx";

export const isWordFileName = (name: string): boolean =>
  WORD_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));

/** A name without its Word extension. A DOCX may also have been sent under that of the older format. */
export const withoutExtension = (name: string): string => name.replace(/\.do[ct][xm]?$/i, "");

/** A name is never a path: whoever saves an export under it must stay in their own folder. */
export function toFileName(sent: string): string {
  const name =
    sent
      .split(/[/\\]/)
      .at(-1)
      ?.replace(/\p{Cc}/gu, "")
      .trim() ?? "";
  return /^\.*$/.test(name) ? DEFAULT_FILE_NAME : name;
}
