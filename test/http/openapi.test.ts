import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bindingsOf, methods, operationOf, toolId } from "../../src/rpc/contract.js";
import { agentMethods, exampleRequestOf } from "../../src/tools/catalog.js";
import { demoFor } from "../support/examples.js";
import { startServer, type TestServer } from "../support/server.js";

const ajv = new Ajv2020({ strict: false, validateFormats: false });

let server: TestServer;
let document: { paths: object };
let tools: { id: string; schema: object; example: object }[];
beforeAll(async () => {
  server = await startServer();
  document = (await server.get("/openapi.json")).body;
  tools = (await server.get("/document/tools")).body.tools;
  ajv.addSchema(document, "api");
});
afterAll(() => server.stop());

/** What is wrong with a value, by the schema at this place in the document. */
function faults(value: unknown, ...place: string[]) {
  const pointer = place.map((key) => key.replaceAll("/", "~1")).join("/");
  return ajv.validate({ $ref: `api#/${pointer}` }, value) ? [] : ajv.errors;
}

const JSON_SCHEMA = ["content", "application/json", "schema"];

test("/openapi.json is valid OpenAPI 3.1, with every route", async () => {
  const validator = new Validator();
  expect([await validator.validate(structuredClone(document)), validator.version]).toEqual([{ valid: true }, "3.1"]);
  expect(Object.values(document.paths).flatMap(Object.keys)).toHaveLength(methods.flatMap(bindingsOf).length);
});

test.each(
  methods
    .filter((method) => agentMethods.includes(method) || operationOf(method).example)
    .map((method) => [toolId(method), method]),
)("the example of %s works, and it and its answer fit their schemas", async (id, method) => {
  const [{ verb, path }] = bindingsOf(method);
  const tool = tools.find((each) => each.id === id);
  const text = JSON.stringify(tool?.example ?? exampleRequestOf(method));
  const example = JSON.parse((await demoFor(server, id + text))(text));
  const operation = ["paths", path, verb.toLowerCase()];
  if (tool) expect(ajv.validate(tool.schema, example) ? [] : ajv.errors).toEqual([]);
  if (verb === "POST") expect(faults(example, ...operation, "requestBody", ...JSON_SCHEMA)).toEqual([]);

  const { status, body } = await (verb === "POST"
    ? server.post(path, example)
    : server.get(`${path}?${new URLSearchParams(example)}`));
  expect(status, body?.message).toBe(200);
  if (body) expect(faults(body, ...operation, "responses", "200", ...JSON_SCHEMA)).toEqual([]);
});

test("a failure fits its schema", async () => {
  const { body } = await server.post("/document/replace", { sessionId: "gone", newTxt: "" });
  expect(faults(body, "components", "schemas", "Failure")).toEqual([]);
});

test.each([
  ["/document/replace", { oldText: "a", newText: "b" }],
  ["/document/replace", { sessionId: "s", oldText: "a" }],
  ["/document/replace", { sessionId: "s", newText: "b", occurrence: 0 }],
  ["/document/mutations/apply", { sessionId: "s", steps: [{ op: "replace", args: { oldText: "a" } }] }],
])("the schema of %s refuses %j, as the server does", async (path, body) => {
  expect(faults(body, "paths", path, "post", "requestBody", ...JSON_SCHEMA)).not.toEqual([]);
  expect((await server.post(path, body)).body.code).toBe("VALIDATION");
});
