import { type DescMessage, type DescMethod, getOption, type Message } from "@bufbuild/protobuf";
import { Role, restricted } from "../../gen/morph/v1/options_pb.js";
import type { AccessToken } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { digest } from "../store/keys.js";
import type { Identity } from "./call.js";
import { operationOf } from "./contract.js";
import { spellingsOfValue } from "./spelling.js";

const EVERYONE: Identity = { tenant: "", anonymous: false };
const NOBODY: Identity = { tenant: "", role: "agent", anonymous: true };

/** Returns the function that names the caller behind an `Authorization` header. Each token has one identity object. */
export function authenticator(tokens: readonly AccessToken[]): (authorization: string | undefined) => Identity {
  if (tokens.length === 0) return () => EVERYONE;
  // Secrets are looked up by their hash, so that the time a look-up takes says nothing about them.
  const identities = new Map(
    tokens.map(({ tenant, role, secret }) => [digest(secret), { tenant, role, anonymous: false }]),
  );
  return (authorization) => {
    const secret = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    return (secret && identities.get(digest(secret))) || NOBODY;
  };
}

export function roleOf(method: DescMethod): Role {
  return method.parent.typeName === "grpc.health.v1.Health" ? Role.PUBLIC : operationOf(method).role;
}

export function authorize(needed: Role, { anonymous, role }: Identity): void {
  if (needed === Role.PUBLIC) return;
  if (anonymous) throw new MorphError("UNAUTHENTICATED", "The request has no bearer token that this server knows.");
  if (needed === Role.REVIEWER && role === "agent") {
    throw new MorphError("FORBIDDEN", "Only a reviewer may do this, and this token has the role agent.");
  }
}

/** Refuses a request that holds an enum value which the contract keeps for reviewers. */
export function authorizeValues(desc: DescMessage, request: Message, { role }: Identity): void {
  if (role !== "agent") return;
  for (const field of desc.fields) {
    if (!field.enum) continue;
    const sent = [(request as Record<string, unknown>)[field.localName]].flat();
    for (const value of field.enum.values.filter(({ number }) => sent.includes(number))) {
      const { role: needed, nextAction } = getOption(value, restricted);
      if (needed !== Role.REVIEWER) continue;
      const message = `Only a reviewer may send ${field.jsonName} "${spellingsOfValue(value)[0]}".`;
      throw new MorphError("FORBIDDEN", message, { detail: { field: field.jsonName }, nextAction });
    }
  }
}
