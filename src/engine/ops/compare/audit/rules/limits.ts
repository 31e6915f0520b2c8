// How far a measure may change before words could be cut off, overlap or leave the page. Measures are in twentieths of
// a point. Each test also passes a change that leaves things no worse than they were.
import { type ComparedFacts, numberIn } from "./facts.js";
import type { FactChange } from "./rule.js";

/** What converting to hundredths of a millimetre and back can add up to. */
const ROUNDING = 6;
const EMU_ROUNDING = 3 * 635;
const INCH = 1440;
const NARROWEST_LINE = 720;
const NARROWEST_CELL = 300;
/** In half points. */
const SMALLEST_TEXT = 12;
const SYMBOL_FONTS =
  /^(open|star)?symbol|symbol 7|dings|dingbat|marlett|mt extra|sorts|outlook|specialty|barcode|code ?(39|128)|3 of 9|redacted|blank|mdl2|icons?\b|awesome|braille/i;

type Test = (change: FactChange) => boolean;

/** Passes if `room`, where more is safer, is at least `least` or did not shrink. */
const keeps = (room: (facts: ComparedFacts) => number, least: number, { before, after }: FactChange): boolean =>
  room(after) >= Math.min(least, room(before) - ROUNDING);

const isClipped = ({ after }: FactChange): boolean => after.get("~clipped") === "1";
const growthOf = ({ was, now }: FactChange): number => Number(now ?? 0) - Number(was ?? 0);

const isWithin =
  (most: number): Test =>
  ({ was = "0", now = "0" }) => {
    const [ours, theirs] = [was.split("|"), now.split("|")];
    return (
      ours.length === theirs.length && ours.every((each, at) => Math.abs(Number(each) - Number(theirs[at])) <= most)
    );
  };
export const isRounding = isWithin(ROUNDING);
export const isNudge = isWithin(120);

/** For the thickness of a line, which may change by a quarter of a point. */
export const isSameStroke: Test = (change) =>
  change.was !== undefined && change.now !== undefined && isWithin(3175)(change);

/** In a group that magnifies its shapes, a small number can be a long way. */
const isTrueToScale: Test = ({ key, after }) => !after.has("~magnified") || !key.includes("/a:");

/** By two points, or by a hundredth. */
export const isEmuNudge: Test = (change) =>
  isTrueToScale(change) && isWithin(Math.max(25_400, Number(change.was?.split("|")[0]) / 100 || 0))(change);

/** By half a percent of the picture. */
export const isSameCrop = isWithin(500);

/** Whether it is absent, or has this value wherever it is stated, in both files. */
export const isAlways =
  (usual: string): Test =>
  ({ was = usual, now = usual }) =>
    `${was}|${now}`.split("|").every((each) => each === usual);

export const isEmuRounding: Test = (change) => isTrueToScale(change) && isWithin(EMU_ROUNDING)(change);

/** For a measure that takes room from the text. Where there is no more room to be had, it may not grow. */
export const isAtMost =
  (most: number): Test =>
  (change) =>
    Number(change.now ?? 0) >= Math.min(0, Number(change.was ?? 0)) &&
    (growthOf(change) <= ROUNDING || (!isClipped(change) && Number(change.now) <= most));

export const isLegibleSize: Test = ({ now = "20" }) => Number(now) >= SMALLEST_TEXT && Number(now) <= 144;

export const isTextFontName = (name = ""): boolean => !SYMBOL_FONTS.test(name);

export const isTextFont: Test = ({ was, now }) => isTextFontName(was) && isTextFontName(now);

export const isSlight =
  (usual: number, most: number): Test =>
  ({ now }) =>
    Math.abs(Number(now ?? usual) - usual) <= most;

export const staysOnPage: Test = (change) => {
  const indent = (facts: ComparedFacts, side: string): number =>
    numberIn(facts, `paragraph/ind@${side}`) + 2.4 * numberIn(facts, `paragraph/ind@${side}Chars`);
  const first = (facts: ComparedFacts): number => indent(facts, "firstLine") - indent(facts, "hanging");
  const margin = (facts: ComparedFacts): number => numberIn(facts, "~margin");
  const line = (facts: ComparedFacts): number =>
    numberIn(facts, "~width") - indent(facts, "left") - indent(facts, "right") - Math.max(0, first(facts));
  return (
    keeps((facts) => margin(facts) + indent(facts, "left") + Math.min(0, first(facts)), 0, change) &&
    keeps((facts) => margin(facts) + indent(facts, "right"), 0, change) &&
    keeps(line, isClipped(change) ? Infinity : NARROWEST_LINE, change)
  );
};

export const linesStayApart: Test = (change) => {
  /** As a share of single spacing. */
  const height = (facts: ComparedFacts): number => {
    const [line, rule] = [
      numberIn(facts, "paragraph/spacing@line", 240),
      facts.get("paragraph/spacing@lineRule") ?? "auto",
    ];
    if (rule === "atLeast") return Math.max(1, line / 240);
    return line / (rule === "exact" ? 10 * Math.max(1, numberIn(facts, "~size")) : 240);
  };
  const [was, now] = [height(change.before), height(change.after)];
  const isTooTall = isClipped(change) ? now > was + 0.01 : numberIn(change.after, "paragraph/spacing@line") > INCH;
  return now >= Math.min(0.8, was - 0.01) && !isTooTall;
};

export const tabStaysOnPage: Test = ({ key, now, after }) => {
  const position = Number(key.split("/").at(-1));
  return now === undefined || !after.has("~tabs") || position <= numberIn(after, "~width") + numberIn(after, "~margin");
};

