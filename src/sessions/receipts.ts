import { hash } from "node:crypto";
import { digest, randomId } from "../store/keys.js";
import type { StoredReceipt } from "../store/records.js";
import type { Write } from "./calls.js";

/** What identifies a write before it has a response. */
export type ReceiptClaim = Pick<StoredReceipt, "id" | "commitId" | "requestHash">;

/** A write with a key is known by the key, and one without by its content. */
export function claimFor({ operation, request, user, version, idempotencyKey }: Write): ReceiptClaim {
  const content = [operation, { ...request, requestId: undefined }, user, version];
  const requestHash = digest(JSON.stringify(content, canonical));
  return { id: idempotencyKey ? digest("key", idempotencyKey) : requestHash, commitId: randomId(), requestHash };
}

/** JSON, with the two kinds of protobuf value that it lacks as tagged objects. No field's name starts with `$`. */
export function encodeResponse(response: object): string {
  return JSON.stringify(response, function (this: Record<string, unknown>, key, value: unknown) {
    const original = this[key];
    if (original instanceof Uint8Array) return { $bytes: Buffer.from(original).toString("base64") };
    return typeof value === "bigint" ? { $bigint: String(value) } : value;
  });
}

export function decodeResponse(json: string): object {
  return JSON.parse(json, (_, value: { $bytes?: string; $bigint?: string } | null) => {
    if (value?.$bytes !== undefined) return new Uint8Array(Buffer.from(value.$bytes, "base64"));
    return value?.$bigint === undefined ? value : BigInt(value.$bigint);
  });
}

/** Gives a request one JSON form, whatever order its fields arrived in. */
function canonical(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  // Files are hashed here, on the way down, before `Buffer.toJSON` can spell them out.
  return Object.fromEntries(
    fields.map(([name, field]) => [name, field instanceof Uint8Array ? hash("sha256", field) : field]),
  );
}
