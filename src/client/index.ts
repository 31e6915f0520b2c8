// The services and the typed error. Every other generated type is under `morph/v1/`, by its proto file's name.
export { CapacityService } from "../../gen/morph/v1/capacity_pb.js";
export { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
export { type Error as Failure, ErrorCode, ErrorSchema } from "../../gen/morph/v1/errors_pb.js";
export { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
export { ServerService } from "../../gen/morph/v1/server_service_pb.js";
