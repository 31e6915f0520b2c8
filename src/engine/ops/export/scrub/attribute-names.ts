/** The local name of every attribute that ECMA-376 gives WordprocessingML, DrawingML, VML and equations. */
export const ATTRIBUTE_NAMES: ReadonlySet<string> = new Set(
  `a abstractNumId accent1 accent2 accent3 accent4 accent5 accent6 accentbar action actualPg addlxml adj
  adjusthandles after afterAutospacing afterLines algIdExt algIdExtSource algn algorithmName alignment alignshape
  alignWithMargins all allowcomments allowincell allowoverlap allowOverlap allStyles alnAt alt alternateStyleNames
  althref altLang amt anchor anchorCtr anchorLock anchorx anchory ang angle animBg annotation appName arcsize arg
  arrowok ascii asciiTheme aspect aspectratio author autoformat autolayout autorotationcenter axis b backdepth
  bandCol bandRow baseline before beforeAutospacing beforeLines behindDoc bg1 bg2 bidi bilevel bIns blackAndWhite
  blacklevel bld bldStep blend blipPhldr blurRad bmk borderbottomcolor borderleftcolor borderrightcolor
  bordertopcolor bottom bottomFromText bright brightness bullet button bwmode bwMode bwnormal bwpure cap caption
  categoryIdx chapNum chapSep chapStyle char characterSet charset charSpace checkStyle chOrder chromakey class
  clear clearFormatting clip cliptowrap cmpd cnt code coherent3DOff colFirst colLast color color2 colormode colors
  combine combineBrackets comments compatLnSpc conformance connectangles connectloc connectlocs connectortype
  connecttype constrainbounds contentType contourW contrast control1 control2 coordorigin coordsize copies count
  countBy cropbottom cropleft cropping cropright croptop cryptAlgorithmClass cryptAlgorithmSid cryptAlgorithmType
  cryptProvider cryptProviderType cryptProviderTypeExt cryptProviderTypeExtSource cryptSpinCount cs csb0 csb1
  csCatId cstate cstheme csTypeId custAng custFlipHor custFlipVert custLinFactNeighborX custLinFactNeighborY
  custLinFactX custLinFactY customMarkFollows customStyle customStyles custRadScaleInc custRadScaleRad custScaleX
  custScaleY custSzX custSzY custT cx cxnId cy d dashstyle data date decorated def default defLockedState
  defQFormat defSemiHidden defStyle defTabSz defUIPriority defUnhideWhenUsed descr destId destOrd detectmouseclick
  dgmbasetextscale dgmfontsize dgmlayout dgmlayoutmru dgmnodekind dgmscalex dgmscaley dgmstyle differentFirst
  differentOddEven diffusity dir directFormattingOnNumbering directFormattingOnParagraphs directFormattingOnRuns
  directFormattingOnTables dirty displacedByCustomXml display displayText dist distance distB distL distR distT
  dllVersion docLocation doubleclicknotify dpi draft DrawAspect drawAspect drop dropauto dropCap dx dxaOrig dy
  dyaOrig dz eaLnBrk eastAsia eastAsiaTheme ed edge edGrp edit editas edited element embosscolor end endA endAngle
  endarrow endarrowlength endarrowwidth endcap endChars endPos endSnd enforcement eqn equalWidth equationxml err
  evenHBand evenVBand ext extrusioncolor extrusionH extrusionOk extrusionok facet fact fadeDir fieldCodes fill
  fillcolor filled fillok filltype first firstCol firstColumn firstLine firstLineChars firstPageNumber firstRow
  firstRowFirstColumn firstRowLastColumn fitpath fitshape fldCharType fldLock flip flipH flipV fLocksText fmla fmt
  focus focusposition focussize folHlink followedHyperlink font fontAlgn fontKey fontScale fontSz footer for
  forceAA forcedash foredepth format formatCode formatting forName fov fPublished frame from fromWordArt fullDate
  func g gain gamma gap gdRefAng gdRefR gdRefX gdRefY gfxdata gradientshapeok grammar grayscale gridSpan grouping
  grow gutter h hAnchor hanging hangingChars hangingPunct hAnsi hAnsiTheme hash hashValue header heading
  headingStyles hidden hideGeom hideLastTrans highlightClick hint history hlink hMerge horizontalDpi horzAnchor
  horzOverflow how hr hR hralign href hrnoshade hrpct hrstd hRule hSpace hue hueDir hyperlink i id idcntr iddest
  idref idsrc idx ilvl imagealignshape imageaspect imagesize indent initials inkAnnotations insDel inset insetmode
  insetpen insetpenok instr invalidUrl invx invy isComment issignatureline joinstyle kern kumimoji kx ky l lang
  lastClr lastCol lastColumn lastRow lastRowFirstColumn lastRowLastColumn lastValue lat latentStyles latinLnBrk
  layoutInCell leader left leftChars leftFromText legacy legacyIndent legacySpace len length lengthspecified
  lightface lightharsh lightharsh2 lightlevel lightlevel2 lightposition lightposition2 lim limo line linePitch
  lineRule lines linestyle lIns lkTxEntry lnSpcReduction loCatId locked lockedField lockrotationcenter lon
  loTypeId lum lvl macro map marB markup marL marR marT master matrix max maxAng maxR maxX maxY metal meth method
  minAng minR minusx minusy minVer minX minY miterlimit modelId moveWith movie multiLine n name namespaceuri new
  nlCheck noAdjustHandles noChangeArrowheads noChangeAspect noChangeShapeType noCrop noDrilldown noEditPoints
  noGrp noHBand noLabel noMove noProof noResize normalEastAsianFlow normalizeH noRot noSelect noTextEdit noUngrp
  noVBand null num numberingStyles numCol numFmt numId numPicBulletId ObjectID obscured oddHBand oddVBand offset
  offset2 offsetFrom old ole oleicon oleid on oned op opacity opacity2 orient orientation orientationangle origin
  original other panose paperHeight paperSize paperWidth parTransId path percent phldr phldrT pitchFamily plane
  points polar pos position preferrelative preferRelativeResize prefixMappings presAssocID presId presName
  presStyleCnt presStyleIdx presStyleLbl pri print progId ProgID provid prst prstMaterial ptType qFormat qsCatId
  qsTypeId r rad radiusrange recolor recolortarget recommended ref refFor refForName refPtType refType regroupid
  relativeFrom relativeHeight relativeTo relid render resId restart rev reverse rig right rightChars rightFromText
  rIns rot rotate rotation rotationangle rotationcenter rotWithShape rowSpan rsidDel rsidP rsidR rsidRDefault
  rsidRPr rsidSect rsidTr rtl rtlCol salt saltValue sat scaled script selection semiHidden sep seq seriesIdx
  shadow shadowcolor shadowok shapeId ShapeID shapeid shapetype shininess showsigndate sibTransId side
  signinginstructions signinginstructionsset sigprovurl simplePos singleclick size skewamt skewangle smtClean
  smtId solutionID sourceLinked sp space spc spcCol spcFirstLastPara specularity spelling spid spidmax spinCount
  spt src srcId srcOrd st stA stAng start startAngle startarrow startarrowlength startarrowwidth startAt
  startChars step storeItemID stPos strike string stroke strokecolor stroked strokeok strokeweight style styleId
  styleLbl styleName stylesInUse subsetted suggestedsigner suggestedsigner2 suggestedsigneremail swAng switch sx
  sy sz t t1 t2 tablelimits tableproperties tableStyles target targetscreensize tblpX tblpXSpec tblpY tblpYSpec
  tentative text textborder textboxrect textlink textpathok tgtFrame themeColor themeFill themeFillShade
  themeFillTint themeShade themeTint thresh time tIns title to tooltip top top3HeadingStyles topFromText tplc
  track trim tx tx1 tx2 txBox ty type Type typeface u uiPriority ungrouping unhideWhenUsed uniqueId UpdateMode
  updateMode upright uri url usb0 usb1 usb2 usb3 useA useDef useFirstPageNumber userdrawn userhidden v val value
  vAnchor vendorID vert vertAnchor vertCompress verticalDpi verticies vertOverflow viewpoint viewpointorigin
  visibleStyles vMerge vMergeOrig vSpace w weight width wR wrap wrapcoords wrapText x xAlign xpath xrange xscale y
  yAlign yrange z zoom zOrder zOrderOff`.split(/\s+/),
);
