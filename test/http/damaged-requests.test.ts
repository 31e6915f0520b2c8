import { toBinary } from "@bufbuild/protobuf";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { errorTable } from "../../src/errors/error-table.js";
import { readRequest } from "../../src/json/read-request.js";
import { bindingsOf, methods, operationOf } from "../../src/rpc/contract.js";
import { readSample } from "../support/corpus.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const runs = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 300), endOnFailure: true };

/** The contract's examples, but for the upload's: damage must not send the server to fetch from some address. */
const examples = methods
  .map((method) => ({
    method,
    ...bindingsOf(method)[0],
    json: operationOf(method).example.replace("<base64>", "UEs="),
  }))
  .filter(({ verb, path, json }) => json && verb === "POST" && path !== "/upload");

let server: TestServer;

beforeAll(async () => {
  server = await startServer();
});

afterAll(async () => {
  expect([await server.stop(), server.stderr()]).toEqual([0, ""]);
});

/** A function that overwrites, drops or repeats a few bytes, or cuts off the rest. */
const damage = fc
  .array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 5, -7, 1e9), fc.uint8Array({ maxLength: 2 })), {
    minLength: 1,
    maxLength: 3,
  })
  .map(
    (cuts) => (original) =>
      cuts.reduce((bytes, [place, dropped, added]) => {
        const at = place % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(Math.max(0, at + dropped))]);
      }, Buffer.from(original)),
  );

function expectTyped({ status, body }) {
  if (status === 200) return;
  expect(body).toMatchObject({ success: false, retryable: false, nextAction: expect.stringMatching(/\w/) });
  expect(status).toBe(errorTable[body.code].http);
}

test("damaged JSON gives typed errors only", async () => {
  await server.upload(readSample(), { sessionId: "demo" });
  const property = fc.asyncProperty(fc.constantFrom(...examples), damage, async ({ path, json }, harm) => {
    expectTyped(await server.send("POST", path, harm(json)));
  });
  await fc.assert(property, runs);
});

test("odd values in well-formed requests give typed errors only", async () => {
  await server.upload(readSample(), { sessionId: "demo" });
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("", " ", "\u0000", "<w:p>&", "(", 2 ** 31, -1, 0),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...examples),
    fc.nat(),
    odd,
    async ({ method, path, json }, pick, value) => {
      const { jsonName } = method.input.fields[pick % method.input.fields.length];
      expectTyped(await server.post(path, { ...JSON.parse(json), [jsonName]: value }));
    },
  );
  await fc.assert(property, runs);
});

test("damaged forms give typed errors only", async () => {
  const form = new FormData();
  form.append("user", JSON.stringify(counsel));
  form.append("file", new Blob(["PK"]), "a.docx");
  const encoded = new Response(form);
  const boundary = encoded.headers.get("content-type").split("=")[1];
  const bytes = (await encoded.text()).replaceAll(boundary, "cut");
  const property = fc.asyncProperty(damage, async (harm) => {
    expectTyped(
      await server.send("POST", "/upload", harm(bytes), { "content-type": "multipart/form-data; boundary=cut" }),
    );
  });
  await fc.assert(property, runs);
});

test("damaged protobuf gives typed errors only", async () => {
  await server.upload(readSample(), { sessionId: "demo" });
  const property = fc.asyncProperty(fc.constantFrom(...examples), damage, async ({ method, json }, harm) => {
    const bytes = toBinary(method.input, readRequest(method.input, JSON.parse(json), { strict: true }).request);
    const path = `/${method.parent.typeName}/${method.name}`;
    const { status, body } = await server.send("POST", path, harm(bytes), { "content-type": "application/proto" });
    expect(status).toBeLessThan(500);
    if (status !== 200) expect(body.details[0].type).toBe("morph.v1.Error");
  });
  await fc.assert(property, runs);
});
