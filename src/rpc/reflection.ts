import { type DescFile, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { Health } from "../../gen/grpc/health/v1/health_pb.js";
import {
  ServerReflection,
  type ServerReflectionRequest,
  type ServerReflectionResponseSchema,
} from "../../gen/grpc/reflection/v1/reflection_pb.js";
import { services } from "./contract.js";
import { describedContract } from "./descriptors.js";

type Response = MessageInitShape<typeof ServerReflectionResponseSchema>;
type Finding = NonNullable<Response["messageResponse"]>;

const NOT_FOUND = { case: "errorResponse", value: { errorCode: Code.NotFound, errorMessage: "Not found." } } as const;

/** Answers gRPC server reflection from the descriptor set, so that tools show the comments too. */
export async function* reflect(requests: AsyncIterable<ServerReflectionRequest>): AsyncGenerator<Response> {
  for await (const request of requests) {
    yield { validHost: request.host, originalRequest: request, messageResponse: find(request) } as Response;
  }
}

function find({ messageRequest: query }: ServerReflectionRequest): Finding {
  const contract = describedContract();
  switch (query.case) {
    case "listServices": {
      const service = [...services, Health, ServerReflection].map(({ typeName }) => ({ name: typeName }));
      return { case: "listServicesResponse", value: { service } };
    }
    case "fileByFilename":
      return withImports(contract.getFile(query.value));
    case "fileContainingSymbol":
      // A method or a field is found through its parent.
      return withImports((contract.get(query.value) ?? contract.get(query.value.replace(/\.\w+$/, "")))?.file);
    case "fileContainingExtension": {
      const extended = contract.getMessage(query.value.containingType);
      return withImports(extended && contract.getExtensionFor(extended, query.value.extensionNumber)?.file);
    }
    case "allExtensionNumbersOfType": {
      const extensionNumber = [...contract].flatMap((desc) =>
        desc.kind === "extension" && desc.extendee.typeName === query.value ? [desc.number] : [],
      );
      return { case: "allExtensionNumbersResponse", value: { baseTypeName: query.value, extensionNumber } };
    }
    default:
      return NOT_FOUND;
  }
}

function withImports(file: DescFile | undefined): Finding {
  if (file === undefined) return NOT_FOUND;
  const files = new Set([file]);
  for (const { dependencies } of files) for (const dependency of dependencies) files.add(dependency);
  const fileDescriptorProto = [...files].map(({ proto }) => toBinary(FileDescriptorProtoSchema, proto));
  return { case: "fileDescriptorResponse", value: { fileDescriptorProto } };
}
