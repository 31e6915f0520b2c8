import { readFileSync } from "node:fs";
import { totalmem } from "node:os";
import { expect, test, vi } from "vitest";
import { ConfigError, loadConfig } from "../../src/config/config.js";
import { settings } from "../../src/config/settings.js";

test("the original's variables keep their defaults", () => {
  expect(loadConfig({ XDG_STATE_HOME: "/state" })).toMatchObject({
    port: 5006,
    host: "127.0.0.1",
    store: "file",
    dataDir: "/state/morph",
    ttlSeconds: undefined,
    maxFileSize: 52_428_800,
    fetchTimeoutMs: 30_000,
    workerSlots: 8,
    maxWarmHandles: 64,
    handleIdleMs: 120_000,
    memoryGuard: true,
    includeAuthorEmail: false,
  });
});

test("the memory guard stays below the container's limit, unless it is set", () => {
  const container = vi.spyOn(process, "constrainedMemory").mockReturnValue(2 ** 30);
  expect(loadConfig({}).memoryGuardMb).toBe(921);
  expect(loadConfig({ MEMORY_GUARD_RSS_MB: "2048" }).memoryGuardMb).toBe(2048);
  container.mockReturnValue(0);
  expect(loadConfig({}).memoryGuardMb).toBe(Math.min(7680, Math.floor((0.9 * totalmem()) / 2 ** 20)));
  container.mockRestore();
});

test.each([
  [{ PORT: " 80 ", MORPH_PORT: "81" }, { port: 80 }],
  [{ PORT: "", MORPH_PORT: "81" }, { port: 81 }],
  [{ ENABLE_MEMORY_GUARD: "FALSE" }, { memoryGuard: false }],
  [{ MORPH_WORKER_SLOTS: "2" }, { maxWarmHandles: 32 }],
  [{ REDIS_URI: "redis://cache", MORPH_DATA_DIR: "/data" }, { store: "redis" }],
  [{ MORPH_HOST: "0.0.0.0", MORPH_AUTH: "none" }, { host: "0.0.0.0" }],
  [{ MORPH_PUBLIC_BASE_URL: "morph.example.com/" }, { publicBaseUrl: "https://morph.example.com" }],
  [
    { MORPH_CORS_ORIGINS: "https://A.example.com/, http://b:81," },
    { corsOrigins: ["https://a.example.com", "http://b:81"] },
  ],
  [{ MORPH_FETCH_ALLOW: "Files.Internal:80,[::1]" }, { fetchAllow: ["files.internal:80", "[::1]"] }],
  [{ MORPH_TOKENS: "north:agent:a:b" }, { tokens: [{ tenant: "north", role: "agent", secret: "a:b" }] }],
])("%j is read as %j", (env, expected) => {
  expect(loadConfig(env)).toMatchObject(expected);
});

test.each([
  { PORT: "70000" },
  { MAX_FILE_SIZE: "50MB" },
  { MORPH_WORKER_SLOTS: "0" },
  { ENABLE_MEMORY_GUARD: "maybe" },
  { MORPH_HOST: "0.0.0.0" },
  { MORPH_TOKENS: "north:admin:hunter2" },
  { MORPH_TOKENS: "north:agent:hunter2,south:reviewer:hunter2" },
  { MORPH_TOKENS: "," },
  { MORPH_AUTH: "none", MORPH_TOKENS: "north:agent:hunter2" },
  { REDIS_URI: "http://user:hunter2@cache" },
  { REDIS_URI: "redis://cache?password=hunter2" },
  { REDIS_URI: "redis://user:12?hunter2=@cache" },
  { REDIS_URI: "redis://user:12#hunter2@cache" },
  { REDIS_URI: "redis://user:hunter2%@cache" },
  { REDIS_URI: "redis://user:hunter2@cache/sessions" },
  { REDIS_URI: "redis://user:hunter2@cache/2", MORPH_REDIS_CLUSTER: "true" },
  { MORPH_REDIS_SENTINELS: ":hunter2@one:26379" },
  { MORPH_REDIS_SENTINELS: "one", REDIS_URI: "redis://cache" },
  { MORPH_REDIS_SENTINELS: "one", MORPH_REDIS_SENTINEL_MASTER: "morph" },
  { MORPH_REDIS_SENTINEL_PASSWORD: "hunter2", REDIS_URI: "redis://cache" },
  { MORPH_STORE: "redis" },
  { MORPH_REDIS_CLUSTER: "true" },
  { MORPH_CORS_ORIGINS: "*" },
  { MORPH_FETCH_ALLOW: "https://files.example.com" },
  { MORPH_TLS_CERT: import.meta.filename },
  { MORPH_TLS_KEY: `${import.meta.filename}.missing` },
  { MORPH_MAX_TTL_SECONDS: "60", SUPERDOC_REDIS_SESSION_TTL_SECONDS: "1800" },
])("%j stops start-up with a message that names the setting and no secret", (env) => {
  expect(() => loadConfig(env)).toThrow(ConfigError);
  expect(() => loadConfig(env)).toThrow(Object.keys(env)[0]);
  expect(() => loadConfig(env)).not.toThrow("hunter2");
});

test("names the query options of REDIS_URI", () => {
  expect(() => loadConfig({ REDIS_URI: "redis://cache/1?family=6&tls=true" })).toThrow("(family, tls)");
});

test("reads the addresses of sentinels", () => {
  const env = {
    REDIS_URI: "redis://cache",
    MORPH_REDIS_SENTINELS: "one, [::1]:5000",
    MORPH_REDIS_SENTINEL_MASTER: "m",
  };
  expect(loadConfig(env).redisSentinels).toEqual([
    { host: "one", port: 26_379 },
    { host: "::1", port: 5000 },
  ]);
});

test("the manual has a row for every setting, with its default", () => {
  const rows = readFileSync(new URL("../../docs/configuration.md", import.meta.url), "utf8").split("\n");
  for (const { names, fallback } of Object.values(settings)) {
    const row = rows.find((line) => line.startsWith(`| \`${names[0]}\``));
    expect(row, names[0]).toContain(fallback === undefined || Array.isArray(fallback) ? "" : `| \`${fallback}\` |`);
  }
});
