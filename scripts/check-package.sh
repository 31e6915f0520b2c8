#!/bin/sh
# Installs the committed tree outside the checkout, from `npm pack` and from a git URL, and redlines a contract with each.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=""
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

git clone --quiet "$checkout" "$work/clone"
(cd "$work/clone" && npm ci --silent --ignore-scripts && npm pack --silent --pack-destination "$work" >/dev/null)

for source in "$work"/morph-*.tgz "git+file://$work/clone"; do
  cd "$(mktemp -d "$work/project.XXXXXX")"
  echo '{"private": true}' >package.json
  npm install --silent "$source"
  morph=node_modules/.bin/morph
  installed=node_modules/morph

  : >log
  PORT=0 MORPH_STORE=memory $morph serve >>log &
  server=$!
  until grep -q listening log; do kill -0 "$server"; sleep 0.2; done
  url=$(sed -n 's/.*"url":"\([^"]*\)".*/\1/p' log)
  MORPH_URL=$url sh $installed/examples/curl-agent.sh $installed/samples/services-agreement.docx redline.docx >/dev/null
  kill "$server"
  server=""

  $morph changes redline.docx | grep -q sixty
  node --input-type=module -e 'import "morph"; import "morph/connect"; import "morph/v1/receipt_pb.js";'
  node --input-type=module -e '
    import { readFile, writeFile } from "node:fs/promises";
    import { open } from "morph/engine";
    const doc = await open(await readFile(process.argv[1]), { author: "Counsel" });
    doc.replace({ oldText: "thirty (30) days", newText: "eighty (80) days" });
    await writeFile("library.docx", doc.save());' $installed/samples/services-agreement.docx
  $morph changes library.docx | grep -q eighty
  echo "$source works."
done
