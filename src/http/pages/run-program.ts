import { spawn } from "node:child_process";
import { constants } from "node:os";
import { MorphError } from "../../errors/morph-error.js";

export interface Output {
  readonly stdout: string;
  readonly stderr: string;
  readonly returncode: number;
  /** Why the program was stopped, if it was. */
  readonly stopped?: string;
}

export interface Bounds {
  readonly cwd: string;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

const MAX_OUTPUT_BYTES = 1024 * 1024;
const MAX_RUNNING = 8;

/** The codes that a shell gives. */
const NOT_RUNNABLE = 126;
const NOT_FOUND = 127;
const SIGNALLED = 128;

let running = 0;

/** Runs a program with no shell, no input and none of the server's settings. */
export async function runProgram(command: readonly string[], bounds: Bounds): Promise<Output> {
  bounds.signal.throwIfAborted();
  if (running >= MAX_RUNNING) {
    throw new MorphError("ADMISSION", `${MAX_RUNNING} of the app's programs are running already.`, { retryAfter: 1 });
  }
  running++;
  try {
    return await run(command, bounds);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const stderr = `${command[0]} cannot be started (${code}).\n`;
    return { stdout: "", stderr, returncode: code === "ENOENT" ? NOT_FOUND : NOT_RUNNABLE };
  } finally {
    running--;
  }
}

function run([program = "", ...args]: readonly string[], { cwd, timeoutMs, signal }: Bounds): Promise<Output> {
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that whatever it starts ends with it.
    const env = { PATH: process.env.PATH, LANG: "C.UTF-8" };
    const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
    child.on("error", reject);
    const { pid } = child;
    if (pid === undefined) return;

    const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let room = MAX_OUTPUT_BYTES;
    let stopped: string | undefined;
    const endGroup = (): void => {
      try {
        process.kill(-pid, "SIGKILL");
      } catch {
        child.kill("SIGKILL"); // The group is gone, or the system has no groups.
      }
    };
    const stop = (why: string): void => {
      stopped ??= why;
      if (child.exitCode === null && child.signalCode === null) endGroup();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(() => stop(`it ran for more than ${timeoutMs} ms`), timeoutMs);
    const onAbort = (): void => stop("the caller went away");
    signal.addEventListener("abort", onAbort);
    for (const name of ["stdout", "stderr"] as const) {
      child[name].on("data", (chunk: Buffer) => {
        chunks[name].push(chunk.subarray(0, Math.max(0, room)));
        room -= chunk.length;
        if (room < 0) stop(`it wrote more than ${MAX_OUTPUT_BYTES} bytes`);
      });
    }
    child.on("exit", endGroup).on("close", (code, endedBy) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", onAbort);
      const [stdout, stderr] = [Buffer.concat(chunks.stdout).toString(), Buffer.concat(chunks.stderr).toString()];
      // Output that was cut short is never reported as a success.
      const returncode =
        stopped || code === null ? SIGNALLED + constants.signals[stopped ? "SIGKILL" : (endedBy ?? "SIGKILL")] : code;
      resolve({ stdout, stderr, returncode, stopped });
    });
  });
}
