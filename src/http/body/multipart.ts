import { type DescField, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { Busboy } from "@fastify/busboy";
import { invalidField, limitExceeded, MorphError } from "../../errors/morph-error.js";
import type { JsonObject } from "../../json/entries.js";
import { layoutOf } from "../../json/layout.js";
import { nestKeys } from "../../json/parse-form.js";
import { decodeBody } from "../../json/parse-json.js";
import { joined } from "../../ooxml/as-buffer.js";
import { fileFieldOf } from "../../rpc/contract.js";
import { clipName, foldName } from "../../rpc/spelling.js";

const MAX_PARTS = 1000;

interface Part {
  readonly name: string;
  readonly fileName: string | undefined;
  readonly type: string;
  readonly chunks: Buffer[];
}

/** Reads a multipart form. The file may be under any name that is not another field's. */
export async function readMultipart(body: Buffer, contentType: string, input: DescMessage): Promise<JsonObject> {
  const fileField = fileFieldOf(input);
  const otherKeys = layoutOf(input).slots.flatMap(({ field, keys }) => (field === fileField ? [] : keys));
  const secondFiles = layoutOf(input).slots.filter(
    ({ field }) => field !== fileField && field.scalar === ScalarType.BYTES,
  );
  const fields: [string, string][] = [];
  const files: JsonObject = {};
  /** How the form names the file that each field has been given. */
  const labels = new Map<DescField, string>();
  for (const { name, fileName, type, chunks } of await split(body, contentType)) {
    const bytes = joined(chunks);
    const isFile = fileName !== undefined || /^application\/(octet-stream|vnd\.|zip)/.test(type);
    const second = isFile ? secondFiles.find(({ keys }) => keys.includes(foldName(name)))?.field : undefined;
    const field = second ?? (isFile && !otherKeys.includes(foldName(name)) ? fileField : undefined);
    if (!field) fields.push([name, decodeBody(bytes, "")]);
    // A browser sends a file box that was left empty as an empty part.
    else if (bytes.length > 0) {
      const label = clipName(fileName ?? name);
      const earlier = labels.get(field);
      if (earlier !== undefined) throw twoFiles(earlier, label, name);
      labels.set(field, label);
      Object.assign(files, { [field.jsonName]: bytes }, field === fileField && fileName && { fileName });
    }
  }
  const texts = nestKeys(fields);
  for (const [field, label] of labels) {
    const text = Object.keys(texts).find((key) => foldName(key) === foldName(field.jsonName) && texts[key]);
    if (text !== undefined) throw twoFiles(text, label, text);
  }
  return Object.assign(texts, files);
}

function twoFiles(first: string, second: string, field: string): MorphError {
  return invalidField(
    clipName(field),
    `The form holds two files where one is wanted: "${first}" and "${second}".`,
    "Send only the file that you mean. Each document is uploaded by a call of its own.",
  );
}

function split(body: Buffer, contentType: string): Promise<Part[]> {
  return new Promise<Part[]>((resolve, reject) => {
    const parts: Part[] = [];
    new Busboy({ headers: { "content-type": contentType }, isPartAFile: () => true, limits: { parts: MAX_PARTS } })
      .on("file", (name, stream, fileName, _encoding, type) => {
        const chunks: Buffer[] = [];
        parts.push({ name: name ?? "", fileName, type, chunks });
        stream.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
      })
      .on("partsLimit", () => reject(limitExceeded(`The form has over ${MAX_PARTS} parts.`, "form parts", MAX_PARTS)))
      .on("error", reject)
      .on("finish", () => resolve(parts))
      .end(body);
  }).catch((thrown: Error) => {
    if (thrown instanceof MorphError) throw thrown;
    throw new MorphError("VALIDATION", `The multipart body cannot be read: ${thrown.message}.`, {
      nextAction: "Let the HTTP client write the form and its Content-Type header, as curl -F does, and send again.",
    });
  });
}
