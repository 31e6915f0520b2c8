import { create } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { expect, test } from "vitest";
import { ErrorCode } from "../../gen/morph/v1/errors_pb.js";
import { PlanPhase, StepFailureSchema } from "../../gen/morph/v1/plans_pb.js";
import { ListSessionsResponseSchema, UserSchema } from "../../gen/morph/v1/session_pb.js";
import { writeResponse } from "../../src/json/write-response.js";

test("zero values, empty lists and nulls are written, from a message or from its bare fields", () => {
  const expected = { sessions: [], note: "", nextCursor: null };
  expect(writeResponse(ListSessionsResponseSchema, {})).toEqual(expected);
  expect(writeResponse(ListSessionsResponseSchema, create(ListSessionsResponseSchema))).toEqual(expected);
});

test("a field marked omit_unset is left out", () => {
  expect(writeResponse(UserSchema, { userid: "a" })).toEqual({ userid: "a", username: "", name: "" });
});

test("times are ISO strings", () => {
  const { sessions } = writeResponse(ListSessionsResponseSchema, { sessions: [{ expiresAt: timestampFromMs(1500) }] });
  expect(sessions[0].expiresAt).toBe("1970-01-01T00:00:01.500Z");
});

test("enums are in camel case, but error codes keep their capitals and details hold only what is set", () => {
  const failure = { code: ErrorCode.NO_MATCH, phase: PlanPhase.COMPILE, detail: { matchCount: 0 } };
  const json = writeResponse(StepFailureSchema, failure);
  expect(json).toMatchObject({ code: "NO_MATCH", phase: "compile" });
  expect(json.detail).toEqual({ matchCount: 0 });
});
