import { hash, randomUUID } from "node:crypto";
import type { SessionKey } from "./meta.js";

/** An id for a commit or an update. */
export const randomId = (): string => randomUUID();

/** A name that is safe in a path or a key, whatever the text. JSON keeps the parts, and lone surrogates, apart. */
export function digest(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 32);
}

/** What the names of all a tenant's sessions start with. */
function tenantPrefix(tenant: string): string {
  return digest(tenant).slice(0, 12);
}

export function sessionName({ tenant, sessionId }: SessionKey): string {
  return tenantPrefix(tenant) + digest(tenant, sessionId);
}

export function isSessionName(name: string): boolean {
  return /^[0-9a-f]{44}$/.test(name);
}
