import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import type { DescField } from "@bufbuild/protobuf";
import { MorphError } from "../errors/morph-error.js";
import type { JsonObject } from "../json/entries.js";
import { asBuffer } from "../ooxml/as-buffer.js";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
};

function fileFault(verb: string, path: string, { code, message }: NodeJS.ErrnoException): MorphError {
  return new MorphError("VALIDATION", `Cannot ${verb} ${path}: ${REASONS[code ?? ""] ?? code ?? message}.`, {
    nextAction: `Check the path. A relative one starts from ${process.cwd()}.`,
  });
}

export function readLocal(path: string): Promise<Buffer> {
  return readFile(path).catch((error) => Promise.reject(fileFault("read", path, error)));
}

/** Makes a local file the one that a request carries, and gives the request its name unless it has one. */
export async function attachLocal(request: JsonObject, file: DescField, path: string): Promise<void> {
  request[file.jsonName] = await readLocal(path);
  if ("fileName" in file.parent.field) request.fileName ??= basename(path);
}

/** Replaces the file whole or not at all. */
export async function writeLocal(path: string, bytes: Uint8Array): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // Renaming a file over a device such as /dev/null would replace the device.
  if (existing && !existing.isFile()) throw fileFault("write", path, new Error("it is not a plain file"));
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await writeFileAtomic(path, asBuffer(bytes)).catch((error) => Promise.reject(fileFault("write", path, error)));
}

/** Tells a file from every other, under any name or link, and from itself once it has changed. */
export async function fileFingerprintOf(path: string): Promise<string | undefined> {
  const facts = await stat(path, { bigint: true }).catch(() => undefined);
  return facts && `${facts.dev}:${facts.ino}:${facts.mtimeNs}`;
}
