import { Code, ConnectError, type ServiceImpl } from "@connectrpc/connect";
import { type Health, HealthCheckResponse_ServingStatus as Status } from "../../gen/grpc/health/v1/health_pb.js";
import type { Sessions } from "../sessions/sessions.js";
import { services } from "./contract.js";

const WATCH_INTERVAL_MS = 1000;

/** The standard gRPC health service. Every service is serving exactly when the server is ready. */
export function grpcHealth(sessions: Sessions): ServiceImpl<typeof Health> {
  const names = ["", ...services.map(({ typeName }) => typeName)];

  async function statusOf(service: string): Promise<Status> {
    if (!names.includes(service)) return Status.SERVICE_UNKNOWN;
    return (await sessions.ready()) ? Status.SERVING : Status.NOT_SERVING;
  }

  return {
    async check({ service }) {
      const status = await statusOf(service);
      if (status === Status.SERVICE_UNKNOWN) throw new ConnectError("No service has this name.", Code.NotFound);
      return { status };
    },

    async list() {
      const status = await statusOf("");
      return { statuses: Object.fromEntries(names.map((name) => [name, { status }])) };
    },

    async *watch({ service }, { signal }) {
      let last: Status | undefined;
      // The capacity stream sets the interval, and ends the loop when the server drains.
      for await (const _ of sessions.watchCapacity(WATCH_INTERVAL_MS, signal)) {
        const status = await statusOf(service);
        if (status !== last) yield { status };
        last = status;
      }
      signal.throwIfAborted();
      if (last === Status.SERVING) yield { status: Status.NOT_SERVING };
    },
  };
}
