import { open } from "../support/engine.js";

/** The code and message with which a file is refused, or "opened". */
export function refusalOf(file) {
  try {
    open(file);
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
  return "opened";
}
