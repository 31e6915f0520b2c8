import type { Config } from "../../config/config.js";
import { Listeners } from "../listeners.js";
import { type Client, createClient, withinLimit } from "./connection.js";

/** Hears other replicas' commits, on a connection of its own that is opened for the first watcher. */
export class Announcements {
  readonly #config: Config;
  readonly #listeners = new Listeners();
  #client: Client | undefined;

  constructor(config: Config) {
    this.#config = config;
  }

  async watch(channel: string, listener: () => void): Promise<() => void> {
    const remove = this.#listeners.add(channel, listener);
    this.#client ??= this.#connect();
    const client = this.#client;
    if (client.status === "ready") await this.#subscribe(client, channel);
    return () => {
      remove();
      if (!this.#listeners.has(channel)) client.unsubscribe(channel).catch(() => undefined);
    };
  }

  close(): void {
    this.#client?.disconnect();
  }

  #connect(): Client {
    const client = createClient(this.#config);
    client.on("error", () => undefined); // The store's own connection reports an outage.
    client.on("message", (channel: string) => this.#listeners.notify(channel));
    client.on("ready", async () => {
      for (const channel of this.#listeners.names()) {
        await this.#subscribe(client, channel);
        this.#listeners.notify(channel); // A commit may have gone by unheard.
      }
    });
    return client;
  }

  /** A subscription that fails is made again with the next connection. */
  async #subscribe(client: Client, channel: string): Promise<void> {
    await withinLimit(client.subscribe(channel), this.#config).catch(() => undefined);
  }
}
