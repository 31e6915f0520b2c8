// Compiles src and gen into dist/src and dist/gen. The review page and each program are bundled into dist/bundles: a
// bundle loads in a fraction of the time and memory that its modules take one by one, and lacks what it never calls.
// Types are checked by `npm run lint`, so that a build takes a second.
// Each changed file is renamed into place, so a running server or test never loads half of one.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const { dependencies } = JSON.parse(fs.readFileSync(path.join(root, "package.json")));

const PROGRAMS = {
  serve: "cli/serve.ts",
  run: "cli/run.ts",
  "thread-main": "sessions/threads/thread-main.ts",
  library: "library/index.ts",
};

/** The others are seldom loaded, or are CommonJS that requires Node's modules, which a bundle of this format cannot. */
const BUNDLED_PACKAGES = /^(@bufbuild\/|@connectrpc\/|(diff|dingbat-to-unicode|fastest-levenshtein|lru-cache)$)/;

function publish(staged, target) {
  if (fs.existsSync(target) && fs.readFileSync(target).equals(fs.readFileSync(staged))) return;
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.renameSync(staged, target);
}

fs.mkdirSync(dist, { recursive: true });
const staging = fs.mkdtempSync(path.join(dist, ".staging-"));
try {
  const tsc = path.join(root, "node_modules/typescript/bin/tsc");
  const compiled = spawnSync(process.execPath, [tsc, "--noCheck", "--outDir", staging], {
    cwd: root,
    stdio: "inherit",
  });
  buildSync({
    entryPoints: ["index.html", "icon.svg", "main.ts", "main.css"].map((name) => path.join(root, "src/web", name)),
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: path.join(staging, "bundles/web"),
    bundle: true,
    minify: true,
    format: "esm",
  });
  for (const [name, entry] of Object.entries(PROGRAMS)) {
    buildSync({
      entryPoints: { [name]: path.join(root, "src", entry) },
      // As deep as a folder of dist/src, so that a path from a module to dist/gen still holds.
      outdir: path.join(staging, "bundles", name),
      external: Object.keys(dependencies).filter((each) => !BUNDLED_PACKAGES.test(each)),
      bundle: true,
      splitting: true,
      // A thread keeps its source in memory. Names stay, for stack traces.
      minifyWhitespace: true,
      lineLimit: 160,
      platform: "node",
      format: "esm",
    });
  }
  fs.copyFileSync(path.join(root, "gen/descriptors.binpb"), path.join(staging, "gen/descriptors.binpb"));
  fs.cpSync(path.join(root, "src/http/pages/text"), path.join(staging, "bundles/serve/text"), { recursive: true });
  for (const entry of fs.readdirSync(staging, { recursive: true, withFileTypes: true })) {
    const staged = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) publish(staged, path.join(dist, path.relative(staging, staged)));
  }
  fs.chmodSync(path.join(dist, "src/cli/main.js"), 0o755);
  process.exitCode = compiled.status ?? 1;
} finally {
  fs.rmSync(staging, { recursive: true, force: true });
}
