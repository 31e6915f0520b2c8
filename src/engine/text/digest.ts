import { hash } from "node:crypto";

/** A short name for plain data, which differs when the data does. */
export function digestOf(data: unknown): string {
  return hash("sha256", JSON.stringify(data), "base64url").slice(0, 12);
}
