// Compiles src and gen into dist, and bundles the review page, the commands and the engine.
// Types are checked by `npm run lint`, so that a build takes a second.
// Each changed file is renamed into place, so a running server or test never loads half of one.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build, buildSync } from "esbuild";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const { dependencies } = JSON.parse(fs.readFileSync(path.join(root, "package.json")));

/** The host knows the engine's errors by their class, so there must be only one. */
const sharedErrors = {
  name: "shared-errors",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/morph-error\.js$/ }, () => ({ path: "../errors/morph-error.js", external: true })),
};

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
  // A command's time goes mostly on finding and loading hundreds of modules, so ours and protobuf's are joined.
  buildSync({
    entryPoints: [path.join(root, "src/cli/run.ts")],
    outdir: path.join(staging, "src/cli"),
    external: Object.keys(dependencies).filter((name) => !name.startsWith("@bufbuild/")),
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
  });
  // The engine needs only the contract's enums. Joined, it leaves out the descriptors, and a thread starts far sooner.
  await build({
    entryPoints: [path.join(root, "src/engine/open-document.ts")],
    outdir: path.join(staging, "src/engine"),
    external: Object.keys(dependencies).filter((name) => !name.startsWith("@bufbuild/")),
    plugins: [sharedErrors],
    bundle: true,
    platform: "node",
    format: "esm",
  });
  fs.cpSync(path.join(root, "samples/services-agreement.docx"), path.join(staging, "samples/services-agreement.docx"));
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
