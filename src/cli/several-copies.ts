// `morph combine` takes any number of copies. They are combined in turn, and their answers read as one.

import { basename } from "node:path";
import { copyKeyIn, copyKeyOf } from "../engine/model/combined-copies.js";
import { grouped } from "../engine/text/grouped.js";
import { MorphError } from "../errors/morph-error.js";
import { isObject, type JsonObject } from "../json/entries.js";
import { isWordFileName } from "../ooxml/file-names.js";
import type { Result } from "../tools/perform.js";
import { readLocal } from "./files.js";

/** One request for each copy. A `base` that names a DOCX is that file. */
export async function requestsFor({ base, ...rest }: JsonObject, paths: readonly string[]): Promise<JsonObject[]> {
  const isPath = typeof base === "string" && isWordFileName(base);
  const request = { ...rest, ...(isPath ? { baseFile: await readLocal(base) } : base !== undefined && { base }) };
  if (paths.length === 0) return [request];
  const copies = await Promise.all(
    paths.map(async (path) => ({ base64: await readLocal(path), fileName: basename(path) })),
  );
  const { conflictIds, take, ...common } = request as JsonObject;
  if (conflictIds === undefined || copies.length === 1) return copies.map((copy) => ({ ...copy, ...request }));
  const ids = [conflictIds].flat().map(String);
  const keys = copies.map(({ base64 }) => copyKeyOf(base64));
  const stray = ids.find((id) => !keys.includes(copyKeyIn(id)));
  if (stray !== undefined) {
    throw new MorphError("TARGET_NOT_FOUND", `None of these copies has the conflict ${stray}.`, {
      nextAction: "Run the command without --conflict-ids and --take, to list the conflicts.",
    });
  }
  return copies.map((copy, at) => {
    const own = ids.filter((id) => copyKeyIn(id) === keys[at]);
    return { ...copy, ...common, ...(own.length > 0 && { conflictIds: own, take }) };
  });
}

export async function inTurn(
  requests: readonly JsonObject[],
  perform: (request: JsonObject) => Promise<Result>,
): Promise<Result> {
  let result: Result | undefined;
  for (const request of requests) {
    const { json, file } = await perform(request);
    result = { json: result ? joinAnswers(result.json, json) : json, file };
  }
  return result as Result;
}

const LISTS = ["conflicts", "notShown", "decisions", "trackedChangeIds", "commentIds", "settledIds", "warnings"];

const objectAt = (json: JsonObject, key: string): JsonObject => (isObject(json[key]) ? json[key] : {});
const listAt = (json: JsonObject, key: string): unknown[] => (Array.isArray(json[key]) ? json[key] : []);
const sumAt = (key: string, ...all: JsonObject[]): number => all.reduce((sum, each) => sum + Number(each[key] ?? 0), 0);

/** What each copy brought is joined, and its counts are added. Of anything else, the last answer's stands. */
function joinAnswers(first: JsonObject, second: JsonObject): JsonObject {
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
