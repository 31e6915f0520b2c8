import type { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { View } from "../../../src/engine/index/view/view.js";
import type { TestDocument } from "../../support/engine.js";

/** The paragraphs behind `project` and the review page. */
export function viewOf(doc: TestDocument, mode: ReviewMode) {
  const view = new View(doc.model, mode);
  return view.entries.map((entry) => view.read(entry));
}
