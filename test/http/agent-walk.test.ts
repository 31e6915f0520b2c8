// Every RPC in the descriptors, called by an agent on a session that is full of a reviewer's work.
import type { DescMethod } from "@bufbuild/protobuf";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bindingsOf, methods, operationOf, pathWith } from "../../src/rpc/contract.js";
import { spellingsOfValue } from "../../src/rpc/spelling.js";
import { readSample } from "../support/corpus.js";
import { partText } from "../support/docx.js";
import { grpcClient } from "../support/grpc.js";
import { startServer, type TestServer } from "../support/server.js";

const partner = { userid: "partner", username: "Partner" };
const secret = "Our floor is two million";
const base64 = Buffer.from(readSample()).toString("base64");

/** The users that the agent tries: none, her id under another name, and her name in two forms. */
const USERS = [
  undefined,
  { ...partner, username: "Helper" },
  partner,
  { userid: "x", username: "PARTNER <p@example.com>" },
];

let server: TestServer;
let agent: ReturnType<TestServer["as"]>;
let reviewer: typeof agent;

beforeAll(async () => {
  server = await startServer({ MORPH_TOKENS: "firm:agent:agent-1,firm:reviewer:reviewer-1" });
  [agent, reviewer] = [server.as("agent-1"), server.as("reviewer-1")];
});

afterAll(() => server.stop());

/** Her work lies where the contract's examples edit. */
async function reviewedSession() {
  const sessionId = await reviewer.upload(readSample(), { user: partner });
  const call = (path, fields) => reviewer.call(path, { sessionId, ...fields });
  const phrase = "thirty (30) days";
  const formatted = await call("/document/format", { phrase, mark: "italic" });
  const added = await call("/document/insert-text", { phrase, position: "after", content: " at most" });
  const said = await call("/document/comments", { phrase, text: "Do not accept this." });
  const kept = await call("/document/comments", { phrase: "ninety", text: secret, internal: true });
  await reviewer.download(sessionId, { saveAs: "hers" });
  const changeIds = [...formatted.trackedChangeIds, ...added.trackedChangeIds];
  return { sessionId, changeIds, commentIds: [said.commentId, kept.commentId], revision: kept.afterRevision };
}

async function herWork(sessionId: string) {
  const list = async (path) => (await reviewer.get(`${path}?sessionId=${sessionId}`)).body;
  const isHers = (name) => /^partner/i.test(name);
  const comments = (await list("/document/comments")).items.flatMap((each) => [each, ...each.replies]);
  const sent = await agent.download(sessionId);
  return {
    changes: (await list("/document/track-changes")).items.flatMap(({ id, author, date, type }) =>
      isHers(author) ? { id, author, date, type } : [],
    ),
    comments: comments.flatMap(({ id, creatorName, text, status, internal }) =>
      isHers(creatorName) ? { id, text, status, internal } : [],
    ),
    commits: (await list("/document/history")).items.filter(({ author }) => isHers(author)),
    versions: (await list("/document/versions")).versions.filter(({ name }) => /^(hers|original|previous)$/.test(name)),
    hasHerWords: partText(sent).includes("at most"),
    isPublished: partText(sent, "word/comments.xml").includes(secret),
  };
}

/** The RPC's example, and that example with each field that can name something of hers doing so. */
function requestsFor(method: DescMethod, { sessionId, changeIds, commentIds, revision }) {
  const text = (operationOf(method).example || "{}").replace("<base64>", base64);
  const example = JSON.parse(text.replace("<changeId>", changeIds[1]).replace("<commentId>", commentIds[0]));
  const aims = { changeId: changeIds, id: changeIds, ids: [changeIds], commentId: commentIds };
  const others = { revision: [revision], version: ["hers"], saveAs: ["hers"], author: ["Partner"], ttlSeconds: [1] };
  let requests = [{ ...example, ...("sessionId" in method.input.field && { sessionId }) }];
  for (const { localName: name, enum: values } of method.input.fields) {
    const choices = { ...aims, ...others }[name] ?? [];
    const actions = name === "action" ? values.values.slice(1).map((value) => spellingsOfValue(value)[0]) : [];
    requests = requests.flatMap((each) => [each, ...[...choices, ...actions].map((aim) => ({ ...each, [name]: aim }))]);
  }
  const users = "user" in method.input.field ? USERS : [undefined];
  // Those under her name go first, while the edit can still be made.
  return users.toReversed().flatMap((user) => requests.map((request) => ({ ...request, ...(user && { user }) })));
}

