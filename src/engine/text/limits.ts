/** Bounds on one document and one call. A 750-page contract has some 20,000 paragraphs. */
export const ENGINE_LIMITS = {
  paragraphs: 300_000,
  matches: 100_000,
  /** Characters of new text in one edit. */
  newText: 1_000_000,
} as const;
