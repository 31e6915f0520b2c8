/** Those who watch each session, by its name. */
export class Listeners {
  readonly #byName = new Map<string, Set<() => void>>();

  /** Returns the function that removes the listener again. */
  add(name: string, listener: () => void): () => void {
    const listeners = this.#byName.get(name) ?? new Set();
    this.#byName.set(name, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#byName.delete(name);
    };
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  names(): string[] {
    return [...this.#byName.keys()];
  }

  notify(name: string): void {
    for (const listener of this.#byName.get(name) ?? []) listener();
  }
}
