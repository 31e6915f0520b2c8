import { GROUP_PATTERN, TOKEN_PATTERN } from "../sessions/links/grants.js";
import type { Call } from "./call.js";

/** What a link's path starts with. */
export type LinkKind = "downloads" | "uploads";

export interface LinkAddress {
  readonly kind: LinkKind;
  readonly token: string;
}

const PREFIX = "/(downloads|uploads)/";
const LINK_PATH = new RegExp(`${PREFIX}(${TOKEN_PATTERN})$`);
const LINK_START = new RegExp(`^${PREFIX}${GROUP_PATTERN}`);

export const linkUrl = ({ baseUrl }: Call, { kind, token }: LinkAddress): string => `${baseUrl}/${kind}/${token}`;

/** The link that a path or a URL ends with. What comes before is not looked at, as replicas have different addresses. */
export function linkAt(address: string): LinkAddress | undefined {
  const [, kind, token] = LINK_PATH.exec(address) ?? [];
  return token ? { kind: kind as LinkKind, token } : undefined;
}

/** The kind of link that a path is, also if its end was lost in copying. An app directory may have folders of these names. */
export const linkKindOf = (path: string): LinkKind | undefined => LINK_START.exec(path)?.[1] as LinkKind | undefined;
