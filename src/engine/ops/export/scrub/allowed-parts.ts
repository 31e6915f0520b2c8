// Which parts may go out, by the kind of the relationship that leads to them.

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));

export const PROPERTY_KINDS = words("core-properties extended-properties extendedProperties");

/** Parts that the page needs though no XML cites them. Any other part goes out only if XML that goes out cites it. */
export const UNCITED_KINDS = words(
  "officeDocument styles numbering settings webSettings fontTable theme themeOverride footnotes endnotes " +
    "comments commentsExtended commentsIds chartStyle chartColorStyle diagramDrawing",
);

/** Parts whose XML is vetted. */
export const MARKUP_KINDS = words(
  `${[...UNCITED_KINDS].join(" ")} header footer chart chartEx chartUserShapes ` +
    "diagramData diagramLayout diagramQuickStyle diagramColors",
);

/** The relationships that may lead out of the file, to a public address. */
export const EXTERNAL_KINDS = words("hyperlink image video");

/** The names that Word gives parts. Any other may say what a file was called on someone's disk. */
export const USUAL_PART_NAME =
  /^(word|docProps|customXml)\/((theme|media|fonts|charts|diagrams|drawings|embeddings|activeX|ink)\/)?(document|styles?|numbering|(webS|s)ettings|font(Table)?|theme(Override)?|(foot|end)notes|comments(Extended|Ids)?|header|footer|image|chart(Ex)?|colors|data|layout|quickStyle|drawing|oleObject|Microsoft_(Word|Excel|PowerPoint|Visio)_(Document|Worksheet|Presentation|Slide|Drawing)|activeX|ink|item(Props)?|core|app)\d*\.[a-z]{3,5}$/;

export const USUAL_TYPE =
  /^(http:\/\/(schemas\.(openxmlformats\.org|microsoft\.com)|purl\.oclc\.org)\/[\w/-]+|(application|image|text|message)\/[a-z][\w.+-]*)$/;

/** What to call a part that stays behind. */
export const REMOVED_KINDS: readonly (readonly [string, RegExp])[] = [
  ["authors and dates", /^(people|commentsExtensible|documenttasks)$/],
  ["properties", /^custom-?properties$/i],
  ["sensitivity labels", /^classificationlabels$/],
  ["digital signatures", /^(origin|signature)$/],
  ["the thumbnail", /^thumbnail$/],
  ["custom XML", /^customXml$/],
  ["building blocks", /^glossaryDocument$/],
  ["printer settings", /^printerSettings$/],
  ["macros", /^(vbaProject|keyMapCustomizations|attachedToolbars|extensibility)$/],
  ["add-ins' data", /^webextension/],
  ["the template's path", /^attachedTemplate$/],
  ["mail merge sources", /^(mailMerge|recipientData)/],
  ["unused headers and footers", /^(header|footer)$/],
];
