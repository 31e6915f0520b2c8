import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ErrorDetailSchema } from "../../gen/morph/v1/errors_pb.js";
import { type ErrorName, errorTable } from "./error-table.js";

export type Detail = Exclude<MessageInitShape<typeof ErrorDetailSchema>, { $typeName: string }>;

export interface ErrorFacts {
  readonly detail?: Detail;
  /** Advice for this failure, in place of the code's general advice. */
  readonly nextAction?: string;
  /** Seconds to wait, in place of the code's default. A code that is not retryable ignores it. */
  readonly retryAfter?: number;
  /** Logged, and never shown to the caller. */
  readonly cause?: unknown;
}

/** A `MorphError` as plain data, which `postMessage` can carry between threads. */
export interface PlainError extends ErrorFacts {
  readonly code: ErrorName;
  readonly message: string;
}

/** The one kind of failure that callers see, on every protocol. */
export class MorphError extends Error {
  /** A bundler renames the class, and Node prints that name for an error that nobody catches. */
  static override readonly name = "MorphError";
  override readonly name = "MorphError";
  readonly code: ErrorName;
  readonly detail: Detail;
  readonly nextAction: string;
  readonly retryAfter: number | undefined;

  constructor(code: ErrorName, message: string, facts: ErrorFacts = {}) {
    super(message, { cause: facts.cause });
    const rule = errorTable[code];
    this.code = code;
    this.detail = facts.detail ?? {};
    this.nextAction = facts.nextAction ?? rule.nextAction;
    this.retryAfter = rule.retryAfter === undefined ? undefined : Math.ceil(facts.retryAfter ?? rule.retryAfter);
  }

  /** Converts anything thrown. The wording of an unforeseen error stays in the cause, as it may name internals. */
  static from(thrown: unknown): MorphError {
    if (thrown instanceof MorphError) return thrown;
    if (thrown instanceof Error && thrown.name === "AbortError") {
      return new MorphError("CANCELLED", "The call was cancelled before it finished.");
    }
    return new MorphError("ENGINE_FAILURE", "The server failed unexpectedly.", { cause: thrown });
  }

  static fromPlain(plain: PlainError): MorphError {
    return new MorphError(plain.code, plain.message, plain);
  }

  get retryable(): boolean {
    return this.retryAfter !== undefined;
  }

  toPlain(): PlainError {
    const { code, message, detail, nextAction, retryAfter } = this;
    return {
      code,
      message,
      detail,
      nextAction,
      retryAfter,
      cause: this.cause instanceof Error ? this.cause : undefined,
    };
  }
}

/** The refusal of input past a stated limit. `limit` is the setting's name, or a short name for a fixed limit. */
export function limitExceeded(message: string, limit: string, max?: number, nextAction?: string): MorphError {
  return new MorphError("LIMIT_EXCEEDED", message, { detail: { limit, max }, nextAction });
}

export function invalidField(field: string, message: string, nextAction: string): MorphError {
  return new MorphError("VALIDATION", message, { detail: { field }, nextAction });
}
