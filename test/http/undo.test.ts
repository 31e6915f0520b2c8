import { afterAll, expect, it } from "vitest";
import { docx } from "../support/docx.js";
import { startServer } from "../support/server.js";

const server = await startServer({
  MORPH_TOKENS: "firm:agent:agent-secret-0123456789,firm:reviewer:reviewer-secret-0123456789",
});
afterAll(() => server.stop());
const [agent, reviewer] = [server.as("agent-secret-0123456789"), server.as("reviewer-secret-0123456789")];

const contract = docx(["Pay in ten days.", "English law applies.", "Costs are shared."]);
const historyOf = async (sessionId) => (await agent.get(`/document/history?sessionId=${sessionId}`)).body.items;
const replace = async (client, sessionId, oldText, newText) =>
  (await client.call("/document/replace", { sessionId, oldText, newText })).afterRevision;

it.each([{}, { user: { userid: "bot", username: "Bot" } }])(
  "takes back a comparison that another author signs, and not the commit before it (%j)",
  async (who) => {
    const sessionId = await agent.upload(contract);
    await agent.call("/document/comments", { sessionId, phrase: "Costs", text: "Why?", ...who });
    const base64 = Buffer.from(docx(["Pay in six days.", "English law applies.", "Costs are shared."])).toString(
      "base64",
    );
    await agent.call("/document/compare", { sessionId, base64, author: "Seller", ...who });
    const [compared, commented] = await historyOf(sessionId);
    expect(compared.author).toBe(commented.author);
    expect(compared.summary).toMatch(/^Compared with a draft, as Seller: Replaced "ten" with "six"/);
    expect((await agent.call("/document/undo", { sessionId, ...who })).undone.revision).toBe(compared.revision);
  },
);

it("names every commit in the way, in an order in which they can be undone", async () => {
  const sessionId = await agent.upload(contract);
  const revision = await replace(agent, sessionId, "ten", "0");
  for (let i = 0; i < 11; i++) await replace(agent, sessionId, `${i}`, `${i + 1}`);
  const steps = ["Pay", "English"].map((oldText) => ({ op: "replace", args: { oldText, newText: "New" } }));
  await agent.call("/document/mutations/apply", { sessionId, steps });
  await replace(agent, sessionId, "applies", "governs");
  await replace(reviewer, sessionId, "shared", "split");
  const { detail, nextAction } = (await agent.post("/document/undo", { sessionId, revision })).body;
  expect([detail.revisions.length, nextAction]).toEqual([13, expect.stringContaining("detail.revisions")]);
  for (const each of [...detail.revisions, revision]) await agent.call("/document/undo", { sessionId, revision: each });
  const { items } = (await agent.get(`/document/track-changes?sessionId=${sessionId}`)).body;
  expect(items.map(({ after }) => after)).toEqual(["split"]);
});

it("does not tell an agent to undo a reviewer's commit", async () => {
  const sessionId = await agent.upload(contract);
  await replace(agent, sessionId, "ten", "six");
  await replace(reviewer, sessionId, "Pay", "Settle");
  const { code, nextAction } = (await agent.post("/document/undo", { sessionId })).body;
  expect([code, nextAction]).toEqual(["UNDO_CONFLICT", expect.stringContaining("ask a reviewer")]);
});

it("restores a revision that was first sent as a version, and says what that revision was", async () => {
  const sessionId = await agent.upload(contract);
  const revision = await replace(agent, sessionId, "ten", "six");
  await replace(agent, sessionId, "Pay", "Settle");
  const refusal = (await reviewer.post("/document/versions/restore", { sessionId, version: revision })).body;
  expect(refusal.nextAction).toContain("Send it as revision");
  await reviewer.call("/document/versions/restore", { sessionId, revision });
  expect((await historyOf(sessionId))[0].summary).toContain(`Restored revision ${revision} (Replaced "ten" with "six"`);
});
