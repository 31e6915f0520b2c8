import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const hasLibreOffice = spawnSync("soffice", ["--version"]).status === 0;

/** One run of LibreOffice takes no more files than this. */
const BATCH = 100;

/** The path of each file once converted, unless LibreOffice cannot read it. Results stay in `folder`, and are reused. */
export function converted(
  files: readonly Uint8Array[],
  format: "docx" | "pdf",
  folder: string,
): (string | undefined)[] {
  mkdirSync(join(folder, "in"), { recursive: true });
  const names = files.map((file) => hash("sha1", file));
  const resultOf = (name: string) => join(folder, `${name}.${format}`);
  const inputs = files.flatMap((file, at) => {
    if (existsSync(resultOf(names[at]))) return [];
    writeFileSync(join(folder, "in", `${names[at]}.docx`), file);
    return join(folder, "in", `${names[at]}.docx`);
  });
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  for (let at = 0; at < inputs.length; at += BATCH)
    spawnSync("soffice", [
      profile,
      "--headless",
      "--convert-to",
      format,
      "--outdir",
      folder,
      ...inputs.slice(at, at + BATCH),
    ]);
  return names.map((name) => (existsSync(resultOf(name)) ? resultOf(name) : undefined));
}

export const savedAgain = (files: readonly Uint8Array[], folder: string): Uint8Array[] =>
  converted(files, "docx", folder).map((path) => readFileSync(path as string));

const DOTS_AN_INCH = 50;
/** In points, and in shades of grey. */
const LEAST = { height: 4, contrast: 40 };

/** The words of a PDF that lie on a page, are large enough to read, and stand out from what is around them. */
export function visibleWords(pdf: string): { pages: number; words: string[] } {
  const run = (command: string, ...options: string[]) =>
    execFileSync(command, options, { maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "ignore"] });
  const pages = run("pdftotext", "-bbox", pdf, "-").toString().split("<page ").slice(1);
  let images = run("pdftoppm", "-gray", "-r", String(DOTS_AN_INCH), pdf);
  const words = pages.flatMap((page) => {
    const [header, ...size] = /^P5\s(\d+) (\d+)\s255\s/.exec(images.toString("latin1", 0, 30)) as RegExpExecArray;
    const [width, height] = size.map(Number);
    const dots = images.subarray(header.length, header.length + width * height);
    images = images.subarray(header.length + dots.length);
    return [...page.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)].flatMap((match) => {
      const [left, top, right, bottom] = match
        .slice(1, 5)
        .map((points) => Math.round((Number(points) * DOTS_AN_INCH) / 72));
      let [darkest, lightest] = [255, 0];
      for (let y = Math.max(0, top); y <= Math.min(height - 1, bottom); y++) {
        for (const dot of dots.subarray(y * width + Math.max(0, left), y * width + Math.min(width, right + 1)))
          [darkest, lightest] = [Math.min(darkest, dot), Math.max(lightest, dot)];
      }
      return lightest - darkest >= LEAST.contrast && Number(match[4]) - Number(match[2]) >= LEAST.height
        ? match[5]
        : [];
    });
  });
  return { pages: pages.length, words };
}
