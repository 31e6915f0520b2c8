// What may go out of a part's XML. Names are ours (`w:p`), or the local name alone in a namespace that has no alias.

const MICROSOFT = String.raw`http://schemas\.microsoft\.com/office/(word|drawing)/\d{4}(/[\w/]+)?`;
const DRAWINGS = String.raw`http://(schemas\.openxmlformats\.org/drawingml/2006|purl\.oclc\.org/ooxml/drawingml)/[a-zA-Z]+`;
const VML = "urn:schemas-microsoft-com:office:(office|word)";

/** The aliases of the namespaces that describe the page. */
export const PAGE_NAMESPACE = new RegExp(
  String.raw`^(w|r|m|a|wp|mc|v|xml|w1\d\w*|\{(${MICROSOFT}|${DRAWINGS}|${VML})\})$`,
);

/** The namespaces whose every attribute is in the standard, so that Word has no use for any other. */
export const CLOSED_NAMESPACE = /^(w|m|a|wp)$/;

/** Numbers, measures, colours, ids and the like, in which there are no words. */
export const WORDLESS = new RegExp(
  String.raw`^(([-+\d.,;%\s]|(?<=\d)(pt|in|cm|mm|pc|pi|px|em|fd?))*|#?[\dA-Fa-f]{1,20}|\{?[\dA-Fa-f-]{36}\}?|` +
    String.raw`${MICROSOFT}|${DRAWINGS}|http://schemas\.microsoft\.com/office/word)$`,
);

/** The shape of a value from one of the schema's lists, such as `lowerRoman`, and of a language or script tag. */
export const KEYWORD =
  /^([a-z][a-zA-Z\d]{0,47}|\d+x\d+|[a-zA-Z]{1,3}(-[a-zA-Z\d]{1,8}){1,3}|[A-Z][a-z]{3}|Embed|Content|Icon)$/;

type Table = readonly (readonly [kind: string, pattern: RegExp])[];

export const kindIn = (table: Table, key: string): string | undefined =>
  table.find(([, pattern]) => pattern.test(key))?.[0];

const HISTORY = "editing history";
export const AUTHORS = "authors and dates";
export const LOCAL_PATHS = "local paths";
export const UNKNOWN_MARKUP = "unknown markup";
export const LINKS = "link addresses";
export const LABELS = "names and descriptions of pictures and tables";
const FIELD_CODES = "field codes";
const ADD_IN_DATA = "add-ins' data";
const CONTROLS = "form controls' names and choices";
const DRAWING_SETTINGS = "drawings' settings";

/** Elements that the page does not need, with all that is in them. */
export const REMOVED_ELEMENTS: Table = [
  [HISTORY, /^(w:(rsids?|activeWritingStyle)|w1[45]:docId)$/],
  ["the template's path", /^w:(attachedTemplate|linkStyles)$/],
  ["document variables", /^w:docVars$/],
  ["mail merge sources", /^w:mailMerge$/],
  ["printer settings", /^w:printerSettings$/],
  ["building blocks", /^w:placeholder$/],
  ["macros", /^w:(entry|exit)Macro$/],
  ["controls' links to stored data", /^w(15)?:dataBinding$/],
  ["originals of retouched pictures", /^imgProps$/],
  [LOCAL_PATHS, /^(w:(saveThroughXslt|frameset)|picAttrSrcUrl)$/],
  [ADD_IN_DATA, /^(w:(smartTagType|smartTagPr|customXmlPr|attachedSchema|fldData)|w15:webExtension\w+)$/],
];

/** Attributes that the page does not need, as `element@attribute`. */
export const REMOVED_ATTRIBUTES: Table = [
  [HISTORY, /@w:rsid\w*$/],
  [AUTHORS, /@(w:initials|w:date|w16du:dateUtc)$/],
  ["signers' names", /^signatureline@(suggestedsigner\w*|signinginstructions|addlxml|sigprovurl)$/i],
  ["shapes' spare copies", /@(gfxdata|equationxml)$/],
  [LOCAL_PATHS, /^v:(imagedata|fill|stroke)@(title|src|href|althref)$|@invalidUrl$/],
  [ADD_IN_DATA, /^w:customXml@w:uri$|@storeItemChecksum$/],
];

/** Attributes and texts that hold words and stay, as `element@attribute` or `element@`. The answer names their kind. */
export const KEPT_TEXT: Table = [
  [
    "style names",
    /^w:(style@w:styleId|lsdException@w:name|(name|aliases|basedOn|next|link|[pr]Style|(tbl|clickAndType|defaultTable)Style|(numS|s)tyleLink)@w:val)$|^a:(theme|themeOverride|\w+Scheme|custClr)@name$|^w:(autoC|c)aption@/,
  ],
  [
    "font names",
    /^w:(rFonts@w:(ascii|hAnsi|eastAsia|cs)|font@w:name|altName@w:val|charset@w:characterSet)$|^m:mathFont@|@(typeface|(w\w*:)?font)$/,
  ],
  [
    "bookmark names",
    /^w:(bookmarkStart|move\w+RangeStart)@w:name$|^w:hyperlink@w:anchor$|^w:permStart@w:id$|^w:permEnd@/,
  ],
  [
    "number formats",
    /^w:(lvlText|dateFormat)@w:val$|^w:noLineBreaks|^w:num\w+@w:(format|original)$|formatCode@?$|^a:buChar@/,
  ],
  [FIELD_CODES, /^w:(instrText@|delInstrText@|fldSimple@w:instr)$/],
  [LINKS, /^v:\w+@(href|target)$|[@:](tooltip|tgtFrame|docLocation)$/],
  [LABELS, /^(wp:docPr|(a:)?cNvPr)@(name|descr|title)$|^v:\w+@(alt|title)$|^w:tbl(Caption|Description)@/],
  [
    CONTROLS,
    /^w:(alias|tag|docPart(Gallery|Category)|listEntry|default|format|helpText|statusText)@w:val$|^w:listItem@|@w:(lastValue|fullDate)$|^w:(control@|customXml@w:element)|^w15:sectionTitle@/,
  ],
  ["the hash of the editing password", /^w:(document|write)Protection@w:(hash|salt|algorithmName|cryptProvider$)/],
  ["charts' data", /^(v|f|pt|sqref)@$/],
  [
    DRAWING_SETTINGS,
    /^v:\w+@(id|spid|type|style|path|adj|v|eqn|position|\w*color\w*|connect\w+|textboxrect|[xy]range|polar|dashstyle)$|^a:(gd|ah\w+|pos|pt|rect|cxn|arcTo)@|^OLEObject@|^color(mru|menu)@|^shapedefaults@(style|\w+color)|@(mods|symbol)$|^(prSet|layoutNode|forEach|if|else|choose|constr|rule|styleLbl|cxn|cat|title|desc|\w+Def)@/,
  ],
];

/** Text that is on the page. */
export const PAGE_TEXT = /^(w:t@|w:delText@|m:t@|a:t@|v:textpath@string|m:\w*[cC]hr@m:val)$/;
