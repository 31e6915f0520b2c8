import type { MessageInitShape } from "@bufbuild/protobuf";
import type { GetPictureRequest, GetPictureResponseSchema } from "../../../../gen/morph/v1/review_page_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { placeholderOf } from "../../model/placeholders.js";
import { Block } from "../../model/records.js";
import { elementsOfObject } from "../../wml/objects.js";

/** Browsers draw these, and none can hold a script. */
const DRAWN = /^image\/(?:png|jpeg|gif|webp|bmp)$/;
const UNITS_A_PIXEL = { emu: 9525, point: 0.75 };

export function getPicture(
  document: Document,
  { blockId, digest }: GetPictureRequest,
): MessageInitShape<typeof GetPictureResponseSchema> {
  const block = document.find(blockId);
  if (!(block instanceof Block)) return {};
  const { name } = block.flow.part;
  const object = document
    .atomsOf(block)
    .find(({ kind, node }) => kind === "object" && placeholderOf(document, node, name).digest === digest);
  const elements = object ? elementsOfObject(object.node) : [];
  const [picture, other] = elements.filter((each) => each.name === "a:blip" || each.name === "v:imagedata");
  // One picture of a group would pass for the whole.
  const id = other ? undefined : (picture?.attribute("r:embed") ?? picture?.attribute("r:id"));
  const link = document.pkg.relationships(name).find((each) => each.id === id && !each.isExternal);
  const contentType = (link && document.pkg.contentType(link.target)) ?? "";
  if (!link || !DRAWN.test(contentType)) return {};
  return { content: document.pkg.bytes(link.target), contentType, width: widthOf(elements) };
}

function widthOf(elements: readonly Element[]): number {
  const extent = elements.find(({ name }) => name === "wp:extent")?.attribute("cx");
  const style = elements.find(({ name }) => name === "v:shape")?.attribute("style") ?? "";
  const points = /(?:^|;)\s*width:([\d.]+)pt/.exec(style)?.[1];
  const pixels = extent ? Number(extent) / UNITS_A_PIXEL.emu : Number(points) / UNITS_A_PIXEL.point;
  return pixels > 0 && pixels < 100_000 ? Math.round(pixels) : 0;
}