export const tableStaysOnPage: Test = (change) => keeps((facts) => -numberIn(facts, "~overhang"), 0, change);

export const cellStaysWide: Test = (change) =>
  keeps((facts) => numberIn(facts, "cell/width"), isClipped(change) ? Infinity : NARROWEST_CELL, change) &&
  // A width that strays from the grid slides the row's cells under other headings.
  keeps((facts) => -numberIn(facts, "~stray"), -numberIn(change.after, "cell/width") / 4, change);

export const cellStaysPut: Test = ({ before, after }) =>
  ["~left", "cell/width"].every((key) => Math.abs(numberIn(before, key) - numberIn(after, key)) <= 10 * ROUNDING);

export const rowStaysOpen: Test = ({ before, after }) => {
  const limit = (facts: ComparedFacts): number =>
    facts.get("row/trHeight@hRule") === "exact" ? numberIn(facts, "row/trHeight") : Infinity;
  return (
    (after.has("~empty") || limit(after) >= limit(before) - ROUNDING) &&
    numberIn(after, "row/trHeight") <= Math.max(6 * INCH, numberIn(before, "row/trHeight") + ROUNDING)
  );
};

export const pageStaysUsable: Test = (change) =>
  Number(change.now ?? 0) >= Math.min(0, Number(change.was ?? 0)) &&
  Number(change.now ?? 0) <= 22 * INCH &&
  keeps((facts) => numberIn(facts, "~width"), Math.max(2 * INCH, 0.8 * numberIn(change.before, "~width")), change) &&
  keeps((facts) => numberIn(facts, "~height"), 4 * INCH, change);

/** For a property or variable, whose name ends its key. */
export const isNotCited: Test = ({ key, cited }) => {
  const name = (key.split("/").at(-1) ?? "").replace(/^.*:|[#@].*/g, "").toLowerCase();
  const inFields = { creator: "author", description: "comments", lastmodifiedby: "lastsavedby" }[name];
  return !cited.has(name) && !(inFields && cited.has(inFields));
};

const hasKey = (facts: ComparedFacts, pattern: RegExp): boolean => [...facts.keys()].some((key) => pattern.test(key));

/** Whether a drawing has no fill or line of any colour, in either file. */
export const isUnpainted: Test = ({ before, after }) =>
  [before, after].every(
    (facts) =>
      !hasKey(facts, /^drawing\/(a:(solid|grad|patt)Fill|wps:spPr\/a:(blip|grp)Fill)/) &&
      !/[1-9]/.test(`${facts.get("drawing/wps:style/a:fillRef@idx")}${facts.get("drawing/wps:style/a:lnRef@idx")}`),
  );

const isOneShape = (facts: ComparedFacts): boolean =>
  hasKey(facts, /^drawing\/wps:/) && !hasKey(facts, /^drawing\/(wpg|wpc):/);

/** For a stated height that shrank: whether it is of a text box that grows with its text, in both files. */
export const fitsItsText: Test = (change) =>
  growthOf(change) < 0 &&
  [change.before, change.after].every(
    (facts) =>
      isOneShape(facts) &&
      facts.has("~hasText") &&
      facts.has("drawing/wps:bodyPr/a:spAutoFit") &&
      (facts.get("drawing/wps:wsp/wps:bodyPr@vert") ?? "horz") === "horz",
  );

/** Whether a shape takes its width from the page's, in both files. */
export const hasRelativeWidth: Test = ({ before, after }) =>
  [before, after].every(
    (facts) => isOneShape(facts) && numberIn(facts, "drawing/wp14:sizeRelH/wp14:pctWidth#text") > 0,
  );

/** Whether a shape holds no text and is drawn through plain numbers, in both files. Its formulas then show nothing. */
export const usesNoGuides: Test = ({ before, after }) =>
  [before, after].every(
    (facts) =>
      !facts.has("~hasText") &&
      !hasKey(facts, /\/a:arcTo@/) &&
      [...facts].every(([key, value]) => !key.includes("/a:pt@") || /^[-\d|]+$/.test(value)),
  );

/** Whether a group that stays in place is filled by its one shape, in both files, whatever units it uses within. */
export const isFilledGroup: Test = (change) => {
  const fills = (facts: ComparedFacts): boolean =>
    ["Off@x", "Off@y", "Ext@cx", "Ext@cy"].every((name) => {
      const [, ...shapes] = facts.get(`drawing/a:xfrm/a:${name.toLowerCase()}`)?.split("|") ?? [];
      return shapes.length === 1 && shapes[0] === facts.get(`drawing/a:xfrm/a:ch${name}`);
    });
  const [was, now] = [change.was?.split("|")[0], change.now?.split("|")[0]];
  return (
    fills(change.before) &&
    fills(change.after) &&
    (change.key.includes("a:ch") || isWithin(EMU_ROUNDING)({ ...change, was, now }))
  );
};

/** For an alignment to the top or left, which the other file states as no offset. */
export const isNoOffset: Test = (change) => {
  const { key, was, now, before, after } = change;
  const offset = (was ? after : before).get(key.replace("wp:align", "wp:posOffset"));
  return (
    /^(top|left)$/.test(`${was ?? ""}${now ?? ""}`) && offset !== undefined && Math.abs(Number(offset)) <= EMU_ROUNDING
  );
};

/** Whether a drawing is words on a path, in both files. */
export const isWordArt: Test = ({ before, after }) =>
  [before, after].every(
    (facts) =>
      facts.has("drawing/v:shape/v:textpath@string") &&
      /_x0000_t136$/.test(facts.get("drawing/pict/v:shape@type") ?? ""),
  );
