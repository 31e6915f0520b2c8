import type { DescField, DescMethod } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { Effect } from "../../gen/morph/v1/options_pb.js";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import { bindingsOf, isCatalog, methods, operationOf } from "../rpc/contract.js";
import type { Dialect } from "../tools/advice.js";

/** RPCs that read or write a document, but need what only a server's store keeps. */
const NEEDS_STORE: readonly DescMethod[] = [ReviewService.method.restoreVersion, DocumentService.method.undo];

/** The RPCs that run without a server. Each is a method of an open document. */
export const libraryMethods: readonly DescMethod[] = methods.filter(
  (method) =>
    method === DocumentService.method.export ||
    (operationOf(method).effect !== Effect.UNSPECIFIED && !NEEDS_STORE.includes(method)),
);

/** The fields that only a server can serve, of any request or of one, each with what to do instead. */
const SERVER_FIELDS: Readonly<Record<string, string>> = {
  sessionId: "Leave it out. The call runs on this document.",
  requestId: "Leave it out. No answer can be lost here, so no call needs a retry.",
  url: "Download the file, and pass its bytes as file.",
  sentUrl: "Download the file, and pass its bytes as sent.",
  saveAs: "Leave it out, and keep the file that the export gives.",
  revision: "Leave it out. Only a server keeps a history; keep what save() gives to go back to it.",
  "CheckRequest.sinceRevision": "Leave it out. Only a server keeps a history.",
  relatedSessionIds: "Open the other files, and pass them by name, as in related: { schedule: otherDocument }.",
};

/** What to do in place of a field that only a server can serve. It is undefined for any other field. */
export const insteadOfServerField = ({ localName, parent }: DescField): string | undefined =>
  SERVER_FIELDS[localName] ?? SERVER_FIELDS[`${parent.name}.${localName}`];

/** Advice and descriptions name methods. */
export const libraryDialect: Dialect = { operation: libraryName };

function libraryName(method: DescMethod): string {
  if (libraryMethods.includes(method)) return `doc.${method.localName}()`;
  if (isCatalog(method)) return "The API reference";
  return method === DocumentService.method.upload ? "open()" : `a server's ${bindingsOf(method)[0]?.path}`;
}
