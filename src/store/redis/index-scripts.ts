// The Lua of the index, which is two sorted sets in one slot. ENTRIES is in the order of its members. DUE has the same
// members, by the time at which each is next compared with its session.
import { LUA_NOW } from "./scripts.js";

export const INDEX_KEYS = ["morph:{index}:entries", "morph:{index}:due"];

/** Running servers renew the index. Without them it expires, and is built again. */
const INDEX_TTL_SECONDS = 24 * 3600;

// DUE also has the times at which the index was `created` and last `scanned`, below zero, where they never come due.
// An empty member keeps ENTRIES in being. One key without the other is no index.
const PRELUDE = `${LUA_NOW}
local ENTRIES, DUE = unpack(KEYS)
local exists = redis.call('EXISTS', ENTRIES, DUE) == 2
local function mark(name)
  return exists and redis.call('ZSCORE', DUE, name)
end
local function renew(call)
  for _, key in ipairs(KEYS) do call('EXPIRE', key, ${INDEX_TTL_SECONDS}) end
end
local function create()
  if exists then return end
  redis.call('ZADD', DUE, -now, 'created')
  redis.call('DEL', ENTRIES, DUE)
  redis.call('ZADD', ENTRIES, 0, '')
  redis.call('ZADD', DUE, -(time[1] * 1000000 + time[2]), 'created')
  exists = true
  renew(redis.call)
end
`;

export const indexScripts = {
  /** Takes pairs of a member and the milliseconds until it is due. */
  addEntries: `${PRELUDE}
    create()
    for i = 1, #ARGV, 2 do
      redis.call('ZADD', ENTRIES, 0, ARGV[i])
      redis.call('ZADD', DUE, now + ARGV[i + 1], ARGV[i])
    end`,

  /** Takes a member, and whether to remove it even before it is due. Gives whether it did. */
  removeEntry: `${PRELUDE}
    local member, isForced = unpack(ARGV)
    local due = redis.call('ZSCORE', DUE, member)
    if not due or (isForced ~= '1' and tonumber(due) > now) then return 0 end
    redis.call('ZREM', ENTRIES, member)
    return redis.call('ZREM', DUE, member)`,

  /** Gives nothing unless a scan has filled the index. */
  entriesBetween: `${PRELUDE}
    return mark('scanned') and redis.call('ZRANGEBYLEX', ENTRIES, ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[3])`,

  /** Gives the milliseconds since the last scan, and the members that are due. */
  dueEntries: `${PRELUDE}
    renew(redis.pcall)
    return {now + (mark('scanned') or 0), redis.call('ZRANGEBYSCORE', DUE, 0, now, 'LIMIT', 0, ARGV[1])}`,

  /** Gives what tells this index from one that takes its place during the scan. */
  startScan: `${PRELUDE}
    create()
    return mark('created')`,

  /** Takes the milliseconds until they are due, and members. Those that it has already stay as they are. */
  addScanned: `${PRELUDE}
    create()
    for i = 2, #ARGV do
      redis.call('ZADD', ENTRIES, 0, ARGV[i])
      redis.call('ZADD', DUE, 'NX', now + ARGV[1], ARGV[i])
    end`,

  endScan: `${PRELUDE}
    if mark('created') == ARGV[1] then redis.call('ZADD', DUE, -now, 'scanned') end`,
};
