// The Lua that reads and changes one session. Redis refuses only a script's first write at `maxmemory`, so the first
// write of each script that adds anything is one that it can refuse.

import { asBuffer } from "../../ooxml/as-buffer.js";
import { CHECKPOINT, UPLOAD, type Update } from "../store.js";
import { type Argument, LUA_NOW } from "./scripts.js";

/**
 * What a script finds under a session's keys. `whole` and `partial` are of format 2, `earlier` is format 1 or the
 * original service's, and `unknown` has a meta of another format, or one that is not JSON.
 */
export type State = "whole" | "partial" | "earlier" | "unknown" | "none";

/** Stands for the names of the checkpoint and the upload together, when they have the same bytes. */
const BOTH_FILES = "*";

// Beside the records, their hash has fields whose names start with a dot: the meta's `.stamp` and `.ttl`, so that the
// meta need not be parsed; `.files`, which is how many of LAST_GOOD and ORIGINAL there must be; and the lease.
// Redis's JSON reader refuses lone surrogates, which callers' text can hold, so they are first turned into other text.
const PRELUDE = `${LUA_NOW}
local META, LAST_GOOD, ORIGINAL, RECORDS, OLD_LEASE, VERSIONS, RECEIPTS, RECEIPT_ORDER = unpack(KEYS)
local FILES = {['${CHECKPOINT}'] = LAST_GOOD, ['${UPLOAD}'] = ORIGINAL}
local json = redis.call('GET', META)
local stamp, ttl, files, holder, leaseEnd =
  unpack(redis.call('HMGET', RECORDS, '.stamp', '.ttl', '.files', '.holder', '.lease-end'))
local function findState()
  if not json then return stamp and 'partial' or 'none' end
  if stamp and json:find(stamp, 1, true) then
    return redis.call('EXISTS', LAST_GOOD, ORIGINAL) >= tonumber(files) and 'whole' or 'partial'
  end
  local isJson, meta = pcall(cjson.decode, (json:gsub([[\\ud]], [[\\u0]])))
  if not isJson or type(meta) ~= 'table' then return 'unknown' end
  if meta.format == 2 then return 'partial' end
  if (meta.format or 1) ~= 1 then return 'unknown' end
  return redis.call('EXISTS', LAST_GOOD) == 1 and 'earlier' or 'none'
end
local state = findState()

-- The keys expire at one instant, so that none is seen without the others.
local function expireIn(milliseconds, call)
  for i = 1, 5 do call('PEXPIREAT', KEYS[i], now + milliseconds) end
end
local function timeLeft(otherwise)
  local left = redis.call('PTTL', META)
  return left >= 0 and left or otherwise
end
-- Lua cannot unpack more than 8,000 values.
local function onRecords(command, first, last)
  for i = first, last, 1000 do redis.call(command, RECORDS, unpack(ARGV, i, math.min(i + 999, last))) end
end
local function countFiles()
  redis.call('HSET', RECORDS, '.files', redis.call('EXISTS', LAST_GOOD, ORIGINAL))
end
local function isLeasedToOther(writer)
  return holder and holder ~= writer and tonumber(leaseEnd) > now
end
`;

// The stamp of a session of an earlier format changes with whatever that format's servers can do to it.
const EARLIER_STAMP = `
local function earlierStamp()
  local parts = {json, redis.call('STRLEN', LAST_GOOD), redis.call('HLEN', RECEIPTS)}
  for _, field in ipairs(redis.call('HKEYS', VERSIONS)) do
    if field:sub(1, 5) == 'meta:' then
      table.insert(parts, redis.sha1hex(field .. redis.call('HGET', VERSIONS, field)))
    end
  end
  table.sort(parts, function(a, b) return tostring(a) < tostring(b) end)
  return redis.sha1hex(table.concat(parts, ' '))
end
`;

