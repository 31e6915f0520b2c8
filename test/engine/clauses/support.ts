import { clauseOf } from "../../../src/engine/index/outline/clauses.js";
import { basicNumbering, basicStyles, docx, p } from "../../support/docx.js";
import { open, type TestDocument } from "../../support/engine.js";

export const contract = (...body: string[]) => open(docx(body, { styles: basicStyles, numbering: basicNumbering }));

/** A paragraph that Word numbers as 1., 1.1, (a) or (i). */
export const auto = (level: number, ...content: string[]) => p({ numId: 1, level }, ...content);

export function labelsOf({ model }: TestDocument) {
  return model.blocks.map((block) => clauseOf(model, block));
}

/** The texts, with a space for the tab after a typed number. */
export const linesOf = (document: TestDocument) => document.texts.map((text) => text.replace("\t", " "));
