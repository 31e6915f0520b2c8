// `morph combine` takes any number of copies. They are combined in turn, and their answers read as one.

import { basename } from "node:path";
import { copyKeyIn, copyKeyOf } from "../engine/model/combined-copies.js";
import { MorphError } from "../errors/morph-error.js";
import type { JsonObject } from "../json/entries.js";
import { isWordFileName } from "../ooxml/file-names.js";
import type { Result } from "../tools/perform.js";
import { readLocal } from "./files.js";
import { joinAnswers } from "./join-answers.js";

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
