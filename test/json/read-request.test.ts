import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Position } from "../../gen/morph/v1/addresses_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { Require } from "../../gen/morph/v1/query_pb.js";
import { MorphError } from "../../src/errors/morph-error.js";
import { namesOf } from "../../src/json/layout.js";
import { readRequestOf } from "../../src/json/read-request.js";
import { writeResponse } from "../../src/json/write-response.js";
import { methods, operationOf } from "../../src/rpc/contract.js";
import { validate } from "../../src/rpc/validate.js";

const { replace, query, insert, insertHeading, applyPlan, replaceAll, upload, editRow } = DocumentService.method;

function read(method, body) {
  const session = "sessionId" in method.input.field ? { sessionId: "s" } : {};
  const { request, warnings } = readRequestOf(method, { ...session, ...body });
  validate(method.input, request);
  return { ...request, warnings };
}

function failure(method, body) {
  try {
    read(method, body);
  } catch (error) {
    return error;
  }
  throw new Error("The request was accepted.");
}

describe("names", () => {
  test("match in any letter case, with or without underscores", () => {
    expect(read(replace, { OLDTEXT: "a", new_text: "b" })).toMatchObject({ oldText: "a", newText: "b" });
  });

  test("may be aliases, and a field's own name wins over them", () => {
    expect(read(replace, { pattern: "a", text: "b", paraId: "1" })).toMatchObject({ oldText: "a", blockId: "1" });
    expect(read(replace, { pattern: "alias", oldText: "own", newText: "" }).oldText).toBe("own");
  });

  test("are refused when two spellings of one field disagree", () => {
    expect(failure(replace, { oldText: "a", newText: "b", new_text: "c" }).message).toMatch(/same field/);
  });

  test("are refused on a write when unknown, with the nearest suggested", () => {
    expect(failure(replaceAll, { search: "a", replace: "b", excludeBlockId: ["1"] })).toMatchObject({
      code: "VALIDATION",
      detail: { field: "excludeBlockId", suggestion: "excludeBlockIds" },
    });
  });

  test("are named in warnings on a read when unknown", () => {
    expect(read(query, { pattern: "a", wholeWrd: true }).warnings).toEqual([
      'Unknown field "wholeWrd". Did you mean "wholeWord"? It was ignored.',
    ]);
  });

  test("that the original ignored always pass, as do reason and metadata", () => {
    expect(read(applyPlan, { atomic: true, reason: "why", metadata: { a: [1] } }).warnings).toEqual([]);
  });

  test("of JavaScript's own objects are unknown fields like any other", () => {
    expect(failure(replace, JSON.parse('{"oldText":"a","newText":"b","__proto__":{}}')).detail.field).toBe("__proto__");
  });
});

describe("values", () => {
  test("are coerced where the meaning is plain", () => {
    const body = { oldText: 30, newText: "", occurrence: "2", wholeWord: "TRUE", expectedRevision: 7, ref: null };
    expect(read(replace, body)).toMatchObject({ oldText: "30", newText: "", occurrence: 2, wholeWord: true });
    expect(read(replace, body).expectedRevision).toBe("7");
  });

  test.each([
    [{ newText: 1.5 }, "newText must be a string in quotes, not 1.5."],
    [{ newText: ["b"] }, "newText must be a string in quotes, not a list."],
    [{ newText: "\ud83d" }, "newText holds half of a surrogate pair, which is not a character."],
    [{ newText: null }, "newText is required."],
    [{ wholeWord: "maybe" }, 'wholeWord must be true or false, not "maybe".'],
    [{ occurrence: 1.5 }, "occurrence must be a whole number, not 1.5."],
    [{ occurrence: -1 }, "occurrence must not be negative."],
    [{ sessionId: "" }, "sessionId is required."],
  ])("are refused where it is not: %j", (fields, message) => {
    expect(failure(replace, { oldText: "a", newText: "b", ...fields })).toMatchObject({ code: "VALIDATION", message });
  });

  test("of enums match by any spelling, and a misspelt one is never a default", () => {
    for (const require of ["exactlyOne", "exactly_one", "REQUIRE_EXACTLY_ONE"]) {
      expect(read(query, { pattern: "a", require }).require).toBe(Require.EXACTLY_ONE);
    }
    expect(read(insert, { content: "a", position: "END" }).position).toBe(Position.DOCUMENT_END);
    expect(failure(insert, { content: "a", position: "befor" }).detail.suggestion).toBe("before");
  });

  test("stand for a list when alone, and text that looks like a list stays text", () => {
    const ids = (excludeBlockIds) => read(replaceAll, { search: "a", replace: "b", excludeBlockIds }).excludeBlockIds;
    expect([ids("A1"), ids('["A1","B2"]'), ids("[1]"), ids("[]")]).toEqual([["A1"], ["A1", "B2"], ["[1]"], ["[]"]]);
  });

  test("are read as base64 when wrapped, URL-safe, unpadded or a data URL", () => {
    const bytes = Buffer.from([251, 255, 254, 1]);
    for (const base64 of ["+//+AQ==", "+//+\r\nAQ==\n", "-__-AQ", "data:application/zip;base64,+//+AQ=="]) {
      expect(read(upload, { base64 }).file).toEqual(bytes);
    }
    expect(failure(upload, { base64: "contract.docx" }).message).toMatch(/not base64/);
  });
});

