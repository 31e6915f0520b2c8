/** What an agent is told with each inspection. */
export const editingGuidance = {
  loop: "Upload, inspect, query, read the block, edit, export. Export does not end the session.",
  targeting:
    "Name a place by a unique phrase (oldText), a blockId, a clause number, or a target from /document/query. " +
    "Never from/to offsets or a numeric position.",
  afterMutate:
    "Read the receipt's redline. Ids stay valid; a target or ref goes stale once its block's text has changed.",
};

/** The rules that hold for every tool of the catalog. */
export const agentContract = {
  ...editingGuidance,
  success: "A write answers 200 only once it is stored. A write that fails with a 4xx has changed nothing.",
  retry:
    "After a 429 or 503, wait Retry-After seconds and send the same request once more. " +
    "With a requestId or an Idempotency-Key header, a retry returns the first receipt.",
  changeMode:
    'Every edit is a tracked change that a person can reject. Comments have no tracked form and are "direct".',
  errors:
    "Every failure has code, message, detail, retryable, retryAfter and nextAction. Do what nextAction says. " +
    "404 means only that the session is gone.",
};