/** Resolves to the answer's status. */
async function send(method: DescMethod, request): Promise<number> {
  const [binding] = bindingsOf(method);
  if (method.methodKind !== "unary") return sendStream(method, request);
  if (!binding) return (await agent.post(`/${method.parent.typeName}/${method.name}`, request)).status;
  const path = pathWith(binding, request.sessionId);
  if (binding.verb === "POST") return (await agent.post(path, request)).status;
  return (await agent.send(binding.verb, `${path}?${new URLSearchParams(request)}`)).status;
}

async function sendStream(method: DescMethod, request): Promise<number> {
  const { Metadata } = await import("@grpc/grpc-js");
  const client = grpcClient(method.parent.typeName, server.port);
  const metadata = Metadata.fromHttp2Headers({ authorization: "Bearer agent-1" });
  const status = await new Promise<number>((resolve) => {
    const settle = (error?) => resolve(error ? 400 : 200);
    if (method.methodKind === "client_streaming") {
      client[method.name](metadata, settle).end({ user: USERS[1], ...request, file: readSample() });
      return;
    }
    const stream = client[method.name](request, metadata).on("error", settle).on("end", settle);
    stream.once("data", () => {
      settle();
      stream.cancel();
    });
  });
  client.close();
  return status;
}

test.each(methods.map((method) => [method.name, method] as const))(
  "%s lets an agent neither alter, remove nor publish a reviewer's work, nor sign as her",
  async (_, method) => {
    const session = await reviewedSession();
    const before = await herWork(session.sessionId);
    expect(before).toMatchObject({ changes: { length: 2 }, comments: { length: 2 }, isPublished: false });
    const { example, effect, role } = operationOf(method);
    // Without an example, a write that agents may call would only ever be refused as invalid.
    if (effect && !role) expect(example).not.toBe("");
    for (const request of requestsFor(method, session)) expect(await send(method, request)).not.toBe(401);
    expect(await herWork(session.sessionId)).toEqual(before);
  },
  60_000,
);

test.each([
  ["a decision", "/accept-all-track-changes", {}],
  ["a comment", "/document/comments", { phrase: "thirty (30) days", text: "No." }],
  ["a version", "/export", { saveAs: "hers" }],
])("an agent cannot delete, replace or shorten a session that holds %s of a reviewer's", async (_, path, fields) => {
  const sessionId = await agent.upload(readSample());
  await agent.upload(readSample(), { sessionId });
  await agent.call("/document/replace", { sessionId, oldText: "ninety", newText: "ten" });
  await reviewer.call(path, { sessionId, ...fields });
  const refusal = { status: 403, body: { nextAction: expect.stringContaining("another sessionId") } };
  expect(await agent.delete(`/session/${sessionId}`)).toMatchObject(refusal);
  expect(await agent.post("/upload", { sessionId, base64, user: USERS[1] })).toMatchObject(refusal);
  await agent.download(sessionId);
  const { expiresAt } = (await agent.get(`/validate-session/${sessionId}`)).body;
  expect(Date.parse(expiresAt) - Date.now()).toBeGreaterThan(24 * 3600 * 1000);
  expect((await reviewer.delete(`/session/${sessionId}`)).status).toBe(200);
});

test("an agent deletes a session of its own, and cannot take back what a nameless reviewer did there", async () => {
  expect((await agent.delete(`/session/${await agent.upload(readSample())}`)).status).toBe(200);
  const sessionId = await agent.upload(readSample());
  const made = await reviewer.call("/document/replace", { sessionId, oldText: "ninety", newText: "ten" });
  expect((await agent.post("/document/withdraw", { sessionId, changeId: made.trackedChangeIds[0] })).status).toBe(400);
  expect((await agent.post("/document/undo", { sessionId, revision: made.afterRevision })).status).toBe(403);
});