describe("a field's own error code", () => {
  test.each([
    [replace, { from: 0, to: 4, junk: 1, sessionId: null }, "OFFSET_FORBIDDEN"],
    [DocumentService.method.createComment, { text: "a", selection: { from: 3 } }, "OFFSET_FORBIDDEN"],
    [insert, { position: 0 }, "POSITION_FORBIDDEN"],
    [DocumentService.method.insertContent, { content: "a" }, "POSITION_FORBIDDEN"],
    [insertHeading, { content: "a", level: 12 }, "INVALID_LEVEL"],
    [insertHeading, { content: "a", level: "top" }, "INVALID_LEVEL"],
    [upload, { user: { userid: "a" } }, "MISSING_USER"],
    [applyPlan, { steps: Array(2001).fill({ op: "text.delete" }) }, "LIMIT_EXCEEDED"],
    [editRow, { metadata: 1, sessionId: "s".repeat(513) }, "LIMIT_EXCEEDED"],
  ])("is given in place of VALIDATION (%#)", (method, body, code) => {
    expect(failure(method, body).code).toBe(code);
  });
});

describe("a plan's step", () => {
  const where = { by: "select", select: { type: "text", pattern: "ten days" }, require: "exactlyOne" };

  test("is chosen by its op, and filled from its args", () => {
    const steps = [{ id: "s1", op: "Text.Rewrite", where, args: { replacement: { text: "twenty days" } } }];
    expect(read(applyPlan, { steps }).steps[0]).toMatchObject({
      id: "s1",
      where: { require: Require.EXACTLY_ONE },
      op: { case: "textRewrite", value: { replacement: { text: "twenty days" } } },
    });
  });

  test("may have its args beside the op, and text for an object of text", () => {
    const [step] = read(applyPlan, { steps: { op: "text.rewrite", where, replacement: '{"a": 1}' } }).steps;
    expect(step.op.value.replacement.text).toBe('{"a": 1}');
  });

  test.each([
    [
      { op: "text.rewite", where },
      { field: "steps[0].op", suggestion: "text.rewrite" },
    ],
    [{ where, args: { expectCount: 1 } }, { field: "steps[0].op" }],
    [{ where }, { field: "steps[0].op" }],
    [{ op: "text.rewrite", where, args: {} }, { field: "steps[0].args.replacement" }],
    [
      { op: "replace", args: { oldText: "a", newTxt: "b" } },
      { field: "steps[0].args.newTxt", suggestion: "newText" },
    ],
  ])("names the place of its fault (%#)", (step, detail) => {
    expect(failure(applyPlan, { steps: [step] })).toMatchObject({ code: "VALIDATION", detail });
  });
});

test("every example in the contract is a valid request, and reads the same once written back", () => {
  const withExamples = methods.filter((method) => operationOf(method).example);
  expect(withExamples.length).toBeGreaterThan(25);
  for (const method of withExamples) {
    const request = read(method, JSON.parse(operationOf(method).example.replace("<base64>", "UEs=")));
    expect(request.warnings, method.name).toEqual([]);
    expect(read(method, writeResponse(method.input, request)), method.name).toEqual(request);
  }
});

test("any JSON in any field gives a request or a typed error", () => {
  const bodies = fc.constantFrom(...methods).chain((method) => {
    const body = fc.dictionary(fc.constantFrom("x", ...namesOf(method.input)), fc.jsonValue({ maxDepth: 3 }));
    return fc.tuple(fc.constant(method), body);
  });
  const outcome = ([method, body]) => {
    try {
      return read(method, body).$typeName === method.input.typeName;
    } catch (error) {
      return error instanceof MorphError && !error.retryable;
    }
  };
  fc.assert(fc.property(bodies, outcome), { seed: 2, numRuns: 3000 });
});
