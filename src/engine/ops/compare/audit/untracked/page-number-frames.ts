// Word puts a page number in a frame, which LibreOffice saves as a text box in the paragraph after it.
import type { Content, ContentFlow, ParagraphContent } from "../reading/content.js";
import { type ComparedFacts, numberIn } from "../rules/facts.js";

const FRAME = "paragraph/framePr";
/** Half an inch, and six points, in a drawing's units. */
const [LARGEST_BOX, NUDGE] = [457_200, 76_200];
const EMUS_A_TWIP = 635;

const isPageNumber = (content: Content | undefined): content is ParagraphContent =>
  content?.kind === "paragraph" &&
  content.spans.some(({ thing }) => thing?.facts.get("field/code") === "PAGE") &&
  content.spans.every(({ thing, text, isComputed }) =>
    thing ? thing.name === "field" : isComputed || !/\w/.test(text),
  );

/** Whether a box is small, shows its text, lets other text flow around it, and stands where the frame stood. */
function standsFor(box: ComparedFacts, frame: ComparedFacts): boolean {
  const side = frame.get(`${FRAME}@xAlign`);
  const drop =
    numberIn(box, "drawing/wp:positionV/wp:posOffset#text", NaN) - EMUS_A_TWIP * numberIn(frame, `${FRAME}@y`);
  return (
    side !== undefined &&
    box.get("drawing/wp:positionH/wp:align#text") === side &&
    box.get("drawing/wp:anchor/wp:positionH@relativeFrom") === frame.get(`${FRAME}@hAnchor`) &&
    box.get("drawing/wp:anchor/wp:positionV@relativeFrom") === "paragraph" &&
    frame.get(`${FRAME}@vAnchor`) === "text" &&
    Math.abs(drop) <= NUDGE &&
    ["cx", "cy"].every((name) => numberIn(box, `drawing/wp:anchor/wp:extent@${name}`, NaN) <= LARGEST_BOX) &&
    box.has("drawing/wp:anchor/wp:wrapSquare@wrapText") &&
    box.has("drawing/wps:bodyPr/a:spAutoFit") &&
    [...box].every(
      ([key, value]) => !/@(hidden|rot|simplePos)$|pct\w+#text$|\/(wpg|wpc|pic):/.test(key) || value === "0",
    )
  );
}

/** Two headers or footers with such a frame, and its box, as a plain paragraph. Undefined if they have none. */
export function withPlainPageNumber(old: ContentFlow, fresh: ContentFlow): [ContentFlow, ContentFlow] | undefined {
  const at = old.findIndex((each) => isPageNumber(each) && each.facts.has(`${FRAME}@xAlign`));
  const [framed, holder] = [old[at], fresh[at]];
  if (!isPageNumber(framed) || holder?.kind !== "paragraph") return undefined;
  const box = holder.spans[0]?.thing;
  const [number, ...others] = box?.flows.flat() ?? [];
  if (!box || !isPageNumber(number) || others.length > 0 || !standsFor(box.facts, framed.facts)) return undefined;
  const plain = { ...framed, facts: new Map([...framed.facts].filter(([key]) => !key.startsWith(FRAME))) };
  const key = holder.key.slice(1).trim();
  const rest = { ...holder, spans: holder.spans.slice(1), key, isBlank: key === "" && !holder.label };
  return [old.with(at, plain), fresh.toSpliced(at, 1, number, rest)];
}
