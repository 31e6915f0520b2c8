// Has a release of format 1 write the stores beside this file, and notes the answers that it gave:
//   npx tsx test/store/format-1/write.ts node <its checkout>/dist/src/cli/main.js
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { docx } from "../../support/docx.js";
import { startRedis } from "../../support/redis.js";
import { cleanEnv, restClient } from "../../support/server.js";
import { answersOf, keyedWrite, MORPH_TOKENS, sessionId } from "./session.js";

const [command, ...commandArguments] = process.argv.slice(2);
const here = (name: string) => join(import.meta.dirname, name);
const save = (name: string, value: unknown) => fs.writeFileSync(here(name), `${JSON.stringify(value, null, 2)}\n`);

async function play(env: Record<string, string>) {
  const server = spawn(command, [...commandArguments, "serve"], { env: cleanEnv({ PORT: "0", MORPH_TOKENS, ...env }) });
  const lines = createInterface(server.stdout);
  try {
    const url = await new Promise<string>((resolve) =>
      lines.on("line", (line) => JSON.parse(line).url && resolve(JSON.parse(line).url)),
    );
    const client = restClient(url, { authorization: `Bearer ${MORPH_TOKENS.split(":")[2]}` });
    const call = (path, body) => client.call(path, { sessionId, ...body });
    await client.upload(docx(["Pay within ten days."]), { sessionId });
    await call("/document/replace", { oldText: "ten", newText: "twenty" });
    await client.upload(docx(["Pay within thirty days.", "Liability is capped.", "English law applies."]), {
      sessionId,
    });
    await call("/document/replace", { oldText: "thirty", newText: "sixty" });
    await client.download(sessionId, { saveAs: "sent" });
    const receipt = (await keyedWrite(client)).body;
    await call("/document/comments", { phrase: "Liability", text: "We can concede this.", internal: true });
    await call("/document/replace", {
      oldText: "English",
      newText: "Scots",
      user: { userid: "seller", username: "Seller's counsel" },
    });
    return { receipt, ...(await answersOf(client)) };
  } finally {
    server.kill();
    await once(server, "close");
  }
}

fs.rmSync(here("files"), { recursive: true, force: true });
save("files-answers.json", await play({ MORPH_DATA_DIR: here("files") }));

const redis = await startRedis();
try {
  save("redis-answers.json", await play(redis.env));
  const keys = (await redis.client.keys("*")).sort();
  // As commands, since an older Redis refuses a newer one's DUMP.
  const commands = {
    string: async (key) => ["SET", [await redis.client.getBuffer(key)]],
    hash: async (key) => ["HSET", Object.entries(await redis.client.hgetallBuffer(key)).flat()],
    list: async (key) => ["RPUSH", await redis.client.lrangeBuffer(key, 0, -1)],
    zset: async (key) => ["ZADD", (await redis.client.zrange(key, 0, -1, "WITHSCORES")).reverse()],
  };
  const dump = async (key: string) => {
    const [command, values] = await commands[await redis.client.type(key)](key);
    return [key, { command, values: values.map((value) => Buffer.from(value).toString("base64")) }];
  };
  save("redis.json", Object.fromEntries(await Promise.all(keys.map(dump))));
} finally {
  await redis.stop();
}
