// The one check of what an RPC declares that it may do to other people's work. Each caller passes the meta whose stamp
// its update expects, so that the check and the act are one.
import { getOption } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { OthersWork, operation } from "../../gen/morph/v1/options_pb.js";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import { MorphError } from "../errors/morph-error.js";
import type { Meta } from "../store/meta.js";
import type { Caller } from "./calls.js";

const declared = new Map(
  [...DocumentService.methods, ...ReviewService.methods].map((method) => [
    method.localName,
    getOption(method, operation).othersWork,
  ]),
);

/** Whether a reviewer has uploaded, committed or saved a version. It stays so for the session's life. */
export function holdsReviewersWork(meta: Meta): boolean {
  return Boolean(meta.uploadedByReviewer || meta.hasReviewersVersion) || meta.reviewerNames.length > 0;
}

/** `name` is the RPC's in generated code. The engine holds one that declares nothing to keeping all others' work. */
export function checkOthersWork(meta: Meta, { role }: Caller, name: string): void {
  if (role !== "agent") return;
  if (declared.get(name) === OthersWork.ALTERS) throw new MorphError("FORBIDDEN", "Only a reviewer may do this.");
  if (declared.get(name) !== OthersWork.DISCARDS || !holdsReviewersWork(meta)) return;
  const message = "This session holds a reviewer's upload or work, so only a reviewer may replace or delete it.";
  throw new MorphError("FORBIDDEN", message, {
    detail: { field: "sessionId" },
    nextAction:
      "Leave this session as it is, and upload your file under another sessionId. To bring a revised file in here as tracked changes, call /document/compare.",
  });
}
