import type { SessionInfo } from "./calls.js";
import { type Host, type SessionCall, sessionInfoOf } from "./host.js";

/** A watcher also looks this often, as nothing announces an expiry, and an announcement can be missed. */
const POLL_MS = 2000;

/** Something to wait on that can be rung early. A ring while nobody waits ends the next wait at once. */
class Bell {
  #hasRung = false;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#hasRung = true;
    this.#wake?.();
  };

  async wait(milliseconds: number): Promise<void> {
    const timer = setTimeout(this.ring, milliseconds);
    if (!this.#hasRung) await new Promise<void>((resolve) => (this.#wake = resolve));
    clearTimeout(timer);
    this.#hasRung = false;
  }
}

/** Yields now, and then each time that the reader is ready and the interval has passed, until a signal aborts. */
export async function* ticks(milliseconds: number, signals: AbortSignal[], bell = new Bell()): AsyncGenerator<void> {
  for (const signal of signals) signal.addEventListener("abort", bell.ring);
  try {
    while (!signals.some((signal) => signal.aborted)) {
      yield;
      await bell.wait(milliseconds);
    }
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", bell.ring);
  }
}

/** Yields the session, and again when its revision has changed. A slow reader skips to the latest. */
export async function* watchSession(
  host: Host,
  call: SessionCall,
  signals: AbortSignal[],
): AsyncGenerator<SessionInfo> {
  const bell = new Bell();
  const unwatch = await host.store.watch(call.key, bell.ring);
  try {
    let revision: string | undefined;
    for await (const _ of ticks(POLL_MS, signals, bell)) {
      const session = sessionInfoOf(await host.read(call));
      if (session.revision !== revision) yield session;
      revision = session.revision;
    }
  } finally {
    unwatch();
  }
}
