import { homedir } from "node:os";
import path from "node:path";
import type { DescMethod } from "@bufbuild/protobuf";
import { invalidField } from "../errors/morph-error.js";
import type { JsonObject } from "../json/entries.js";
import { booleanOf } from "../json/read-scalar.js";
import { isWordFileName } from "../ooxml/file-names.js";
import { fileFieldOf, givesFile } from "../rpc/contract.js";
import type { Result } from "../tools/perform.js";
import { attachLocal, fileFingerprintOf, writeLocal } from "./files.js";
import type { Backend } from "./local.js";

/** Lets a tool that takes or gives a document name a local file as `path`. */
export function withFiles({ perform }: Backend): Backend["perform"] {
  /** What this process saved may be saved over, unless someone has changed it since. */
  const saved = new Set<string | undefined>();

  async function save(method: DescMethod, file: string, body: JsonObject, signal?: AbortSignal): Promise<Result> {
    const { overwrite, ...request } = body;
    const existing = await fileFingerprintOf(file);
    if (existing !== undefined && !saved.has(existing) && !booleanOf(overwrite)) {
      throw invalidField(
        "path",
        `${file} exists.`,
        "Choose another path, or send overwrite: true to replace that file.",
      );
    }
    const { json, file: bytes } = await perform(method, request, signal);
    await writeLocal(file, bytes as Uint8Array);
    saved.add(await fileFingerprintOf(file));
    return { json: { ...json, saved: file } };
  }

  /** A tool that both takes and gives a document saves at `path`, and reads from `inputPath`. */
  return async (method, body, signal) => {
    const [fileField, saves] = [fileFieldOf(method.input), fileFieldOf(method.output) !== undefined];
    const request = { ...body };
    const take = (key: string): string | undefined => {
      const named = request[key];
      delete request[key];
      return named ? path.resolve(String(named).replace(/^~(?=[/\\])/, homedir)) : undefined;
    };
    const [source, target] = [fileField && take(saves ? "inputPath" : "path"), saves && take("path")];
    if (fileField && source) await attachLocal(request, fileField, source);
    if (!target) return perform(method, request, signal);
    if (!isWordFileName(target))
      throw invalidField("path", `${target} is not the name of a Word file.`, "End the path with .docx.");
    return save(method, target, givesFile(method, request) ? request : { ...request, format: "docx" }, signal);
  };
}
