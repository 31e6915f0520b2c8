import type { Config } from "../../config/config.js";
import type { SessionKey } from "../meta.js";
import { type Client, primaries, withinLimit } from "./connection.js";
import { isHashedId, keyId, META_PREFIX } from "./session-keys.js";

/** The keys of all sessions, of any format, in batches. One may come twice. It costs as much as Redis has keys. */
export async function* scanSessions(client: Client, config: Config): AsyncGenerator<SessionKey[]> {
  for (const node of primaries(client)) {
    let cursor = "0";
    do {
      const [next, names] = await withinLimit(node.scan(cursor, "MATCH", `${META_PREFIX}*`, "COUNT", 2000), config);
      cursor = next;
      const keys = await Promise.all(names.map((name) => sessionAt(name.slice(META_PREFIX.length), client, config)));
      if (names.length > 0) yield keys.filter((key) => key !== undefined);
    } while (cursor !== "0");
  }
}

/** Undefined unless it is a session that a caller could reach. */
async function sessionAt(id: string, client: Client, config: Config): Promise<SessionKey | undefined> {
  const json = isHashedId(id) ? await withinLimit(client.get(META_PREFIX + id), config) : undefined;
  try {
    const { tenant, sessionId }: SessionKey = json ? JSON.parse(json) : { tenant: "", sessionId: id };
    return keyId({ tenant, sessionId }, config) === id ? { tenant, sessionId } : undefined;
  } catch {
    return undefined;
  }
}
