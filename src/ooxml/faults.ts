import { MorphError } from "../errors/morph-error.js";

export function damagedFile(cause: string): MorphError {
  return new MorphError("UNSUPPORTED_FILE", `The file is damaged: ${cause}.`, {
    nextAction: "Send the whole file to /upload again. If that fails too, open it in Word and save a new .docx copy.",
  });
}

export function oversizeFile(what: string, limit: number): MorphError {
  return new MorphError("LIMIT_EXCEEDED", `The file is past the limit of ${limit} ${what}.`, {
    nextAction: "Split the document into smaller files, or remove embedded objects, and call /upload again.",
  });
}
