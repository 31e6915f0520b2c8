import type { DescMessage } from "@bufbuild/protobuf";
import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import { fileFieldOf } from "../../rpc/contract.js";
import { fileTooLarge, maxBodyBytes, requestTooLarge } from "../../rpc/request-limits.js";
import type { Exchange } from "../exchange.js";

/** A body must bring this much in each window until it ends, or it could hold its memory for ever. */
const RATE_WINDOW_MS = 30_000;
const LEAST_BYTES_PER_WINDOW = 30_000;

export function bodyTooLarge(input: DescMessage, maxFileSize: number): MorphError {
  return fileFieldOf(input) ? fileTooLarge(maxFileSize) : requestTooLarge();
}

/** Holds a body to its limit and to a least rate, and counts it against the memory guard as it arrives. */
export class BodyMeter {
  /** The length that the headers announce, or zero. */
  readonly announced: number;
  readonly #exchange: Exchange;
  readonly #input: DescMessage;
  readonly #rateCheck: NodeJS.Timeout;
  #received = 0;
  #receivedAtLastCheck = 0;

  /** Throws if the announced length is past the limit. `onTooSlow` must end the request. */
  constructor(exchange: Exchange, input: DescMessage, onTooSlow: (refusal: MorphError) => void) {
    this.#exchange = exchange;
    this.#input = input;
    this.announced = Number(exchange.header("content-length") ?? 0);
    this.checkLength(this.announced);
    this.#rateCheck = setInterval(() => {
      if (this.#received - this.#receivedAtLastCheck < LEAST_BYTES_PER_WINDOW) onTooSlow(tooSlow());
      this.#receivedAtLastCheck = this.#received;
    }, RATE_WINDOW_MS).unref();
  }

  /** An announced length is refused early, but takes no memory: anyone can announce what never comes. */
  checkLength(bytes: number): void {
    const { maxFileSize } = this.#exchange.host.config;
    if (bytes > maxBodyBytes(this.#input, maxFileSize)) throw bodyTooLarge(this.#input, maxFileSize);
    this.#exchange.reservation.check(bytes);
  }

  /** Gives a promise if the guard must first free memory. Read no more until that resolves. */
  count(bytes: number): Promise<void> | undefined {
    this.#received += bytes;
    this.checkLength(this.#received);
    return this.#exchange.reservation.grow(bytes);
  }

  stop(): void {
    clearInterval(this.#rateCheck);
  }
}

function tooSlow(): MorphError {
  const message = `The request's body brought less than ${LEAST_BYTES_PER_WINDOW} bytes in ${RATE_WINDOW_MS / 1000} seconds.`;
  return limitExceeded(
    message,
    "body rate",
    undefined,
    "Check that Content-Length is the body's length, and send it again without pausing.",
  );
}

export function cutOff(): MorphError {
  return new MorphError("CANCELLED", "The caller went away before its request had arrived.");
}
