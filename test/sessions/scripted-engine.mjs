// An engine whose documents are plain text and whose operations misbehave on demand, to test the host around it.
// It is the entry point of a thread, so it imports from the build.
import { existsSync, writeFileSync } from "node:fs";
import { MorphError } from "../../dist/src/errors/morph-error.js";
import { serveJobs } from "../../dist/src/sessions/threads/serve-jobs.js";

function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Writes `<gate>.reached`, and blocks the thread until the test writes `<gate>`. */
function waitAt(gate) {
  writeFileSync(`${gate}.reached`, "");
  while (!existsSync(gate)) pause(5);
}

serveJobs({ openDocument });

function openDocument({ docx, state }) {
  let text = Buffer.from(docx).toString();
  let writes = Number(state ?? 0);
  let prepared = 0;
  if (text.startsWith("not a document")) throw new MorphError("UNSUPPORTED_FILE", "That is not a document.");
  const ballast = Buffer.alloc(Number(/^ballast (\d+)/.exec(text)?.[1] ?? 0) * 2 ** 20, 1);

  function save(next, call) {
    text = next;
    const response = { afterRevision: call.nextRevision, author: call.author, count: 1n, bytes: Uint8Array.of(1) };
    return { response, saved: { docx: new TextEncoder().encode(text), state: String(++writes) } };
  }

  const operations = {
    show: (_, call) => ({ response: { text, writes, prepared, isReviewer: call.isReviewer } }),
    append: (request, call) => save(`${text} ${request.text}`, call),
    replace({ oldText, newText }, call) {
      if (!text.includes(oldText)) throw new MorphError("NO_MATCH", "No match.", { detail: { matchCount: 0 } });
      return save(text.replace(oldText, newText), call);
    },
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
    facts: () => ({ contentType: "text/plain", restrictions: [], warnings: [] }),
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
