// The characters that draw a checkbox.

const TICKED = "☑☒⌧⊠";
/** Each of these two is also the inside of a character class. */
export const BOXES = `☐□◻⬜❑❒${TICKED}`;
export const TICKS = "✓✔";

const TICK = new RegExp(`[${TICKED}${TICKS}]`);

export const isBox = (sign: string): boolean => sign.length === 1 && BOXES.includes(sign);

export const hasTick = (text: string): boolean => TICK.test(text);

/** The box that Word shows for a form field. */
export const boxOf = (isTicked: boolean): string => (isTicked ? "☒" : "☐");
