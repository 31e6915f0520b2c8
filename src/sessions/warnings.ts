interface Warned {
  readonly warnings?: readonly string[];
}

/** An answer, as a message or as JSON, with these warnings after its own. */
export function addWarnings<Answer extends object>(answer: Answer, more: readonly string[]): Answer {
  return more.length > 0 ? { ...answer, warnings: [...((answer as Warned).warnings ?? []), ...more] } : answer;
}
