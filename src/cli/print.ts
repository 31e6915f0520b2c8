import { ReceiptSchema } from "../../gen/morph/v1/receipt_pb.js";
import { isObject, type JsonObject } from "../json/entries.js";
import { unescapeText } from "../ooxml/xml/text.js";

/** Keys that only programs need: addresses to echo, revisions, and what is repeated for older clients. */
const FOR_PROGRAMS = new Set([
  ...["success", "ok", "address", "handle", "target", "highlightRange", "matchKind", "wordRevisionIds", "surviving"],
  ...["revision", "beforeRevision", "afterRevision", "evaluatedRevision", "lastGoodRevision", "page", "operation"],
  ...["loop", "targeting", "afterMutate", "capabilities", "accessMode", "collaborationUrl", "schema", "contentType"],
]);
const { document, context, paragraph, heading, item } = ReceiptSchema.field;
const REPEATED_IN_RECEIPTS = new Set([document, context, paragraph, heading, item].map(({ jsonName }) => jsonName));

const MARKS: Readonly<Record<string, string>> = { "<ins": "{+", "</ins": "+}", "<del": "[-", "</del": "-]" };

/** An answer for a person: YAML without what is empty, and redlines as `[-struck-]{+added+}`. */
export async function formatResult({ content, ...json }: JsonObject): Promise<string> {
  const fields = Object.entries(json).filter(([key]) => !("afterRevision" in json && REPEATED_IN_RECEIPTS.has(key)));
  const text = printable([content, await toYaml(Object.fromEntries(fields))].filter(Boolean).join("\n\n")) || "Done.";
  if (!process.stdout.isTTY || !process.stdout.hasColors()) return text;
  return text.replace(/\{\+.*?\+\}/g, "\x1b[32m$&\x1b[39m").replace(/\[-.*?-\]/g, "\x1b[31m$&\x1b[39m");
}

export async function formatFailure({ code, message, nextAction, detail }: JsonObject): Promise<string> {
  // The message says which field, and --help says what is allowed.
  const { field: _field, suggestion: _suggestion, allowed, ...facts } = detail as JsonObject;
  const choices = String(nextAction).includes("detail.allowed") ? (allowed as string[]).join(", ") : undefined;
  const details = await toYaml({ detail: { ...facts, allowed: choices } });
  return printable([`morph: ${message} (${code})`, details, nextAction].filter(Boolean).join("\n"));
}

async function toYaml(json: JsonObject): Promise<string> {
  const shown = forPeople(json);
  return shown === undefined ? "" : (await import("yaml")).stringify(shown, { lineWidth: 0 }).trimEnd();
}

function forPeople(value: unknown, key = ""): unknown {
  if (typeof value === "string" && (key === "redline" || (key === "context" && /<(ins|del)>/.test(value))))
    return plainRedline(value);
  if (Array.isArray(value)) return value.length > 0 ? value.map((each) => forPeople(each) ?? each) : undefined;
  if (!isObject(value)) return value === "" ? undefined : (value ?? undefined);
  // A commit's revision is what an undo, a restore or an export takes.
  const isHidden = (name: string): boolean =>
    FOR_PROGRAMS.has(name) && !(name === "revision" && "summary" in value && "time" in value);
  const entries = Object.entries(value)
    .map(([name, each]) => [name, isHidden(name) ? undefined : forPeople(each, name)])
    .filter(([, each]) => each !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function plainRedline(html: string): string {
  return unescapeText(html.replace(/(<\/?\w+)[^>]*>/g, (_, tag: string) => MARKS[tag] ?? (tag === "<br" ? "\n" : "")));
}

/** A document's text must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}
