import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { docx, p, partText } from "../support/docx.js";
import { grpcClient, typedError } from "../support/grpc.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const contract = docx(p("Pay within thirty days."));
const upload = { user: counsel, base64: Buffer.from(contract).toString("base64") };

describe("with tokens", () => {
  let server: TestServer;

  beforeAll(async () => {
    server = await startServer({ MORPH_TOKENS: "buyer:agent:agent-1,buyer:reviewer:reviewer-1,seller:agent:other-1" });
  });

  afterAll(() => server.stop());

  test("a call without a known token is a 401, on every protocol", async () => {
    for (const client of [server, server.as("guess")]) {
      for (const answer of [await client.post("/upload", upload), await client.get("/metrics")]) {
        expect(answer).toMatchObject({ status: 401, headers: { "www-authenticate": "Bearer" } });
      }
    }
    expect((await server.post("/morph.v1.DocumentService/ListSessions", {})).status).toBe(401);
    const documents = grpcClient("morph.v1.DocumentService", server.port);
    const failure = await documents.call("listSessions", {}).catch(typedError);
    expect(failure).toMatchObject({ code: "UNAUTHENTICATED", status: "UNAUTHENTICATED" });
    expect(await documents.call("listSessions", {}, { headers: { authorization: "bearer other-1" } })).toHaveProperty(
      "sessions",
    );
    documents.close();
  });

  test("health stays open, and tells nothing about documents", async () => {
    const { body } = await server.get("/health");
    expect(body).toMatchObject({ ok: true, service: "morph", persist: "memory" });
    expect(JSON.stringify(body)).not.toMatch(/warm|documents/i);
    expect((await server.as("agent-1").get("/health")).body.host.slots).toBe(8);
    expect((await server.get("/ready")).body).toEqual({ ready: true });
    expect((await server.post("/grpc.health.v1.Health/Check", {})).body).toEqual({ status: "SERVING" });
  });

  test("a tenant cannot see, overwrite, delete or detect another's session", async () => {
    const [buyer, seller] = [server.as("agent-1"), server.as("other-1")];
    const before = await seller.get("/validate-session/deal");
    await buyer.upload(contract, { sessionId: "deal" });
    expect((await seller.get("/validate-session/deal")).body).toEqual(before.body);
    expect((await seller.post("/export", { sessionId: "deal" })).status).toBe(404);
    expect((await seller.delete("/session/deal")).status).toBe(404);
    expect((await seller.get("/sessions")).body.sessions).toEqual([]);
    await seller.upload(docx(p("Theirs.")), { sessionId: "deal" });
    expect(await buyer.download("deal")).toEqual(contract);
  });

  test("a tenant lists its sessions in pages", async () => {
    const seller = server.as("other-1");
    for (const sessionId of ["z3", "z1", "z2"]) await seller.upload(contract, { sessionId });
    const first = (await seller.get("/sessions?limit=2&cursor=z")).body;
    const second = (await seller.get(`/sessions?limit=2&cursor=${first.nextCursor}`)).body;
    expect([first, second].map((page) => page.sessions.map(({ sessionId }) => sessionId))).toEqual([
      ["z1", "z2"],
      ["z3"],
    ]);
    expect(second.nextCursor).toBeNull();
  });

  test("an agent cannot accept, reject or write untracked, and a reviewer can", async () => {
    const [agent, reviewer] = [server.as("agent-1"), server.as("reviewer-1")];
    const sessionId = await agent.upload(contract);
    const { trackedChangeIds: ids } = await agent.call("/document/replace", {
      sessionId,
      oldText: "thirty",
      newText: "ten",
    });
    const steps = [{ op: "text.rewrite", where: { select: { pattern: "Pay" } }, args: { replacement: "Settle" } }];
    const calls = [
      ["/accept-track-changes-by-id", { ids }],
      ["/reject-all-track-changes", {}],
      ["/document/mutations/apply", { changeMode: "direct", steps }],
    ];
    for (const [path, fields] of [...calls, ["/document/track-changes/decide", { decision: "accept", id: ids[0] }]]) {
      expect(await agent.post(path, { sessionId, ...fields })).toMatchObject({
        status: 403,
        body: { code: "FORBIDDEN" },
      });
    }
    for (const [path, fields, field] of [
      ["/document/mutations/preview", { changeMode: "direct", steps }, "changeMode"],
      ["/export", { changes: "accept" }, "changes"],
      ["/export", { changes: "reject" }, "changes"],
    ]) {
      const { status, body } = await agent.post(path, { sessionId, ...fields });
      expect([status, body.detail]).toEqual([403, { field }]);
    }
    expect((await agent.post("/morph.v1.ReviewService/AcceptAll", { sessionId })).status).toBe(403);
    for (const [path, fields] of calls) await reviewer.call(path, { sessionId, ...fields });
    expect(partText(await agent.download(sessionId)).replace(/<[^>]+>|\r\n/g, "")).toBe("Settle within ten days.");
  });

  test("a link never takes a foreign Host for ours", async () => {
    const headers = { host: "elsewhere.example", "x-forwarded-proto": "https, http" };
    const { body } = await server.as("agent-1").post("/upload", { ...upload, sessionId: "a" }, headers);
    expect(body.collaborationUrl).toBe(`wss://127.0.0.1:${server.port}/collaboration/a`);
  });
});

