import { MAX_RECEIPTS, ORIGINAL, PREVIOUS } from "../store.js";

/** A session's keys, in the order that the scripts take them. The first three are the original service's. */
export const KEY_KINDS = ["meta", "last-good", "original", "versions", "receipts", "receipt-order", "lease"] as const;

// `versions` is a hash of `meta:<name>` and `docx:<name>`. The upload's bytes are in `original` instead.
// A script's first write is one that `maxmemory` can refuse, so a full Redis refuses the whole of it.
// Redis's JSON reader refuses lone surrogates, which callers' text can hold, so `decode` turns them into other text.
const PRELUDE = `
local META, LAST_GOOD, ORIGINAL, VERSIONS, RECEIPTS, RECEIPT_ORDER, LEASE = unpack(KEYS)
local function decode(text)
  return cjson.decode((text:gsub([[\\ud]], [[\\u0]])))
end
local json = redis.call('EXISTS', LAST_GOOD) == 1 and redis.call('GET', META)
local meta = json and decode(json)
local function renew(ttl)
  for i = 1, 6 do redis.call('EXPIRE', KEYS[i], ttl) end
end
local function announce()
  redis.pcall('PUBLISH', META, '')
end
local function mayLease(commitId)
  return (redis.call('GET', LEASE) or commitId) == commitId
end
`;

const bodies = {
  head: `
    local renews, receiptId = unpack(ARGV)
    if not meta then return false end
    if renews == '1' and meta.ttlSeconds then renew(meta.ttlSeconds) end
    return {json, redis.call('PTTL', META), redis.call('STRLEN', LAST_GOOD), redis.call('HGET', RECEIPTS, receiptId)}`,

  /** Puts our meta in the place of one that the original service wrote. */
  adopt: `
    local theirs, ours, ttl = unpack(ARGV)
    if json ~= theirs then return end
    local left = redis.call('PTTL', META)
    redis.call('SET', META, ours)
    redis.call('DEL', VERSIONS, RECEIPTS, RECEIPT_ORDER)
    if redis.call('EXISTS', ORIGINAL) == 1 then redis.call('HSET', VERSIONS, 'meta:${ORIGINAL}', ours) end
    renew(left > 0 and math.ceil(left / 1000) or ttl)`,

  load: `
    local name = ARGV[1]
    if not meta then return false end
    if not name then return {json, redis.call('GET', LAST_GOOD)} end
    local docx = name == '${ORIGINAL}' and redis.call('GET', ORIGINAL) or redis.call('HGET', VERSIONS, 'docx:' .. name)
    local versionJson = redis.call('HGET', VERSIONS, 'meta:' .. name)
    return docx and versionJson and {versionJson, docx}`,

  replace: `
    local newJson, docx, revision, ttl, repeatedRevision = unpack(ARGV)
    local stored = meta and meta.format and meta.lastGoodRevision
    if stored == revision then return 1 end
    if stored and tonumber(stored) > tonumber(revision) then return 0 end
    redis.call('SET', ORIGINAL, docx)
    if not meta then
      redis.call('DEL', VERSIONS)
    elseif stored ~= repeatedRevision then
      redis.call('HSET', VERSIONS, 'meta:${PREVIOUS}', json, 'docx:${PREVIOUS}', redis.call('GET', LAST_GOOD))
    end
    redis.call('SET', LAST_GOOD, docx)
    redis.call('SET', META, newJson)
    redis.call('HSET', VERSIONS, 'meta:${ORIGINAL}', newJson)
    redis.call('DEL', RECEIPTS, RECEIPT_ORDER)
    renew(ttl)
    announce()
    return 1`,

  commit: `
    local newJson, docx, expectedRevision, receiptId, commitId, receipt = unpack(ARGV)
    if not meta or meta.lastGoodRevision ~= expectedRevision or not mayLease(commitId) then return 0 end
    if redis.call('HEXISTS', RECEIPTS, receiptId) == 1 then return 0 end
    redis.call('SET', LAST_GOOD, docx)
    redis.call('SET', META, newJson)
    redis.call('HSET', RECEIPTS, receiptId, receipt)
    redis.call('ZADD', RECEIPT_ORDER, expectedRevision, receiptId)
    if redis.call('ZCARD', RECEIPT_ORDER) > ${MAX_RECEIPTS} then
      redis.call('HDEL', RECEIPTS, redis.call('ZPOPMIN', RECEIPT_ORDER)[1])
    end
    redis.call('DEL', LEASE)
    renew(meta.ttlSeconds)
    announce()
    return 1`,

  forgetReceipt: `
    local receiptId, commitId = unpack(ARGV)
    local receipt = redis.call('HGET', RECEIPTS, receiptId)
    if not receipt or decode(receipt).commitId ~= commitId then return end
    redis.call('HDEL', RECEIPTS, receiptId)
    redis.call('ZREM', RECEIPT_ORDER, receiptId)`,

  lease: `
    local commitId, milliseconds = unpack(ARGV)
    if not mayLease(commitId) then return 0 end
    if milliseconds == '0' then redis.call('DEL', LEASE) else redis.call('SET', LEASE, commitId, 'PX', milliseconds) end
    return 1`,

  delete: `
    redis.call('DEL', unpack(KEYS))
    announce()
    return meta and 1 or 0`,

  saveVersion: `
    local versionJson, docx, name, max = unpack(ARGV)
    if not meta then return 'noSession' end
    if redis.call('HEXISTS', VERSIONS, 'meta:' .. name) == 1 then return 'exists' end
    local reserved = redis.call('HEXISTS', VERSIONS, 'meta:${ORIGINAL}') + 2 * redis.call('HEXISTS', VERSIONS, 'meta:${PREVIOUS}')
    if (redis.call('HLEN', VERSIONS) - reserved) / 2 >= tonumber(max) then return 'full' end
    redis.call('HSET', VERSIONS, 'meta:' .. name, versionJson, 'docx:' .. name, docx)
    redis.call('PEXPIRE', VERSIONS, redis.call('PTTL', META))
    return 'saved'`,

  listVersions: `
    local versions = {}
    for _, field in ipairs(meta and redis.call('HKEYS', VERSIONS) or {}) do
      if field:sub(1, 5) == 'meta:' then table.insert(versions, {field:sub(6), redis.call('HGET', VERSIONS, field)}) end
    end
    return versions`,

  deleteVersion: `
    return meta and redis.call('HDEL', VERSIONS, 'meta:' .. ARGV[1], 'docx:' .. ARGV[1]) or 0`,
};

export type ScriptName = keyof typeof bodies;

/** The Lua source of each script, by name. */
export const scripts = Object.entries(bodies).map(([name, body]) => ({ name, lua: PRELUDE + body }));
