import { untilDone } from "./attempts.js";
import type { Host, SessionCall } from "./host.js";
import { endLinks } from "./links/grants.js";
import { checkOthersWork } from "./others-work.js";
import { sessionExpired } from "./refusals.js";

export async function deleteSession(host: Host, call: SessionCall): Promise<void> {
  await untilDone(async () => {
    // Nobody else needs the meta, and so they can delete a session whose meta is damaged.
    const meta = call.caller.role === "agent" ? (await host.read(call)).meta : undefined;
    if (meta) checkOthersWork(meta, call.caller, "deleteSession");
    host.documents.drop(call.name);

    if (await host.store.delete(call.key, meta?.stamp)) return true;
    if (!meta) throw sessionExpired(call.key.sessionId);
    return undefined;
  });
  // Links that cannot be removed now give nothing without their session, and soon expire.
  await endLinks(host, call.key).catch(() => undefined);
}
