#!/bin/sh
# An agent with nothing but curl: it reads the server's guide, and edits through the tools that the guide declares.
# sh examples/curl-agent.sh samples/services-agreement.docx redline.docx
set -eu
session="curl-$$"

morph() {
  route=$1
  shift
  curl --silent --show-error --fail-with-body -H "Authorization: Bearer ${MORPH_TOKEN:-}" \
    "${MORPH_URL:-http://127.0.0.1:5006}$route" "$@"
}

# A command that ran answers 200 even when it failed, so its returncode is what counts.
run() {
  answer=$(morph /morph/README.md -d "{\"command\": [\"morph\", $1, \"--session-id\", \"$session\"]}")
  printf '%s\n' "$answer"
  case $answer in *'"returncode":0}') ;; *) exit 1 ;; esac
}

morph /README.md
morph /upload -F "file=@$1" -F "sessionId=$session" -F user.userid=buyer-counsel -F "user.username=Buyer's counsel"
echo
run '"query", "--pattern", "thirty (30) days"'
run '"replace", "--old-text", "thirty (30) days", "--new-text", "sixty (60) days"'
morph /export -d "{\"sessionId\": \"$session\"}" -o "$2"
