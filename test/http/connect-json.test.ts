import { gzipSync } from "node:zlib";
import { toJson } from "@bufbuild/protobuf";
import { afterAll, beforeAll, expect, test } from "vitest";
import { jsonSlotsOf } from "../../src/json/json-schema.js";
import { readRequest } from "../../src/json/read-request.js";
import { bindingsOf, methods, operationOf } from "../../src/rpc/contract.js";
import { restOptionsOf } from "../../src/rpc/field-options.js";
import { exampleRequestOf } from "../../src/tools/catalog.js";
import { expectSixtyDays } from "../support/cli.js";
import { readSample } from "../support/corpus.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const PATH = "/morph.v1.DocumentService/";
const rpc = async (name: string, body: object) => (await server.post(PATH + name, body)).body;
const [oldText, newText] = ["thirty (30) days", "sixty (60) days"];

test.each([
  ["Replace", { phrase: oldText, new_text: newText }],
  ["ApplyPlan", { steps: [{ op: "replace", args: { oldText, newText } }] }],
  ["ApplyPlan", { steps: [{ replace: { pattern: oldText, newText } }], changeMode: "CHANGE_MODE_UNSPECIFIED" }],
  ["ApplyPlan", { steps: [{ replace: { oldText, newText } }], changeMode: 1 }],
])("%s takes %j", async (name, fields) => {
  const sessionId = await server.upload(readSample());
  expect(await rpc(name, { sessionId, ...fields })).toMatchObject({ success: true });
  expectSixtyDays(await server.download(sessionId));
});

test("a comment takes oldText, in gzip too, and an upload its user's aliases", async () => {
  const user = { id: counsel.userid, username: counsel.username };
  const { sessionId } = await rpc("Upload", { user, file: Buffer.from(readSample()).toString("base64") });
  const body = gzipSync(JSON.stringify({ sessionId, oldText, text: "Why?" }));
  const headers = { "content-type": "application/json", "content-encoding": "gzip" };
  expect((await server.send("POST", `${PATH}CreateComment`, body, headers)).body).toMatchObject({ success: true });
});

test("a read obeys REST's enum words and warns of an unknown field, and a write refuses one", async () => {
  const sessionId = await server.upload(readSample());
  await rpc("Replace", { sessionId, oldText, newText });
  const { content, warnings } = await rpc("Project", {
    sessionId,
    format: "markdown",
    reviewMode: "original",
    clauze: "4",
  });
  expect([content.includes(oldText), content.includes("sixty"), warnings]).toEqual([
    true,
    false,
    [expect.stringContaining("clauze")],
  ]);
  expect(await rpc("Replace", { sessionId, oldTxt: newText, newText })).toMatchObject({
    code: "invalid_argument",
    message: expect.stringContaining('Did you mean "oldText"?'),
  });
});

test("every example reads the same from its ProtoJSON, under each alias", () => {
  for (const method of methods.filter((each) => operationOf(each).example && bindingsOf(each)[0])) {
    const { input } = method;
    const example = JSON.parse(JSON.stringify(exampleRequestOf(method)).replaceAll("<base64>", "UEsDBA=="));
    const { request } = readRequest(input, example, { strict: true });
    for (const options of [{}, { enumAsInteger: true, useProtoFieldName: true }]) {
      const read = (json) => toJson(input, readRequest(input, json, { strict: true, isProtoJson: true }).request);
      expect(read(toJson(input, request, options)), method.name).toEqual(toJson(input, request));
      for (const { field } of jsonSlotsOf(input)) {
        const { [field.jsonName]: value, ...others } = toJson(input, request);
        for (const alias of value === undefined ? [] : restOptionsOf(field).aliases)
          expect(read({ ...others, [alias]: value }), `${method.name} ${alias}`).toEqual(toJson(input, request));
      }
    }
  }
});
