// Real Redis servers on free loopback ports: one, one with TLS, a Cluster of three, or a sentinel with a master and its replica.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";

/** False where redis-server is missing, except in CI, where the tests must fail instead of being skipped. */
export const hasRedis = !spawnSync("redis-server", ["--version"]).error || Boolean(process.env.CI);
if (!hasRedis) console.warn("redis-server is not installed, so the tests that need it are skipped.");

export type TestRedis = Awaited<ReturnType<typeof startRedis>>;

/** Ports that are free now. They lie below the range that the system hands out, so no other test is given one. */
async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const probe = createServer().listen(port, "127.0.0.1");
    const isFree = await once(probe, "listening").then(Boolean, () => false);
    await new Promise((resolve) => probe.close(resolve));
    if (isFree) return port;
  }
}

async function startNode(argumentsFor: (directory: string) => string[] = () => [], sentinelConfig?: string) {
  const directory = mkdtempSync(join(tmpdir(), "morph-redis-"));
  const port = await freePort();
  const settings = ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", directory, "--save", ""];
  settings.push(...argumentsFor(directory));
  if (sentinelConfig) {
    writeFileSync(join(directory, "sentinel.conf"), sentinelConfig);
    settings.unshift(join(directory, "sentinel.conf"), "--sentinel");
  }
  const client = new Redis({ port, host: "127.0.0.1", retryStrategy: () => 20, lazyConnect: true });
  client.on("error", () => undefined);
  let child: ReturnType<typeof spawn>;
  const kill = () => child.kill("SIGKILL");

  async function start() {
    child = spawn("redis-server", settings, { stdio: ["ignore", "pipe", "inherit"] });
    let output = "";
    await new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", () => reject(new Error(`redis-server ended: ${output}`)));
      child.stdout.on("data", (chunk) => {
        output += chunk;
        if (/Ready to accept connections|Sentinel ID is/.test(output)) resolve(undefined);
      });
    });
  }

  async function halt() {
    if (kill()) await once(child, "exit");
  }

  process.once("exit", kill);
  await start();
  return {
    port,
    directory,
    client,
    start,
    halt,
    signal: (name: NodeJS.Signals) => child.kill(name),
    async stop() {
      client.disconnect();
      await halt();
      process.off("exit", kill);
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

async function startCluster() {
  const busPorts = [await freePort(), await freePort(), await freePort()];
  const nodes = await Promise.all(
    busPorts.map((bus) => startNode(() => ["--cluster-enabled", "yes", "--cluster-port", `${bus}`])),
  );
  for (const [index, { client }] of nodes.entries()) {
    const firstSlot = (node: number) => Math.floor((node * 16_384) / nodes.length);
    await client.call("CLUSTER", "ADDSLOTSRANGE", firstSlot(index), firstSlot(index + 1) - 1);
    for (const [other, { port }] of nodes.slice(0, index).entries()) {
      await client.call("CLUSTER", "MEET", "127.0.0.1", port, busPorts[other]);
    }
  }
  for (const { client } of nodes) while (!(await client.cluster("INFO")).includes("cluster_state:ok")) await sleep(50);
  return nodes;
}

async function startWithTls() {
  const tlsPort = await freePort();
  const node = await startNode((directory) => {
    const [key, certificate] = [join(directory, "key.pem"), join(directory, "certificate.pem")];
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost";
    const output = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate];
    execFileSync("openssl", [...request.split(" "), ...output], { stdio: "ignore" });
    return [
      "--tls-port",
      `${tlsPort}`,
      "--tls-key-file",
      key,
      "--tls-cert-file",
      certificate,
      "--tls-auth-clients",
      "no",
    ];
  });
  await node.client.call("ACL", "SETUSER", "morph", "on", ">p@ss:word", "~morph:*", "&morph:*", "+@all");
  const REDIS_URI = `rediss://morph:${encodeURIComponent("p@ss:word")}@127.0.0.1:${tlsPort}/2`;
  return { nodes: [node], env: { REDIS_URI, MORPH_REDIS_CA: join(node.directory, "certificate.pem") } };
}

async function startWithSentinel() {
  const master = await startNode(() => ["--repl-diskless-sync-delay", "0"]);
  const replica = await startNode(() => ["--replicaof", "127.0.0.1", `${master.port}`]);
  while (!(await replica.client.info("replication")).includes("master_link_status:up")) await sleep(20);
  const lines = [`sentinel monitor morph 127.0.0.1 ${master.port} 1`, "sentinel down-after-milliseconds morph 2000"];
  const sentinel = await startNode(() => [], [...lines, "requirepass sentinels-own", ""].join("\n"));
  const env = {
    REDIS_URI: "redis://127.0.0.1/1",
    MORPH_REDIS_SENTINELS: `127.0.0.1:${sentinel.port}`,
    MORPH_REDIS_SENTINEL_MASTER: "morph",
    MORPH_REDIS_SENTINEL_PASSWORD: "sentinels-own",
  };
  return { nodes: [master, replica, sentinel], env };
}

export type RedisKind = "single" | "tls" | "cluster" | "sentinel";

async function startNodes(kind: RedisKind) {
  if (kind === "sentinel") return startWithSentinel();
  if (kind === "tls") return startWithTls();
  const nodes = kind === "cluster" ? await startCluster() : [await startNode()];
  const env = { REDIS_URI: `redis://127.0.0.1:${nodes[0].port}`, MORPH_REDIS_CLUSTER: `${kind === "cluster"}` };
  return { nodes, env };
}

export async function startRedis(kind: RedisKind = "single") {
  const { nodes, env } = await startNodes(kind);
  const onAll = async (action: (node: (typeof nodes)[number]) => unknown) =>
    void (await Promise.all(nodes.map(action)));
  return {
    /** The settings that make a server use it. */
    env: env as Record<string, string>,
    /** A client of the first node. */
    client: nodes[0].client,
    /** With a sentinel: the master, its replica and the sentinel. */
    nodes,
    pause: () => onAll((node) => node.signal("SIGSTOP")),
    resume: () => onAll((node) => node.signal("SIGCONT")),
    /** Kills it, so that it can `restart` on the same port with what it last saved. */
    halt: () => onAll((node) => node.halt()),
    restart: () => onAll((node) => node.start()),
    stop: () => onAll((node) => node.stop()),
  };
}
