import { readFileSync } from "node:fs";
import {
  createFileRegistry,
  type DescField,
  type DescMessage,
  type DescMethod,
  type FileRegistry,
  fromBinary,
} from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { memoize } from "./memoize.js";

/** Field numbers in descriptor.proto, of which a comment's path is made. */
const FILE_MESSAGE = 4;
const FILE_SERVICE = 6;
const MESSAGE_NESTED = 3;
const MEMBER = 2;

let registry: FileRegistry | undefined;

/** The whole contract with its comments, which generated code lacks. It is read when first needed. */
export function describedContract(): FileRegistry {
  registry ??= createFileRegistry(
    fromBinary(FileDescriptorSetSchema, readFileSync(new URL("../../gen/descriptors.binpb", import.meta.url))),
  );
  return registry;
}

const commentsOf = memoize(({ name }: { name: string }): ReadonlyMap<string, string> => {
  const locations = describedContract().getFile(`${name}.proto`)?.proto.sourceCodeInfo?.location ?? [];
  const commented = locations.filter(({ leadingComments }) => leadingComments);
  return new Map(commented.map(({ path, leadingComments }) => [path.join(), leadingComments]));
});

function pathOfMessage({ parent, file, proto }: DescMessage): number[] {
  if (parent) return [...pathOfMessage(parent), MESSAGE_NESTED, parent.proto.nestedType.indexOf(proto)];
  return [FILE_MESSAGE, file.proto.messageType.indexOf(proto)];
}

function pathOf(desc: DescMethod | DescMessage | DescField): number[] {
  if (desc.kind === "message") return pathOfMessage(desc);
  if (desc.kind === "field") return [...pathOfMessage(desc.parent), MEMBER, desc.parent.fields.indexOf(desc)];
  return [FILE_SERVICE, desc.parent.file.services.indexOf(desc.parent), MEMBER, desc.parent.methods.indexOf(desc)];
}

/** The comment on an RPC, a message or a field, as one line. */
export function descriptionOf(desc: DescMethod | DescMessage | DescField): string {
  const { file } = desc.kind === "message" ? desc : desc.parent;
  return (commentsOf(file).get(pathOf(desc).join()) ?? "").replace(/\s+/g, " ").trim();
}
