import { lstatSync, realpathSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import { DOCX_TYPE } from "../../ooxml/content-types.js";
import { clipName } from "../../rpc/spelling.js";
import type { Reservation } from "../../sessions/calls.js";
import { TEXT_TYPE } from "../respond.js";
import { MARKDOWN, type ServedPage } from "./built-in.js";
import { readTools } from "./frontmatter.js";

const MAX_FILE_BYTES = 50 * 1024 * 1024;

/** No type here is one that a browser runs, since the review page shares this origin. */
const TYPES: Readonly<Record<string, string>> = {
  ".md": MARKDOWN,
  ".json": "application/json; charset=utf-8",
  ".csv": "text/csv; charset=utf-8",
  ".docx": DOCX_TYPE,
  ".pdf": "application/pdf",
};

/** Whether a path is outside the root, or is or lies in a dotfile. `..` itself starts with a dot. */
function isOffLimits(root: string, target: string): boolean {
  const relative = path.relative(root, target);
  return path.isAbsolute(relative) || relative.split(path.sep).some((name) => name.startsWith("."));
}

/** The file at a URL's path, or a directory's README.md. What may not be served looks like what is not there. */
export async function appPage(
  root: string,
  urlPath: string,
  reservation: Reservation,
): Promise<ServedPage | undefined> {
  if (urlPath.split(/[/\\]/).some((name) => name.startsWith("."))) return undefined;
  const file = await realpath(path.join(root, urlPath)).catch(() => undefined);
  if (file === undefined || isOffLimits(root, file)) return undefined;
  const facts = await stat(file);
  if (facts.isDirectory()) return appPage(root, path.posix.join(urlPath, "README.md"), reservation);
  if (!facts.isFile()) return undefined;
  if (facts.size > MAX_FILE_BYTES) {
    throw limitExceeded(
      `${clipName(urlPath)} is larger than ${MAX_FILE_BYTES} bytes.`,
      "app file size",
      MAX_FILE_BYTES,
    );
  }
  await reservation.grow(facts.size);
  const content = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw new MorphError("CAPABILITY_UNAVAILABLE", `${clipName(urlPath)} cannot be read (${error.code}).`, {
      nextAction: "Ask the server's operator to make the file readable.",
    });
  });
  const type = TYPES[path.extname(urlPath).toLowerCase()] ?? TEXT_TYPE;
  return { content, type, tools: type === MARKDOWN ? readTools(urlPath, content.toString()) : [] };
}

/** Refuses an argument that a program could take for a path outside the root, or for one of its dotfiles. */
export function checkArgument(root: string, argument: string): void {
  if (!/(^|\W)file:\//i.test(argument) && !pathsIn(argument).some((each) => leaves(root, each))) return;
  throw new MorphError("FORBIDDEN", `The argument "${clipName(argument)}" names a path that the app does not offer.`, {
    nextAction:
      "Name files relative to the app's root, each as an argument of its own. " +
      'In other text, leave out a leading "/" or "../".',
  });
}

/** The argument itself, what follows a sign as in `--file=x` or `@x`, and what follows each letter of `-abcx`. */
function pathsIn(argument: string): string[] {
  const letters = /^-[a-z\d]{1,64}/i.exec(argument)?.[0].length ?? 0;
  const attached = Array.from({ length: Math.max(0, letters - 1) }, (_, index) => argument.slice(index + 2));
  const pieces = argument.split(/[=,@]|:(?!\/\/)/);
  return [...new Set([argument, argument.slice(argument.indexOf("=") + 1), ...attached, ...pieces])];
}

/** Follows a path name by name, as the system would, since `link/..` is not where it seems to be. */
function leaves(root: string, candidate: string): boolean {
  if (path.isAbsolute(candidate) || /^~(\/|$)/.test(candidate)) return true;
  const names = candidate.split(path.sep === "/" ? "/" : /[/\\]/);
  let place = root;
  for (const [index, name] of names.entries()) {
    const next = path.join(place, name);
    // The program may create the rest of the path, so that must not contain `..`.
    if (!exists(next)) return names.includes("..", index);
    try {
      place = realpathSync.native(next);
    } catch {
      return true; // A link to nothing could still be written through.
    }
    if (isOffLimits(root, place)) return true;
  }
  return false;
}

function exists(target: string): boolean {
  try {
    return lstatSync(target, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false; // Text too long to be a name, or a name beneath a file.
  }
}
