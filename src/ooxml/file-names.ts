/** The extensions of the files that can be opened, as a file chooser's `accept` lists them. */
export const WORD_EXTENSIONS = [".docx", ".docm", ".dotx", ".dotm"];

/** The name of a file that came with none. */
export const DEFAULT_FILE_NAME = "document.docx";

export const isWordFileName = (name: string): boolean =>
  WORD_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));

/** A name without its Word extension. A DOCX may also have been sent under that of the older format. */
export const stemOf = (name: string): string => name.replace(/\.do[ct][xm]?$/i, "");
