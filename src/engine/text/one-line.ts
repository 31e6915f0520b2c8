/** With one space between its words, and none around them. */
export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
