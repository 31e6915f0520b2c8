import { toBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { ErrorSchema } from "../../gen/morph/v1/errors_pb.js";
import { MorphError } from "../../src/errors/morph-error.js";
import { toConnectError } from "../../src/rpc/connect-error.js";

const long = "条😀".repeat(5000);
const candidates = Array.from({ length: 500 }, (_, index) => ({ blockId: `B${index}`, snippet: long }));
const failure = new MorphError("AMBIGUOUS_MATCH", long, { detail: { matchCount: 500, candidates } });

test("an error in gRPC's trailers is shortened, and keeps its counts, first candidate and advice", () => {
  const [error] = toConnectError(failure, { inTrailers: true }).findDetails(ErrorSchema);
  expect(toBinary(ErrorSchema, error).length).toBeLessThanOrEqual(3500);
  expect([error.detail.matchCount, error.detail.candidates[0].blockId]).toEqual([500, "B0"]);
  expect(error.nextAction).toBe(failure.nextAction);
});

test("an error in a body is whole", () => {
  expect(toConnectError(failure).findDetails(ErrorSchema)[0].detail.candidates).toHaveLength(500);
});