export const sessionScripts = {
  /** Takes whether to renew, and names. Gives the state, the meta, the time left, and the records or the file's size. */
  read: `${PRELUDE}
    if state == 'partial' then redis.pcall('DEL', unpack(KEYS)) end
    if state ~= 'whole' then return {state, json, redis.call('PTTL', META), redis.call('STRLEN', LAST_GOOD)} end
    if ARGV[1] == '1' then expireIn(1000 * ttl, redis.pcall) end
    local values = {}
    for i = 2, #ARGV do
      local file = FILES[ARGV[i]]
      if file then values[i - 1] = redis.call('GET', file) else values[i - 1] = redis.call('HGET', RECORDS, ARGV[i]) end
    end
    return {state, json, redis.call('PTTL', META), values}`,

  /** Takes `updateArguments`. Gives the state that it found, and whether the update is stored. */
  update: `${PRELUDE}
    local newJson, newStamp, newTtl, expected, unless, writer, keepsExpiry, fileCount, removeCount = unpack(ARGV, 1, 9)
    if state == 'earlier' or state == 'unknown' then return {state, 0} end
    local isNew = state ~= 'whole'
    if not isNew and stamp == newStamp then return {state, 1} end
    if expected ~= (isNew and '' or stamp) then return {state, 0} end
    if not isNew and unless ~= '' then
      local file = FILES[unless]
      if (file and redis.call('EXISTS', file) or redis.call('HEXISTS', RECORDS, unless)) == 1 then return {state, 0} end
    end
    if not isNew and writer ~= '' and isLeasedToOther(writer) then return {state, 0} end
    local lifetime = 1000 * newTtl
    if not isNew and keepsExpiry == '1' then lifetime = timeLeft(lifetime) end

    redis.call('SET', META, newJson)
    if isNew then redis.call('DEL', unpack(KEYS, 2)) end
    local firstRemoved = 10 + 2 * fileCount
    local firstPut = firstRemoved + removeCount
    for i = 10, firstRemoved - 1, 2 do
      for name, file in pairs(FILES) do
        if ARGV[i] == '-' .. name then redis.call('DEL', file) end
        if ARGV[i] == name or ARGV[i] == '${BOTH_FILES}' then redis.call('SET', file, ARGV[i + 1]) end
      end
    end
    onRecords('HDEL', firstRemoved, firstPut - 1)
    onRecords('HSET', firstPut, #ARGV)
    redis.call('HSET', RECORDS, '.stamp', newStamp, '.ttl', newTtl)
    if isNew or fileCount ~= '0' then countFiles() end
    if holder == writer then redis.call('HDEL', RECORDS, '.holder', '.lease-end') end
    expireIn(lifetime, redis.call)
    redis.pcall('PUBLISH', META, '')
    return {state, 1}`,

  /** Takes the key of the records alone. */
  discard: `
    local name, prefix = unpack(ARGV)
    local record = redis.call('HGET', KEYS[1], name)
    if record and record:sub(1, #prefix) == prefix then redis.call('HDEL', KEYS[1], name) end`,

  lease: `${PRELUDE}
    local writer, milliseconds = unpack(ARGV)
    if state ~= 'whole' then return 1 end
    if isLeasedToOther(writer) then return 0 end
    redis.call('HSET', RECORDS, '.holder', writer, '.lease-end', now + milliseconds)
    return 1`,

  /** Gives the state that it found, and whether it deleted a session. */
  delete: `${PRELUDE}${EARLIER_STAMP}
    local expected = ARGV[1]
    if expected and state ~= 'partial' and expected ~= (state == 'earlier' and earlierStamp() or stamp) then return {state, 0} end
    redis.call('DEL', unpack(KEYS))
    redis.pcall('PUBLISH', META, '')
    return {state, (state == 'none' or state == 'partial') and 0 or 1}`,

  /** Gives the whole of a session of an earlier format, or nothing if it is not one. */
  readEarlier: `${PRELUDE}${EARLIER_STAMP}
    if state ~= 'earlier' then return false end
    return {
      earlierStamp(), json, redis.call('PTTL', META), redis.call('GET', LAST_GOOD), redis.call('GET', ORIGINAL),
      redis.call('HGETALL', VERSIONS), redis.call('HVALS', RECEIPTS)}`,

  /**
   * Stores what became of such a session, unless it has changed. Its two files stay where they are. A server of format
   * 1 that has the document open would commit on its revision alone, so its lease is taken for good.
   */
  migrate: `${PRELUDE}${EARLIER_STAMP}
    local newJson, newStamp, newTtl = unpack(ARGV, 1, 3)
    if state ~= 'earlier' or earlierStamp() ~= newStamp then return end
    local lifetime = timeLeft(1000 * newTtl)
    redis.call('SET', META, newJson)
    redis.call('DEL', RECORDS, VERSIONS, RECEIPTS, RECEIPT_ORDER)
    onRecords('HSET', 4, #ARGV)
    redis.call('HSET', RECORDS, '.stamp', newStamp, '.ttl', newTtl)
    countFiles()
    redis.call('SET', OLD_LEASE, 'format 2')
    expireIn(lifetime, redis.call)`,
};

export type SessionScript = keyof typeof sessionScripts;

/** Nine settings; pairs that put or (behind `-`) remove the two files; names to remove; and pairs to put. */
export function updateArguments(update: Update): Argument[] {
  const { meta, put = new Map<string, Uint8Array>(), remove = [] } = update;
  const checkpoint = put.get(CHECKPOINT);
  const files: Argument[][] =
    checkpoint && checkpoint === put.get(UPLOAD)
      ? [[BOTH_FILES, asBuffer(checkpoint)]]
      : [...put].filter(([name]) => isFile(name)).map(([name, bytes]) => [name, asBuffer(bytes)]);
  files.push(...remove.filter(isFile).map((name) => [`-${name}`, ""]));
  const conditions = [update.expectedStamp ?? "", update.unless ?? "", update.leaseHolder ?? ""];
  return [
    ...metaArguments(meta),
    ...conditions,
    update.keepsExpiry ? 1 : 0,
    files.length,
    remove.length,
    ...files.flat(),
    ...remove,
    ...recordArguments(put),
  ];
}

export const metaArguments = (meta: Update["meta"]): Argument[] => [JSON.stringify(meta), meta.stamp, meta.ttlSeconds];

/** The names and bytes of the records that go in the hash. */
export function recordArguments(records: ReadonlyMap<string, Uint8Array>): Argument[] {
  return [...records].flatMap(([name, bytes]) => (isFile(name) ? [] : [name, asBuffer(bytes)]));
}

export function byteCount(values: readonly Argument[]): number {
  return values.reduce<number>((sum, value) => sum + (typeof value === "number" ? 0 : value.length), 0);
}

const isFile = (name: string): boolean => name === CHECKPOINT || name === UPLOAD;
