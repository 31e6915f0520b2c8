import { type Package, partsOfKind, storiesOf } from "../package.js";
import { names } from "../schema.js";
import { walk } from "../xml.js";

const TABLE_SHARED = "tblW jc tblCellSpacing tblInd tblBorders shd tblLayout tblCellMar tblLook";

/** The order of children in wml.xsd. A `*` stands for all that are not named, which may repeat. */
const SEQUENCES = {
  p: "pPr *",
  r: "rPr *",
  tbl: "tblPr tblGrid *",
  tr: "tblPrEx trPr *",
  tc: "tcPr *",
  sdt: "sdtPr sdtEndPr sdtContent",
  tblGrid: "* tblGridChange",
  numPr: "ilvl numId numberingChange ins",
  trPr: "* ins del trPrChange",
  pPr: `pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
    snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange`,
  rPr: `ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint
    noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText
    vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange`,
  tblPr: `tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize ${TABLE_SHARED} tblCaption
    tblDescription tblPrChange`,
  tblPrEx: `${TABLE_SHARED} tblPrExChange`,
  tcPr: `cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign hideMark headers
    cellIns cellDel cellMerge tcPrChange`,
  sectPr: `* footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType pgNumType cols formProt vAlign noEndnote
    titlePg textDirection bidi rtlGutter docGrid printerSettings sectPrChange`,
};
const ORDERS = new Map(Object.entries(SEQUENCES).map(([name, list]) => [`w:${name}`, names(list)]));

/** Children that are out of the schema's order, repeated, or not known in their parent. */
export function orderFaults(pkg: Package): Set<string> {
  const faults = new Set<string>();
  for (const { root } of [...storiesOf(pkg), ...partsOfKind(pkg, /^(styles|numbering)$/)])
    walk(root, (parent) => {
      const order = ORDERS.get(parent.name);
      let last = -1;
      for (const { name } of order ? parent.children : []) {
        if (!name.startsWith("w:") || (parent.name === "w:tbl" && /(Start|End)$/.test(name))) continue;
        const rank = order.indexOf(order.includes(name) ? name : "w:*");
        if (rank < last || rank < 0 || (rank === last && order[rank] === name))
          faults.add(`${name} is out of place in ${parent.name}`);
        last = Math.max(last, rank);
      }
    });
  return faults;
}
