// Compiles src and gen into dist/src and dist/gen, and bundles the review page. The commands and the engine thread are
// also bundled, into dist/bundles, as they start in a fraction of the time that loading their modules one by one takes.
// Types are checked by `npm run lint`, so that a build takes a second.
// Each changed file is renamed into place, so a running server or test never loads half of one.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const { dependencies } = JSON.parse(fs.readFileSync(path.join(root, "package.json")));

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
    outdir: path.join(staging, "src/web"),
    bundle: true,
    minify: true,
    format: "esm",
  });
  for (const entry of ["cli/run.ts", "sessions/threads/thread-main.ts"]) {
    buildSync({
      entryPoints: [path.join(root, "src", entry)],
      // As deep as a folder of dist/src, so that a path from a module to dist/gen still holds.
      outdir: path.join(staging, "bundles", path.parse(entry).name),
      external: Object.keys(dependencies).filter((name) => !name.startsWith("@bufbuild/")),
      bundle: true,
      splitting: true,
      platform: "node",
      format: "esm",
    });
  }
  fs.copyFileSync(path.join(root, "gen/descriptors.binpb"), path.join(staging, "gen/descriptors.binpb"));
  fs.cpSync(path.join(root, "src/http/pages/text"), path.join(staging, "src/http/pages/text"), { recursive: true });
  for (const entry of fs.readdirSync(staging, { recursive: true, withFileTypes: true })) {
    const staged = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) publish(staged, path.join(dist, path.relative(staging, staged)));
  }
  fs.chmodSync(path.join(dist, "src/cli/main.js"), 0o755);
  process.exitCode = compiled.status ?? 1;
} finally {
  fs.rmSync(staging, { recursive: true, force: true });
}
