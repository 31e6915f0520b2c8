import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { Element } from "./element.js";

export interface Relationship {
  readonly id: string;
  readonly type: string;
  /** The last step of the type's URI, such as `header`, which Strict and Transitional share. */
  readonly kind: string;
  /** A part's name, or the address of an external target. */
  readonly target: string;
  readonly isExternal: boolean;
}

export const RELATIONSHIPS_TYPE = "application/vnd.openxmlformats-package.relationships+xml";

/** Whether an attribute of this name holds a relationship's id. */
export const isLinkAttribute = (name: string): boolean => /^r:|:relid$/.test(name);

/** The package's own relationships belong to the empty name. */
export function relationshipsPartOf(owner: string): string {
  return posix.join(posix.dirname(owner), "_rels", `${posix.basename(owner)}.rels`);
}

export function readRelationships(owner: string, root: Element | undefined): Relationship[] {
  return (root?.childrenNamed("rel:Relationship") ?? []).map((link) => {
    const target = link.attribute("Target") ?? "";
    const isExternal = link.attribute("TargetMode") === "External";
    return {
      id: link.attribute("Id") ?? "",
      type: link.attribute("Type") ?? "",
      kind: posix.basename(link.attribute("Type") ?? ""),
      target: isExternal ? target : posix.resolve("/", posix.dirname(owner), target.replaceAll("\\", "/")).slice(1),
      isExternal,
    };
  });
}

/** Part names are compared without regard to case or percent-encoding (ECMA-376 Part 2, 6.2.2). */
export function partKey(name: string): string {
  const plain = /[%\\]/.test(name) ? percentDecode(name).replaceAll("\\", "/") : name;
  return (plain.startsWith("/") ? plain.slice(1) : plain).toLowerCase();
}
