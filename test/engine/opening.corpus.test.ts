import { expect, it } from "vitest";
import { readCorpus } from "../support/corpus.js";
import { refusalOf } from "./refusal.js";

it.each([
  ["legacy-word97.doc", /^UNSUPPORTED_FILE.*legacy Word/],
  ["password-is-pass.docx", /^ENCRYPTED_DOC/],
  ["opendocument-text.odt", /OpenDocument text/],
  ["spreadsheet.xlsx", /spreadsheet/],
  ["rich-text.rtf", /RTF/],
  ["macro-enabled.docm", /opened/],
  ["template.dotx", /opened/],
])("knows %s for what it is", (name, verdict) => expect(refusalOf(readCorpus(`not-docx/${name}`))).toMatch(verdict));
