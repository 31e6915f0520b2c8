import { expect, test } from "vitest";
import { KEPT_COMMITS } from "../../src/sessions/history/trim.js";
import { backwardName, commitName, forwardName } from "../../src/store/records.js";
import { anyone, failure, replica } from "./replica.js";

test("the history keeps the last 2,000 commits with their receipts, and no record of older ones", async () => {
  const { sessions, store, upload, write, exported } = await replica();
  await upload("0");
  const count = (i) => write("replace", { oldText: `${i - 1}`, newText: `${i}` }, { idempotencyKey: `key ${i}` });
  const last = KEPT_COMMITS + 100;
  for (let i = 1; i <= last; i++) await count(i);
  const revisions = (await sessions.listHistory(anyone, "deal")).commits.map(({ revision }) => revision);
  expect(revisions).toHaveLength(KEPT_COMMITS + 1);
  expect(await exported({ revision: revisions.at(-1) })).toBe("100");
  expect((await count(100)).replayed).toBe(true);
  expect((await failure(count(99))).code).toBe("NO_MATCH");
  const gone = [commitName(99), backwardName(100), forwardName(last - 10)];
  expect((await store.read({ ...anyone, sessionId: "deal" }, gone)).values).toEqual(gone.map(() => undefined));
});
