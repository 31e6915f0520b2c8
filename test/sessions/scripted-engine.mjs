// An engine whose documents are one stored ZIP entry of plain text, and whose operations misbehave on demand, to test the host around it.
// It is the entry point of a thread, so test/support/build.ts bundles it.
import { existsSync, writeFileSync } from "node:fs";
import { readSnapshot } from "../../src/engine/model/snapshot.js";
import { MorphError } from "../../src/errors/morph-error.js";
import { newEntry } from "../../src/ooxml/zip/entry.js";
import { serveJobs } from "../../src/sessions/threads/serve-jobs.js";

function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Writes `<gate>.reached`, and blocks the thread until the test writes `<gate>`. */
function waitAt(gate) {
  writeFileSync(`${gate}.reached`, "");
  while (!existsSync(gate)) pause(5);
}

serveJobs({ openDocument });

function read(saved) {
  const snapshot = readSnapshot(saved);
  if (textOf(snapshot).startsWith("not a document"))
    throw new MorphError("UNSUPPORTED_FILE", "That is not a document.");
  return snapshot;
}

const textOf = ({ entries }) => Buffer.concat(entries[0].chunks).toString();
const facts = { contentType: "text/plain", restrictions: [], warnings: [] };

function openDocument(saved) {
  let snapshot = read(saved);
  let text = textOf(snapshot);
  let prepared = 0;
  const writes = () => snapshot.ledger?.writes ?? 0;
  const ballast = Buffer.alloc(Number(/^ballast (\d+)/.exec(text)?.[1] ?? 0) * 2 ** 20, 1);

  function commit(next, call, change) {
    snapshot = next;
    text = textOf(next);
    const response = { afterRevision: call.nextRevision, author: call.author, count: 1n, bytes: Uint8Array.of(1) };
    return { response, change: { summary: "Scripted", idCounters: "", ...change } };
  }

  function save(next, call) {
    const entries = snapshot.entries.with(0, newEntry("text.xml", Buffer.from(next)));
    return commit({ entries, ledger: { writes: writes() + 1 } }, call);
  }

  const replaceFile = (_, call) => commit(read(call.attachments[0]), call, { facts });

  const operations = {
    show: (_, call) => ({ response: { text, writes: writes(), prepared, isReviewer: call.isReviewer } }),
    append: (request, call) => save(`${text} ${request.text}`, call),
    replace({ oldText, newText }, call) {
      if (!text.includes(oldText)) throw new MorphError("NO_MATCH", "No match.", { detail: { matchCount: 0 } });
      return save(text.replace(oldText, newText), call);
    },
    upload: replaceFile,
    restoreVersion: replaceFile,
    undo: replaceFile,
    crash() {
      text = "half an edit";
      throw new TypeError("a secret internal");
    },
    hang: () => pause(Number.POSITIVE_INFINITY),
    hoard() {
      for (const hoard = []; ; ) hoard.push({ more: [hoard.length] });
    },
  };

  return {
    get snapshot() {
      return snapshot;
    },
    facts: () => facts,
    run(operation, request, call) {
      if (request.gate) waitAt(request.gate);
      return operations[operation](request, call);
    },
    prepare() {
      if (text.includes("unpreparable")) throw new Error("cannot prepare");
      return ++prepared < 3;
    },
    trim() {},
    get retainedBytes() {
      return text.length + ballast.length;
    },
  };
}
