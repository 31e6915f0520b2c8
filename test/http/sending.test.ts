import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { commented, docx, everything, p, rewriteParts, unzip, zip } from "../support/docx.js";
import { open } from "../support/engine.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const contract = docx([p("Pay in ten days ", commented(0, "net")), "Cap of one million"], {
  comments: ["Imported secret"],
});

describe("sending a copy", () => {
  let server: TestServer;
  let agent: ReturnType<TestServer["as"]>;
  let reviewer: typeof agent;
  beforeAll(async () => {
    server = await startServer({
      MORPH_TOKENS: "firm:agent:agent-secret-0123456789,firm:reviewer:reviewer-secret-0123456789",
    });
    [agent, reviewer] = [server.as("agent-secret-0123456789"), server.as("reviewer-secret-0123456789")];
  });
  afterAll(() => server.stop());

  it("withholds internal threads from every version, through a restore and a new upload, unless asked", async () => {
    const sessionId = await agent.upload(contract);
    await agent.download(sessionId, { saveAs: "early" });
    await agent.call("/document/comments/update", { sessionId, commentId: "0", action: "markInternal" });
    const { id } = await agent.call("/document/comments", {
      sessionId,
      phrase: "one million",
      text: "Fresh secret",
      internal: true,
    });
    await agent.call("/document/comments/update", { sessionId, commentId: id, action: "reply", text: "Reply secret" });
    await agent.call("/document/comments", { sessionId, phrase: "ten days", text: "For their eyes" });
    const sent = await agent.post("/export", { sessionId });
    expect(sent.headers["x-withheld-comments"]).toBe("2");
    expect(everything(sent.bytes)).toContain("For their eyes");
    expect(everything(sent.bytes)).not.toContain("secret");
    expect(everything(await agent.download(sessionId, { includeInternal: true }))).toContain("Reply secret");
    const listed = await agent.get(`/document/comments?sessionId=${sessionId}`);
    expect(listed.body.items.map(({ internal }) => internal)).toEqual([false, true, true]);
    await reviewer.call("/document/versions/restore", { sessionId, version: "early" });
    await reviewer.upload(docx("Another"), { sessionId });
    for (const version of ["previous", "early"])
      expect(everything(await agent.download(sessionId, { version }))).not.toContain("secret");
  });

  it("does not shorten the life of a session whose comments the copy leaves out", async () => {
    const sessionId = await agent.upload(contract);
    await agent.call("/document/comments", { sessionId, phrase: "one million", text: "Only here", internal: true });
    const daysAfter = async (request) => {
      await agent.download(sessionId, request);
      const { expiresAt } = (await agent.get(`/validate-session/${sessionId}`)).body;
      return Math.round((Date.parse(expiresAt) - Date.now()) / 86_400_000);
    };
    expect(await daysAfter({})).toBe(7);
    expect(await daysAfter({ includeInternal: true, comments: "remove" })).toBe(7);
    expect(await daysAfter({ includeInternal: true })).toBe(0);
  });

  it("withholds an internal thread that comes back scrubbed, until it is marked external", async () => {
    const sessionId = await agent.upload(contract);
    await agent.call("/document/comments/update", { sessionId, commentId: "0", action: "markInternal" });
    await agent.upload(await agent.download(sessionId, { scrub: true, includeInternal: true }), { sessionId });
    expect(everything(await agent.download(sessionId))).not.toContain("secret");
    const release = { sessionId, commentId: "0", action: "markExternal" };
    expect((await agent.post("/document/comments/update", release)).status).toBe(403);
    await reviewer.call("/document/comments/update", release);
    expect(everything(await agent.download(sessionId))).toContain("secret");
  });

  it("withholds an internal thread that comes back under another id", async () => {
    const sessionId = await agent.upload(contract);
    await agent.call("/document/comments/update", { sessionId, commentId: "0", action: "markInternal" });
    const parts = Object.entries(unzip(await agent.download(sessionId, { includeInternal: true })));
    const renumbered = parts.map(([name, bytes]) => [
      name,
      Buffer.from(bytes)
        .toString()
        .replace(/(<w:comment\w* [^>]*?w:id=)"0"/g, '$1"7"'),
    ]);
    await agent.upload(zip(Object.fromEntries(renumbered)), { sessionId });
    const { items } = (await agent.get(`/document/comments?sessionId=${sessionId}`)).body;
    expect(items).toMatchObject([{ id: "7", internal: true }]);
    expect(everything(await agent.download(sessionId))).not.toContain("secret");
  });

  it("withholds a comment that arrives with the mark, from a new session and from its versions", async () => {
    const base64 = Buffer.from(docx(p(commented(0, "net")), { comments: ["[Internal] A secret"] })).toString("base64");
    const { sessionId, warnings } = await agent.call("/upload", { user: counsel, base64 });
    expect(warnings).toEqual([expect.stringContaining("internal comment threads (1)")]);
    await agent.download(sessionId, { includeInternal: true, saveAs: "ours" });
    for (const version of ["current", "original", "ours"])
      expect(everything(await agent.download(sessionId, { version }))).not.toContain("secret");
  });

  const asSavedElsewhere = (xml) =>
    xml.replace(/(T\d\d:\d\d):\d\dZ/g, "$1:00Z").replace(/(paraId(?:Parent)?=")\w\w/g, "$17E");
  it.each([
    ["as it was", (xml) => xml],
    ["under other ids", asSavedElsewhere],
    ["by another author", (xml) => asSavedElsewhere(xml).replace(/w:author="[^"]*"/g, 'w:author="Someone"')],
    ["with more words", (xml) => asSavedElsewhere(xml).replace("two million", "two million, or less")],
    ["with other words", (xml) => xml.replace(/Our .* million/, "A secret").replace(/:\d\dZ/g, ":00Z")],
  ])("withholds an internal comment that comes back with no mark, %s", async (_, save) => {
    const sessionId = await reviewer.upload(docx(["Pay in ten days", "Cap of one million"]));
    await agent.call("/document/comments", { sessionId, phrase: "ten days", text: "For their eyes" });
    const text = "Our secret floor for this is two million";
    await reviewer.call("/document/comments", { sessionId, phrase: "Cap", text, internal: true });
    const ours = await agent.download(sessionId, { includeInternal: true });
    const back = rewriteParts(ours, (xml, name) =>
      /comments/.test(name) ? save(xml.replace("[Internal] ", "")) : xml,
    );
    await reviewer.upload(back, { sessionId });
    const { headers, bytes } = await agent.post("/export", { sessionId });
    expect([headers["x-withheld-comments"], headers["x-warnings"]]).toEqual([
      "1",
      expect.stringContaining("markExternal"),
    ]);
    expect(everything(bytes)).toContain("For their eyes");
    expect(everything(bytes)).not.toContain("secret");
    const { items } = (await agent.get(`/document/comments?sessionId=${sessionId}`)).body;
    await reviewer.call("/document/comments/update", { sessionId, commentId: items[1].id, action: "markExternal" });
    expect(everything(await agent.download(sessionId))).toContain("secret");
  });

  it("lets no agent publish a reviewer's comment by undoing its mark", async () => {
    const sessionId = await agent.upload(contract);
    await reviewer.call("/document/comments/update", { sessionId, commentId: "0", action: "markInternal" });
    const { items } = (await agent.get(`/document/history?sessionId=${sessionId}`)).body;
    expect((await agent.post("/document/undo", { sessionId, revision: items[0].revision })).status).toBe(403);
    await agent.post("/upload", { sessionId, user: counsel, base64: Buffer.from(contract).toString("base64") });
    expect(everything(await agent.download(sessionId))).not.toContain("secret");
  });

  it("records what it sends, lists it, and lets only a reviewer decide, restore or delete", async () => {
    const sessionId = await agent.upload(contract);
    await agent.call("/document/replace", { sessionId, oldText: "ten", newText: "six" });
    const redline = await agent.download(sessionId, { saveAs: "round 1" });
    const clean = await reviewer.download(sessionId, { changes: "accept", comments: "remove", saveAs: "clean" });
    expect([open(clean).texts[0], /<w:(ins|del|comment)/.test(everything(clean))]).toEqual([
      "Pay in six days net",
      false,
    ]);
    expect(open(await reviewer.download(sessionId, { changes: "reject" })).texts[0]).toContain("ten");
    expect([await agent.download(sessionId), await agent.download(sessionId, { version: "clean" })]).toEqual([
      redline,
      clean,
    ]);
    const { versions } = (await agent.get(`/document/versions?sessionId=${sessionId}`)).body;
    expect(versions.map(({ name }) => name)).toEqual(["original", "round 1", "clean"]);
    for (const [path, body] of [
      ["/export", { changes: "accept" }],
      ["/document/versions/restore", { version: "clean" }],
      ["/document/versions/delete", { version: "clean" }],
    ]) {
      expect((await agent.post(path, { sessionId, ...body })).status).toBe(403);
    }
    for (const saveAs of ["clean", "Original", "current"])
      expect((await agent.post("/export", { sessionId, saveAs })).body.code).toBe("VALIDATION");
    await reviewer.call("/document/versions/restore", { sessionId, version: "original" });
    expect(await agent.download(sessionId)).toEqual(contract);
    await reviewer.call("/document/versions/delete", { sessionId, version: "clean" });
    expect((await agent.post("/export", { sessionId, version: "clean" })).status).toBe(400);
  });
});
