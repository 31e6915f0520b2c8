import type { Config } from "../../config/config.js";
import { type Client, withinLimit } from "./connection.js";

export type Argument = string | number | Buffer;

/** Runs a script. Strings in its answer are buffers. `bytes` is how much the call may carry either way. */
export type RunScript<Name> = <T>(name: Name, keys: string[], values: Argument[], bytes?: number) => Promise<T>;

type Commands = Record<string, (keyCount: number, keys: string[], values: Argument[]) => Promise<never>>;

/** Lua that sets `now` to Redis's time, in milliseconds since the epoch. */
export const LUA_NOW = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/** Gives a client these Lua sources, by name. Each is sent once on a connection. */
export function defineScripts<Name extends string>(
  client: Client,
  config: Config,
  sources: Record<Name, string>,
): RunScript<Name> {
  for (const [name, lua] of Object.entries<string>(sources)) client.defineCommand(`morph_${name}`, { lua });
  const commands = client as unknown as Commands;
  return (name, keys, values, bytes) => {
    const command = commands[`morph_${name}Buffer`] as Commands[string];
    return withinLimit(command.call(client, keys.length, keys, values), config, bytes);
  };
}
