// When the body of a REST answer is a file, the rest of the answer is in headers.

import type { IncomingHttpHeaders } from "node:http";
import contentDisposition from "content-disposition";
import type { ExportResponse } from "../../gen/morph/v1/session_pb.js";
import type { JsonObject } from "../json/entries.js";

const MOST_WARNINGS = 10;
const LONGEST_WARNING = 200;

/** As OpenAPI describes them. */
export const FILE_HEADERS = {
  "Content-Disposition": { description: "The file's name.", schema: { type: "string" } },
  "X-Revision": { description: "The revision that the file was made from.", schema: { type: "string" } },
  "X-Withheld-Comments": { description: "How many internal threads were left out.", schema: { type: "integer" } },
  "X-Warnings": { description: "A JSON array of warnings, if there are any.", schema: { type: "string" } },
  "X-Check": { description: "For a copy with its changes decided, `CheckCounts` as JSON.", schema: { type: "string" } },
};

/** A name in plain ASCII for every client, and the exact one beside it where they differ. */
export function nameHeader(fileName: string): Record<string, string> {
  const fallback = fileName.replace(/[^ -~]|["\\%]/gu, "_");
  return { "content-disposition": contentDisposition(fileName.toWellFormed(), { fallback }) };
}

export function writeFileHeaders({
  fileName,
  revision,
  withheldComments,
  warnings,
  check,
}: ExportResponse): Record<string, string> {
  const shown = warnings.slice(0, MOST_WARNINGS).map((warning) => warning.slice(0, LONGEST_WARNING));
  return {
    ...nameHeader(fileName),
    "x-revision": revision,
    "x-withheld-comments": String(withheldComments),
    ...(shown.length > 0 && { "x-warnings": asciiJson(shown) }),
    ...(check && { "x-check": JSON.stringify(check) }),
  };
}

/** Undefined if the body is no file. */
export function readFileHeaders(headers: IncomingHttpHeaders): JsonObject | undefined {
  const header = (name: string): string | undefined => headers[name]?.toString();
  const [disposition, check] = [header("content-disposition"), header("x-check")];
  if (disposition === undefined) return undefined;
  return {
    fileName: contentDisposition.parse(disposition).parameters.filename,
    contentType: header("content-type"),
    revision: header("x-revision"),
    withheldComments: Number(header("x-withheld-comments") ?? 0),
    warnings: JSON.parse(header("x-warnings") ?? "[]"),
    ...(check && { check: JSON.parse(check) }),
  };
}

/** A header holds only ASCII. */
function asciiJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}
