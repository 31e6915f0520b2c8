import { Ajv } from "ajv";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { requestFields } from "../../src/json/json-schema.js";
import { agentMethods, exampleRequestOf, listTools } from "../../src/tools/catalog.js";
import { INSTRUCTIONS } from "../../src/tools/mcp-instructions.js";
import { explainTool, listMcpTools, toolName } from "../../src/tools/mcp-tools.js";

const tools = listMcpTools(false);
const schemaOf = (name: string) => tools.find((tool) => tool.name === name).inputSchema;

/** The keywords of Gemini's `Schema`, the narrowest of the three formats. */
const KEYWORDS = ["type", "description", "properties", "required", "items", "enum", "format"];
const BOUNDS = ["minLength", "maxLength", "minimum", "maximum", "maxItems"];

function faultsOf(schema, path: string, keywords: string[]): string[] {
  const { type, properties = {}, items, anyOf = [], required = [], format = "date-time" } = schema;
  const children = [...Object.entries(properties), ...anyOf.entries(), ...(items ? [["items", items]] : [])];
  return [
    ...Object.keys(schema).filter((key) => !keywords.includes(key)),
    typeof type !== "string" && anyOf.length === 0 && "no one type",
    type === "object" && Object.keys(properties).length === 0 && "no properties",
    type === "array" && !items && "no items",
    schema.enum && type !== "string" && "an enum that is not of strings",
    format !== "date-time" && format,
    ...required.filter((name) => !(name in properties)),
  ]
    .flatMap((fault) => (fault ? `${path}: ${fault}` : []))
    .concat(children.flatMap(([key, child]) => faultsOf(child, `${path}.${key}`, keywords)));
}

test.each([false, true])("the list, with files %s, suits every provider in under 10,000 tokens", (hasFiles) => {
  const listed = listMcpTools(hasFiles);
  expect(countTokens(JSON.stringify(listed))).toBeLessThan(10_000);
  expect(listed.flatMap(({ name, inputSchema }) => faultsOf(inputSchema, name, KEYWORDS))).toEqual([]);
  for (const { name } of listed) expect(name).toMatch(/^[a-z][a-z_]{0,63}$/);
});

test("the catalog's schemas suit them too", () => {
  const withFields = listTools({ id: "" }).tools.filter(({ body }) => Object.keys(body).length > 0);
  const keywords = [...KEYWORDS, ...BOUNDS, "anyOf"];
  expect(withFields.flatMap(({ id, schema }) => faultsOf(schema, id, keywords))).toEqual([]);
  for (const { schema } of withFields) expect(schema).not.toHaveProperty("anyOf");
});

test("a tool lists every field but second ways and those of reviewers", () => {
  const unlisted = agentMethods.flatMap((method) =>
    requestFields(method.input)
      .map(({ field }) => field.jsonName)
      .filter((name) => !(name in schemaOf(toolName(method)).properties)),
  );
  expect([...new Set(unlisted)].sort().join(" ")).toBe(
    "asListItem atKind changeMode exclusions fileName inline select target user within",
  );
});

test("a plan's step shows where, and the fields of every edit", () => {
  const { where, args } = schemaOf("apply").properties.steps.items.properties;
  expect(Object.keys(where.properties)).toEqual(expect.arrayContaining(["select", "clause", "expectedText"]));
  for (const name of ["replace", "list_insert", "table_row", "copy", "fill"]) {
    const lacking = Object.keys(schemaOf(name).properties).filter((key) => !(key in args.properties));
    expect(lacking).toEqual(["sessionId", "expectedRevision", "requestId", "user"]);
  }
});

test.each(agentMethods.map((method) => [toolName(method), method]))(
  "the example of %s fits its schema",
  (name, method) => {
    const ajv = new Ajv({ validateFormats: false });
    expect(ajv.validate(schemaOf(name), exampleRequestOf(method)), ajv.errorsText()).toBe(true);
    expect(JSON.stringify([explainTool(name), tools.find((tool) => tool.name === name)])).not.toMatch(
      /\/document\/|REST/,
    );
  },
);

test("the instructions name only tools that exist, the newer ones too, and are short enough to be kept whole", () => {
  const names = tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(INSTRUCTIONS.match(/\b[a-z]+_[a-z]+\b/g)));
  for (const name of ["check", "context", "schedule", "copy", "combine", "report", "audit"])
    expect(INSTRUCTIONS).toContain(name);
  expect(INSTRUCTIONS.length).toBeLessThanOrEqual(2048);
});
