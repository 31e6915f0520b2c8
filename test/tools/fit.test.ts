import type { DescMessage } from "@bufbuild/protobuf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AuditResponseSchema } from "../../gen/morph/v1/compare_pb.js";
import { Effect } from "../../gen/morph/v1/options_pb.js";
import { ReceiptSchema } from "../../gen/morph/v1/receipt_pb.js";
import { operationOf } from "../../src/rpc/contract.js";
import { modelOptionsOf } from "../../src/rpc/field-options.js";
import { agentMethods } from "../../src/tools/catalog.js";
import { fitAnswer, fitPart, jsonSizeOf } from "../../src/tools/model/fit.js";
import { readPartCursor } from "../../src/tools/model/part-cursor.js";
import { restored } from "./walk-tools.js";

const asRead = { page: {}, more: "", reword: String };

/** Mostly short, at times very long, and with characters that take several in JSON or in UTF-16. */
const text = fc
  .tuple(fc.constantFrom("word ", '"', "\\\n", "😀", "\u0001"), fc.constantFrom(0, 1, 5, 20, 20, 150, 3000))
  .map(([piece, times]) => piece.repeat(times));
const listOf = (item) => fc.array(item, { maxLength: 25, size: "max" });

test("any audit fits, and its cursors give back exactly what was cut", async () => {
  const audit = fc.record({
    headline: text,
    untracked: listOf(
      fc.record({ before: text, after: text, places: fc.array(fc.record({ text }), { maxLength: 3 }) }),
    ),
    newComments: listOf(fc.record({ text, anchoredText: text })),
    passedOver: listOf(fc.constant("rule")),
    warnings: listOf(fc.constant("Look out. ".repeat(20))),
  });
  const property = fc.asyncProperty(audit, async (whole) => {
    const checked = (json) => {
      expect(jsonSizeOf(json)).toBeLessThanOrEqual(8000);
      // JSON writes half of a character as an escape.
      expect(JSON.stringify(json)).not.toMatch(/\\ud[89a-f]/);
      return json;
    };
    const ask = async (cursor) => checked(fitPart(AuditResponseSchema, whole, readPartCursor(cursor), asRead));
    expect(await restored(checked(fitAnswer(AuditResponseSchema, whole, asRead).json), ask)).toEqual(whole);
  });
  await fc.assert(property, { seed: 20, numRuns: 25 });
});

test("tampering and warnings get room before the other side's ordinary changes", () => {
  const many = (item) => Array.from({ length: 500 }, () => item);
  const tampering = many({ before: "one", after: "two", tampering: true }).slice(0, 40);
  const whole = { newChanges: many({ after: "words ".repeat(30) }), untracked: tampering, warnings: ["Look out."] };
  expect(fitAnswer(AuditResponseSchema, whole, asRead).json).toMatchObject({
    untracked: tampering,
    warnings: ["Look out."],
    leftOut: { newChanges: { items: expect.any(Number) } },
  });
});

test("a write's one warning of its kind outlasts hundreds of another, which are counted", () => {
  const warnings = Array.from({ length: 500 }, (_, at) => `The edit changes a field in block ${at}A.`);
  const receipt = { warnings: [...warnings, "The document is signed."] };
  const { json } = fitAnswer(ReceiptSchema, receipt, { more: "Ask.", reword: String });
  expect(json.warnings.at(-1)).toBe("The document is signed.");
  expect([json.warnings.length + json.leftOut.warnings.items, json.more]).toEqual([501, "For warnings: Ask."]);
});

test("every list in a write's answer says how to get its rest", () => {
  const silent = ({ fields }: DescMessage): string[] =>
    fields.flatMap((field) => {
      const { omitted, more } = modelOptionsOf(field);
      if (omitted || more || field.name === "warnings") return [];
      if (field.fieldKind === "list") return String(field);
      return field.message ? silent(field.message) : [];
    });
  const writes = agentMethods.filter((method) => operationOf(method).effect === Effect.WRITE);
  expect(writes.flatMap(({ output }) => silent(output))).toEqual([]);
});