describe("without tokens", () => {
  let server: TestServer;

  beforeAll(async () => {
    server = await startServer({
      MORPH_CORS_ORIGINS: "https://app.example",
      MORPH_ALLOWED_HOSTS: "morph.internal",
      MORPH_PUBLIC_BASE_URL: "https://docs.example/",
    });
  });

  afterAll(() => server.stop());

  test.each([
    { origin: "https://other.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { host: "other.example", origin: "http://other.example" },
    { host: "localhost.other.example" },
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "image" },
  ])("a web page cannot reach the server with %j", async (headers) => {
    for (const path of ["/upload", "/morph.v1.DocumentService/Upload"]) {
      const answer = await server.post(path, upload, headers);
      expect([answer.status, answer.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
    }
  });

  test.each([
    { host: "localhost:8080", origin: "http://localhost:8080" },
    { host: "[::1]" },
    { host: "morph.internal:5006" },
  ])("the server answers to its own names and pages: %j", async (headers) => {
    const { body } = await server.post("/upload", { ...upload, sessionId: "a" }, headers);
    expect(body.collaborationUrl).toBe("wss://docs.example/collaboration/a");
  });

  test("a listed origin passes its preflight, and may read errors", async () => {
    const headers = { origin: "https://app.example", "access-control-request-headers": "content-type,x-grpc-web" };
    expect(await server.send("OPTIONS", "/morph.v1.DocumentService/Query", undefined, headers)).toMatchObject({
      status: 204,
      headers: {
        "access-control-allow-origin": headers.origin,
        "access-control-allow-headers": "content-type,x-grpc-web",
      },
    });
    const failure = await server.post("/document/inspect", { sessionId: "gone" }, headers);
    expect([failure.status, failure.headers["access-control-allow-origin"]]).toEqual([404, headers.origin]);
    expect((await server.send("OPTIONS", "/upload", undefined, { origin: "https://other.example" })).status).toBe(403);
  });
});

test("a caller past the rate limit gets a 429, while health and other callers carry on", async () => {
  const server = await startServer({ MORPH_TOKENS: "a:agent:busy,a:agent:quiet", MORPH_RATE_LIMIT: "1" });
  const answers = await Promise.all(Array.from({ length: 3 }, () => server.as("busy").get("/sessions")));
  expect(answers.find(({ status }) => status !== 200)).toMatchObject({
    status: 429,
    headers: { "retry-after": expect.stringMatching(/^\d+$/) },
    body: { code: "RATE_LIMITED", retryable: true, retryAfter: expect.any(Number) },
  });
  expect((await server.as("busy").get("/health")).status).toBe(200);
  expect((await server.as("quiet").get("/document/capacity")).body.refusals.rate).toBeGreaterThan(0);
  await server.stop();
});
