import { expect, it } from "vitest";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { docx, ins, p } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { viewOf } from "./support.js";

it("names a change's author without the email in every answer", () => {
  const doc = open(docx(p("Pay ", ins({ author: "Ann <a@b.c>" }, "promptly"))));
  expect(doc.run("listChanges").items).toMatchObject([{ author: "Ann", authorEmail: "a@b.c" }]);
  expect(viewOf(doc, ReviewMode.REDLINE)[0].spans[1].changes).toMatchObject([{ author: "Ann" }]);
  for (const operation of ["project", "getReview", "getContent", "extract"]) {
    const answer = JSON.stringify(doc.run(operation));
    expect([answer.includes("Ann"), /Ann (<|&lt;)/.test(answer)], operation).toEqual([true, false]);
  }
});
