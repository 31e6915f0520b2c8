import { expect, it } from "vitest";
import { differences, structureFaults } from "../../checker/index.js";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { holding, partsOf, scrubbed } from "./parts.js";
import { visibleText } from "./visible.js";

/** What goes in these cases shows in the checker's fuller reading, though not on the page. */
const RESHAPED =
  /hidden text|unused headers|uncited notes|local paths|links to properties|add-ins|' metadata|spare copies/;

const names = corpusNames("contracts", "variety", "revisions", "compare", "drafters", "filings");
it.each(names.filter((name) => /\.do[ct][xm]$/.test(name)))(
  "%s scrubs to a sound file with the same page, and no author's name",
  (name) => {
    const before = readCorpus(name);
    const { file, answer } = scrubbed(before);
    expect(structureFaults(file, before)).toEqual([]);
    for (const verdict of ["accept", "reject"] as const)
      expect(visibleText(file, verdict)).toBe(visibleText(before, verdict));
    if (!RESHAPED.test(answer)) expect(differences(before, file)).toEqual([]);
    const authors = partsOf(before).flatMap(([, xml]) =>
      [...xml.matchAll(/(?<=:author="|<dc:creator>|<cp:lastModifiedBy>)[^"<]{4,}/g)].map(String),
    );
    const unnamed = [...new Set(authors)].filter((author) => !/^author$/i.test(author) && !answer.includes(author));
    expect(unnamed.flatMap((author) => holding(file, author).map((part) => `${author} in ${part}`))).toEqual([]);
  },
  120_000,
);
