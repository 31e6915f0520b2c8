import { openDocument } from "../../src/engine/api/open-document.js";

/** The code and message with which a file is refused, or "opened". */
export function refusalOf(file) {
  try {
    openDocument({ docx: file }).facts();
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
  return "opened";
}
