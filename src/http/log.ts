import { destination, type Logger, pino } from "pino";

const FLUSH_BYTES = 8192;
const FLUSH_INTERVAL_MS = 200;
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

/** JSON lines on standard output. They are written in batches, and dropped if nothing reads them for long. */
export function createLog(level: string): Logger {
  return pino(
    { level, formatters: { level: (label) => ({ level: label }) } },
    destination({
      sync: false,
      minLength: FLUSH_BYTES,
      periodicFlush: FLUSH_INTERVAL_MS,
      maxLength: MAX_BACKLOG_BYTES,
    }),
  );
}

/** Where an unforeseen error came from. Its wording may quote a document, so only a debug log has it. */
export function describeCause(cause: unknown, withMessage: boolean): object {
  if (!(cause instanceof Error)) return { type: typeof cause };
  const stack = cause.stack
    ?.replace(cause.message, "")
    .match(/^ {4}at .*$/gm)
    ?.map((frame) => frame.trim());
  const { code } = cause as NodeJS.ErrnoException;
  return { type: cause.name, code, stack, message: withMessage ? cause.message : undefined };
}
