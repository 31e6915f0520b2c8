// The answers of several combines, as one.
import { grouped } from "../engine/text/grouped.js";
import { isObject, type JsonObject } from "../json/entries.js";

const LISTS = ["conflicts", "notShown", "decisions", "trackedChangeIds", "commentIds", "settledIds", "warnings"];

const objectAt = (json: JsonObject, key: string): JsonObject => (isObject(json[key]) ? json[key] : {});
const listAt = (json: JsonObject, key: string): unknown[] => (Array.isArray(json[key]) ? json[key] : []);
const sumAt = (key: string, ...all: JsonObject[]): number => all.reduce((sum, each) => sum + Number(each[key] ?? 0), 0);

/** What each copy brought is joined, and its counts are added. Of anything else, the last answer's stands. */
export function joinAnswers(first: JsonObject, second: JsonObject): JsonObject {
  const joined: Record<string, unknown> = { ...first, ...second, beforeRevision: first.beforeRevision };
  for (const key of LISTS)
    if (key in joined) joined[key] = [...new Set([...listAt(first, key), ...listAt(second, key)])];
  const summaries = [objectAt(first, "summary"), objectAt(second, "summary")];
  joined.summary = Object.fromEntries(summaries.flatMap(Object.keys).map((key) => [key, sumAt(key, ...summaries)]));
  if ("consequences" in joined)
    joined.consequences = joinConsequences(objectAt(first, "consequences"), objectAt(second, "consequences"));
  // Another copy may have raised conflicts since.
  joined.openIds = second.openIds;
  return joined;
}

/** A clause or a reference that several copies affect is listed and counted once, as the last of them left it. */
function joinConsequences(first: JsonObject, second: JsonObject): JsonObject {
  const joined: Record<string, unknown> = { ...first, ...second };
  for (const key of Object.keys(joined).filter((each) => Array.isArray(joined[each]))) {
    const all = [...listAt(first, key), ...listAt(second, key)];
    const subjects = [...grouped(all, (each) => (isObject(each) ? (each.id ?? each.blockId) : each)).values()];
    joined[key] = subjects.map((each) =>
      key === "renumbered" ? { ...(each.at(-1) as JsonObject), before: (each[0] as JsonObject).before } : each.at(-1),
    );
    const count = `${key}Count`;
    if (count in joined) joined[count] = sumAt(count, first, second) - (all.length - subjects.length);
  }
  return joined;
}
