import fc from "fast-check";
import { expect, test } from "vitest";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { parseJsonBody } from "../../src/json/parse-json.js";

const parse = (text) => parseJsonBody(Buffer.from(text), "", UploadRequestSchema);

test("lifting the file out gives what JSON.parse gives", () => {
  const key = fc.constantFrom("base64", "fileName", 'a"base64', "base64\\");
  const text = fc.oneof(key, fc.base64String(), fc.string({ unit: fc.constantFrom('"', "\\", ":", "/", "\n", "é") }));
  const bodies = fc.dictionary(key, fc.oneof(text, fc.constant(null), fc.array(text), fc.dictionary(key, text)));
  fc.assert(
    fc.property(bodies, fc.nat(2), (body, indent) => {
      expect(parse(JSON.stringify(body, null, indent))).toEqual(body);
    }),
    { seed: 5, numRuns: 3000 },
  );
});

test("the file may keep the raw line breaks of the base64 command", () => {
  expect(parse('{"base64": "UEsD\nBBQA\n", "sessionId": "a"}')).toEqual({ base64: "UEsD\nBBQA\n", sessionId: "a" });
});

test("the file may be large, and the rest of the body may not", () => {
  const large = "A".repeat(5_000_000);
  expect(parse(JSON.stringify({ base64: large })).base64).toHaveLength(large.length);
  expect(() => parse(JSON.stringify({ base64: "AAAA", metadata: large }))).toThrow(/larger than/);
});
