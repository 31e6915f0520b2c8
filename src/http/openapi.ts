import type { DescMessage, DescMethod, JsonObject } from "@bufbuild/protobuf";
import { ScalarType } from "@bufbuild/protobuf";
import { ErrorSchema } from "../../gen/morph/v1/errors_pb.js";
import { Role } from "../../gen/morph/v1/options_pb.js";
import { errorTable } from "../errors/error-table.js";
import {
  messageSchema,
  requestFields,
  requestSchema,
  type Schema,
  type SchemaStyle,
  slotSchema,
} from "../json/json-schema.js";
import { layoutOf } from "../json/layout.js";
import { DOCX_TYPE } from "../ooxml/content-types.js";
import { type Binding, bindingsOf, fileFieldOf, methods, operationOf, pathWith } from "../rpc/contract.js";
import { descriptionOf } from "../rpc/descriptors.js";
import { agentContract } from "../rpc/guidance.js";
import { version } from "../rpc/version.js";
import { exampleRequestOf } from "../tools/catalog.js";
import { FILE_HEADERS } from "./file-headers.js";

/** OpenAPI 3.1 needs only the media type. Generators still look for the format, and else give `unknown`. */
const FILE = { type: "string", format: "binary", contentMediaType: DOCX_TYPE };

let described: JsonObject | undefined;

/** The REST routes as an OpenAPI 3.1 document. */
export function openApi(baseUrl: string): JsonObject {
  described ??= new OpenApiWriter().write();
  return { ...described, servers: [{ url: baseUrl }] };
}

class OpenApiWriter {
  readonly #schemas: Record<string, Schema> = {};
  readonly #read = this.#style(false);
  readonly #written = this.#style(true);

  write(): JsonObject {
    const paths: Record<string, JsonObject> = {};
    for (const method of methods) {
      for (const [index, binding] of bindingsOf(method).entries()) {
        const path = pathWith(binding, "{sessionId}");
        const operationId = index === 0 ? method.localName : `${method.localName}${index + 1}`;
        paths[path] = { ...paths[path], [binding.verb.toLowerCase()]: this.#operation(method, binding, operationId) };
      }
    }
    return {
      openapi: "3.1.0",
      info: { title: "Morph", version, description: Object.values(agentContract).join("\n\n") },
      // A server without tokens needs none.
      security: [{ token: [] }, {}],
      paths,
      components: {
        responses: { Failure: this.#failure() },
        schemas: this.#schemas,
        securitySchemes: { token: { type: "http", scheme: "bearer" } },
      },
    };
  }

  /** A message has one schema as it is read and another as it is written. */
  #style(isResponse: boolean): SchemaStyle {
    const refer = (desc: DescMessage): Schema => {
      const name = isResponse || desc.name.endsWith("Request") ? desc.name : `${desc.name}Input`;
      if (!(name in this.#schemas)) {
        // Entered before it is filled, as a message may hold itself.
        const description = descriptionOf(desc);
        this.#schemas[name] = description ? { description } : {};
        Object.assign(this.#schemas[name], messageSchema(desc, style));
      }
      return { $ref: `#/components/schemas/${name}` };
    };
    const style = { describe: descriptionOf, refer, isResponse, ofRequests: isResponse ? this.#read : undefined };
    return style;
  }

  #operation(method: DescMethod, binding: Binding, operationId: string): JsonObject {
    const { when, role } = operationOf(method);
    const description = role === Role.REVIEWER ? "For reviewers only." : when;
    return {
      operationId,
      tags: [method.parent.name],
      summary: descriptionOf(method),
      ...(description && { description }),
      ...(role === Role.PUBLIC && { security: [] }),
      ...(binding.verb === "POST" ? { requestBody: this.#body(method) } : this.#parameters(method, binding)),
      responses: {
        200: {
          description: "Success.",
          ...(fileFieldOf(method.output) && { headers: FILE_HEADERS }),
          content: this.#answer(method, binding),
        },
        default: { $ref: "#/components/responses/Failure" },
      },
    };
  }

  #body(method: DescMethod): JsonObject {
    const schema = requestSchema(method.input, this.#read);
    const file = { type: "object", properties: { file: FILE } };
    return {
      required: true,
      content: {
        "application/json": { schema, ...(operationOf(method).example && { example: exampleRequestOf(method) }) },
        ...(fileFieldOf(method.input) && { "multipart/form-data": { schema: { allOf: [schema, file] } } }),
      },
    };
  }

  #parameters(method: DescMethod, { path }: Binding): JsonObject {
    const parameters = requestFields(method.input).map((slot) => ({
      name: slot.field.jsonName,
      in: path.includes(`{${slot.field.name}}`) ? "path" : "query",
      required: slot.required,
      schema: slotSchema(slot, this.#read),
    }));
    return { parameters };
  }

  #answer(method: DescMethod, { responseBody }: Binding): JsonObject {
    if (responseBody?.scalar === ScalarType.BYTES) return { [DOCX_TYPE]: { schema: FILE } };
    const body = layoutOf(method.output).slots.find(({ field }) => field === responseBody);
    const schema = body ? slotSchema(body, this.#written) : (this.#written.refer?.(method.output) ?? {});
    const type = method.methodKind === "server_streaming" ? "text/event-stream" : "application/json";
    return { [type]: { schema }, ...(fileFieldOf(method.output) && { [DOCX_TYPE]: { schema: FILE } }) };
  }

  /** The REST body is the typed error with every key present, and a few more for older agents. */
  #failure(): JsonObject {
    const properties = {
      success: { const: false },
      ok: { const: false },
      error: { type: "string", description: "The same as `message`." },
      ...(messageSchema(ErrorSchema, this.#written).properties as Schema),
      retryAfter: { type: ["integer", "null"], description: "Seconds to wait before the retry." },
    };
    this.#schemas.Failure = { type: "object", properties, required: Object.keys(properties) };
    const statuses = new Set(Object.values(errorTable).map(({ http }) => http));
    return {
      description: `A failure, with one of the statuses ${[...statuses].sort().join(", ")}.`,
      content: { "application/json": { schema: { $ref: "#/components/schemas/Failure" } } },
    };
  }
}
