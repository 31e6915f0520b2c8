// An agent's check of a session and its act are one, whatever another replica commits in between.
import { expect, onTestFinished, test, vi } from "vitest";
import { hasRedis, startRedis } from "../support/redis.js";
import { failure, replica } from "./replica.js";

const agent = { tenant: "", role: "agent" };
const reviewer = { tenant: "", role: "reviewer" };

test.runIf(hasRedis).each([
  ["delete", (host) => host.sessions.delete(agent, "deal")],
  ["update", (host) => host.upload("other", { caller: agent })],
])("an agent's %s loses to a reviewer's write that comes just before it", async (act, discard) => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const [its, hers] = [await replica(redis.env), await replica(redis.env)];
  await its.upload("draft", { caller: agent });
  const store = its.store[act].bind(its.store);
  vi.spyOn(its.store, act).mockImplementationOnce(async (...parts) => {
    await hers.write("append", { text: "of hers" }, { caller: reviewer });
    return store(...parts);
  });
  expect((await failure(discard(its))).code).toBe("FORBIDDEN");
  expect(await its.exported()).toBe("draft of hers");
});
