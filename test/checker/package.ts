// The parts of a DOCX, and the relationships between them (ECMA-376 part 2).
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { unzipSync } from "fflate";
import { LRUCache } from "lru-cache";
import { type Node, parse } from "./xml.js";

export interface Part {
  /** In lower case, as the names of parts are compared. */
  readonly name: string;
  readonly digest: string;
  /** Absent if the part is not XML, or not well formed. */
  readonly root?: Node;
  readonly error?: string;
}

export type Package = ReadonlyMap<string, Part>;

export interface Relationship {
  readonly id: string;
  /** The last segment of the type, such as `header`. */
  readonly kind: string;
  /** A part's name, or an external address. */
  readonly target: string;
  readonly isExternal: boolean;
}

/** Most parts are the same from one version of a file to the next. */
const parsed = new LRUCache<string, Pick<Part, "root" | "error">>({ maxSize: 8e6 });

function partOf(name: string, bytes: Uint8Array): Part {
  const digest = createHash("sha1").update(bytes).digest("hex").slice(0, 12);
  if (!/\.(xml|rels)$/.test(name)) return { name, digest };
  const content = parsed.get(digest) ?? parseBytes(bytes);
  parsed.set(digest, content, { size: bytes.length + 1 });
  return { name, digest, ...content };
}

function parseBytes(bytes: Uint8Array) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return { root: parse(new TextDecoder(encoding, { fatal: true }).decode(bytes)) };
  } catch (error) {
    return { error: error.message };
  }
}

export const partName = (path: string): string =>
  decodeURI(path).replaceAll("\\", "/").replace(/^\//, "").toLowerCase();

export function openPackage(file: Uint8Array): Package {
  const entries = Object.entries(unzipSync(file)).filter(([path]) => !path.endsWith("/"));
  return new Map(entries.map(([path, bytes]) => [partName(path), partOf(partName(path), bytes)]));
}

/** Those of a part, or of the package itself if the name is empty. */
export function relationshipsOf(pkg: Package, source: string): Relationship[] {
  const { dir, base } = posix.parse(source);
  return (pkg.get(posix.join(dir, "_rels", `${base}.rels`))?.root?.children ?? []).map(({ attributes }) => {
    const { Id: id, Type, Target, TargetMode } = attributes;
    const isExternal = TargetMode === "External" || Target.startsWith("#");
    const target = isExternal ? Target : partName(posix.resolve("/", dir, Target));
    return { id, kind: posix.basename(Type), target, isExternal };
  });
}

/** The XML parts that a part refers to by relationships of these kinds. */
function related(pkg: Package, source: string, kinds: RegExp): Part[] {
  const targets = relationshipsOf(pkg, source).flatMap(({ kind, target }) => (kinds.test(kind) ? [target] : []));
  return [...new Set(targets)].flatMap((target) => (pkg.get(target)?.root ? [pkg.get(target)] : []));
}

export const mainOf = (pkg: Package): Part | undefined => related(pkg, "", /^officeDocument$/)[0];

/** The main part's own parts of these kinds, such as `/^styles$/`. */
export const partsOfKind = (pkg: Package, kinds: RegExp): Part[] => related(pkg, mainOf(pkg)?.name ?? "", kinds);

/** The parts that hold paragraphs. */
export const storiesOf = (pkg: Package): Part[] =>
  [mainOf(pkg) ?? [], partsOfKind(pkg, /^(header|footer|footnotes|endnotes|comments)$/)].flat();
