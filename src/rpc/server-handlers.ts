import type { CapacityService } from "../../gen/morph/v1/capacity_pb.js";
import type { ServerService } from "../../gen/morph/v1/server_service_pb.js";
import { MorphError } from "../errors/morph-error.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Handlers } from "./call.js";

export function capacityHandlers(sessions: Sessions): Handlers<typeof CapacityService> {
  return {
    getCapacity: () => sessions.capacity(),
    watchCapacity: ({ intervalMs }, { signal }) => sessions.watchCapacity(intervalMs, signal),
  };
}

export function serverHandlers(sessions: Sessions): Omit<Handlers<typeof ServerService>, "listTools"> {
  return {
    getHealth(_, { anonymous }) {
      const capacity = sessions.capacity();
      const memory = sessions.memory();
      const { documents, requests, engine, persist } = capacity;
      const host = {
        warmHandles: documents?.warmNow,
        openCount: documents?.warmNow,
        maxWarm: documents?.maxWarmConfigured,
        slots: requests?.maxConcurrentWrites,
        inFlight: requests?.inFlightWrites,
        engineConnected: Boolean(engine?.threads),
      };
      return {
        ok: true,
        service: "morph",
        uptime: process.uptime(),
        rssMb: Math.round(memory.treeRssMb),
        memory,
        memoryLimitMb: memory.limitMb,
        persist: persist?.kind,
        workerSlots: host.slots,
        collaboration: { isolated: true, v2Rooms: false, note: "Each session is edited alone. There are no rooms." },
        // A caller with no token gets no counts, as even those say something about documents.
        ...(!anonymous && { host, capacity }),
      };
    },

    async getReadiness() {
      if (await sessions.ready()) return { ready: true };
      throw new MorphError("PERSIST_FAILED", "The store does not answer, or the server is shutting down.", {
        nextAction: "Send requests to another replica, and ask again after retryAfter seconds.",
      });
    },
  };
}
