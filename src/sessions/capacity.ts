import { create } from "@bufbuild/protobuf";
import { type Capacity, CapacitySchema } from "../../gen/morph/v1/capacity_pb.js";
import { MIB } from "../ooxml/limits.js";
import type { Host } from "./host.js";

const ASSUMED_MB = 2048;
const RESERVE_MB = 256;

/** Values for the deprecated keys, which old callers still read. They are rough, and are not kept up to date. */
const FIXED_FIGURES = {
  firstOpenMb: { tiny: 122, pingMsa: 125 },
  extraMbPerWarm: { tiny: 0.24, pingMsa: 1.83 },
  eightConcurrentReplaceMs: { tiny: 8, pingMsa: 12 },
};

export function reportCapacity({ admission, config, documents, guard, pool, store }: Host): Capacity {
  const memory = guard.report();
  const warmNow = documents.count;
  const warmMb = documents.bytes / MIB;
  const { firstOpenMb, extraMbPerWarm, eightConcurrentReplaceMs } = FIXED_FIGURES;
  const fitting = (eachMb: number): number => Math.floor((ASSUMED_MB - RESERVE_MB - firstOpenMb.pingMsa) / eachMb);
  return create(CapacitySchema, {
    at: new Date().toISOString(),
    budget: {
      assumedMb: ASSUMED_MB,
      reserveMb: RESERVE_MB,
      processLimitMb: memory.limitMb,
      rssMb: Math.round(memory.treeRssMb),
      hostRssMb: Math.round(memory.hostRssMb),
      engineRssMb: Math.round(memory.engineRssMb),
      pendingMb: Math.round(guard.pendingBytes / MIB),
      guardSeesEngine: true,
    },
    documents: {
      maxWarmAt2Gib: {
        pingMsaSized: fitting(extraMbPerWarm.pingMsa),
        tinyFixture: fitting(extraMbPerWarm.tiny),
        conservative: Math.floor(0.75 * fitting(Math.max(extraMbPerWarm.pingMsa, warmMb / (warmNow || 1)))),
      },
      maxWarmConfigured: config.maxWarmHandles,
      warmNow,
      warmMb: Math.round(10 * warmMb) / 10,
      openCount: pool.openCount,
      idleCloseMs: config.handleIdleMs,
      extraMbPerWarm,
      firstOpenMb,
    },
    requests: {
      maxConcurrentWrites: admission.slots.size,
      inFlightWrites: admission.slots.running,
      waitingWrites: admission.slots.waiting,
      readsOfWarmDocs: "They take no slot, but they do pass the memory guard.",
      eightConcurrentReplaceMs,
    },
    persist: {
      kind: store.kind,
      requiredForMultiInstance: store.kind === "redis",
      sessionful: true,
      redisHolds: ["morph:meta:*", "morph:last-good:*", "morph:original:*", "morph:records:*"],
      redisDoesNotHold: ["open documents", "search indexes", "comment lists"],
    },
    collaboration: { isolatedEditsUseHocuspocus: false, v2Rooms: false },
    refusals: { ...admission.refusals },
    engine: { threads: pool.threads.size, maxThreads: config.engineThreads, replaced: pool.replacedCount },
    notes: [
      "Redis is required on Cloud Run, and wherever several replicas serve the same sessions.",
      "MORPH_WORKER_SLOTS bounds writes in flight, MORPH_MAX_WARM_HANDLES the cache, and MEMORY_GUARD_RSS_MB the process.",
      "A document that is not warm reopens from the store, so the cache does not limit the number of sessions.",
    ],
  });
}
