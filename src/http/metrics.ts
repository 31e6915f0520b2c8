import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { MIB } from "../ooxml/limits.js";
import type { Sessions } from "../sessions/sessions.js";

/** The Prometheus metrics of one server. No label names a tenant or a session. */
export class Metrics {
  readonly registry = new Registry();

  readonly #requests = new Counter({
    name: "morph_requests_total",
    help: "Requests that have ended. The code is OK or an error code.",
    labelNames: ["protocol", "operation", "code"],
    registers: [this.registry],
  });

  readonly #durations = new Histogram({
    name: "morph_request_duration_seconds",
    help: "Time from a request's headers to the end of its answer.",
    labelNames: ["operation"],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: [this.registry],
  });

  constructor(sessions: Sessions) {
    this.#gauge("process_resident_memory_bytes", "Resident memory.", () => process.memoryUsage.rss());
    this.#gauge("morph_memory_guard_bytes", "The memory guard.", () => sessions.memory().limitMb * MIB);
    this.#gauge("morph_warm_documents", "Documents held open.", () => sessions.capacity().documents?.warmNow);
    this.#gauge("morph_write_slots", "Write slots.", () => sessions.capacity().requests?.maxConcurrentWrites);
    this.#gauge("morph_writes_in_flight", "Write slots in use.", () => sessions.capacity().requests?.inFlightWrites);
    this.#gauge("morph_engine_threads", "Engine threads that are running.", () => sessions.capacity().engine?.threads);
    new Counter({
      name: "morph_refusals_total",
      help: "Calls refused for want of room, by the guard that refused them.",
      labelNames: ["guard"],
      registers: [this.registry],
      collect() {
        const { refusals } = sessions.capacity();
        this.reset();
        for (const guard of ["slots", "memory", "queue", "rate"] as const) this.inc({ guard }, refusals?.[guard] ?? 0);
      },
    });
  }

  count(protocol: string, operation: string, code: string, ms: number): void {
    this.#requests.inc({ protocol, operation, code });
    this.#durations.observe({ operation }, ms / 1000);
  }

  #gauge(name: string, help: string, read: () => number | undefined): void {
    new Gauge({
      name,
      help,
      registers: [this.registry],
      collect() {
        this.set(read() ?? 0);
      },
    });
  }
}
