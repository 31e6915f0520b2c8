import type { Language } from "./language.js";

export const ENGLISH: Language = {
  code: "en",
  name: "English",
  commonWords:
    "the and shall with this that by any be which from are not or such its you your has have it if may each must under within of is means party days",

  // Clauses and schedules
  outline: {
    clauses: "clause/clauses/cl. section/sections/sec./s. article/articles/art. §/§§",
    subclauses: "paragraph/paragraphs/para/para./paras/paras. section item/items",
    attachments:
      "schedule/schedules/sch./sched. exhibit/exhibits annex/annexes annexure/annexures appendix/appendices attachment/attachments addendum/addenda",
    parts: "part/parts chapter/chapters",
    filingLabels: "exhibit",
    numberSigns: "no.",
    links: "of to in the this agreement",
    contents: "table of contents|contents|index",
    page: "page",
    continued: "cont",
    closings: [
      /in (?:witness|testimony) (?:where|there|of wh)/u,
      /as witness/u,
      /witness (?:the|our|my) /u,
      /executed (?:on|as|by|this|in|effective)\b/u,
      /signatures?(?: pages?)?\W*$/u,
      /(?:[\w ]{0,30} )?signatures? (?:pages? |lines? |blocks? )?(?:to |are |is |appears? |begins? )?(?:follow|on |attached)/u,
      /(?:end of page\W+|the next page is the )?signature pages?\b/u,
      /(?:the )?(?:remainder|rest|balance) of (?:this |the )?page/u,
      /very truly yours/u,
      /yours (?:very )?(?:truly|sincerely|faithfully)/u,
      /sincerely\b/u,
      /(?:kind|best|warm) regards/u,
      /(?:please|kindly) (?:(?:counter)?sign\b|(?:confirm|indicate|acknowledge|signify) your (?:accept|agree))/u,
      /if (?:the (?:foregoing|above)|you)\b.{0,120}\b(?:please|kindly) (?:so )?(?:(?:counter)?sign|execute|indicate|confirm)\b/u,
      /this \w+ (?:is|has been) (?:entered into|executed|signed)\b.{0,90}\b(?:written|stated|beginning|above)/u,
      /the parties (?:hereto )?have (?:executed|signed|caused)/u,
    ],
    signatureLines: [
      /signed (?:by|for|on)\b/u,
      /signature/u,
      /by ?(?::|_|\/s\/)/u,
      /\/s\//u,
      /for and on behalf of/u,
      /(?:accepted|agreed|acknowledged) and (?:agreed|accepted)/u,
    ],
  },

  // Citations
  references: {
    and: "and/or|and|or|&",
    through: "to|through|thru",
    of: "of",
    in: "in|under|to",
    determiners: "the|that|such|said|each|any|an?|his|her|its|their|y?our|my",
    said: "such|said|that|aforesaid",
    own: "this|these",
    here: "(?:attached |annexed )?here(?:of|in|to|under)",
    there: "there(?:of|in|under)",
    asides: String.raw`et\.? seq\.?|ff\.?|\(?inclusive\)?|respectively|(?:first|second|third|last) (?:sentence|subparagraph|indent)|sentence \d`,
    laws: "act|code|regulations?|regs?|directive|treaty|statutes?|stat|rules?|laws?|convention|constitution|ordinance|decree|executive order|title|township",
    lawAbbreviations: String.raw`ERISA|D?FARS?|GDPR|C\.? ?F\.? ?R\.?|U\.? ?S\.? ?C\.?(?:A\.?)?|I\.?R\.?C\.?|U\.?C\.?C\.?|DGCL|CISG|TFEU|TEU|ECHR|UCTA|TUPE|FSMA|FOIA|CCPA|HIPAA|CERCLA|RCRA|COBRA|CPLR|CPR|SCCs`,
    shortenedLaws: "Stat|Regs?",
    forms: "Forms?",
    nameLinks: "on|the|from",
    documents:
      "terms|agreements?|contract|conditions|addendum|amendment|deed|lease|policy|indenture|mortgage|guarant(?:y|ee)|note|plan|by-?laws|charter|certificate|order|statement of work|licen[cs]e|protocol|prospectus|instrument|supplement",
    amends: String.raw`hereby (?:further )?(?:amended|deleted|replaced|modified)|(?:is|are|shall be|will be) (?:deleted(?=[.;]| and| in)|(?:amended|replaced|varied|modified)(?: and \w+)? (?:as follows|in (?:its|their) entirety|to (?:read|add|include)|by (?:add|delet|insert|replac|strik)ing|(?:by|with) (?:the following|["“])))`,
    agreement: "agreement|contract",
    attachmentKinds: "order|disclosure",
    plainAttachmentKinds: "joint|framework|call[- ]off",
    lawWord: "article",
    magnitudes: "million|billion|per ?cent|times",
    units:
      "(?:(?:business|working|calendar|clear) )?(?:days?|weeks?|months?|years?|hours?)|january|february|march|april|june|july|august|september|october|november|december",
    directions: "above/below hereinabove/hereinbelow supra/infra",
    compared: "the|an?|zero|such|its|that amount",
    verbs: "appl(?:y|ies)",
    bodyWord: "clause",
    scheduleWord: "paragraph",
  },

  // Defined terms
  terms: {
    articles: "the |an? ",
    means: String.raw`(?:(?:shall|will|each) )?(?:means?|designates?|denotes?|refers? (?:collectively )?to|(?:is|are) defined|ha(?:s|ve) the following meanings?|(?:shall be|is) (?:construed|interpreted|understood) to mean)\b`,
    points: String.raw`(?:(?:shall|will|each) )?(?:ha(?:s|ve) (?:the |an? )?(?:same |respective |correlative |corresponding )?meanings?|(?:is|are|as|\(as) (?:such term is )?(?:defined|set (?:out|forth)) (?:in|below|above)|within the meaning|see (?:section|clause|paragraph)|be (?:construed|interpreted) accordingly)\b`,
    adds: String.raw`(?:(?:shall|will) )?(?:also |not )?includes?\b`,
    asides: "of|for|in|with|when|as|at|on|wherever",
    theTerm: "(?:terms?|expressions?|sign|symbol) ",
    notTerms: "This|That|It|Which|Such|These|The|Any|No|Section|Clause|Paragraph|Schedule",
    possessives: String.raw`its|their|such \p{sc=Latin}+['’]s`,
    is: String.raw`(?:is|are|describes|occurs|(?:shall|will) (?:be|occur|exist))\b`,
    names: String.raw`(?:referred to|known|designated|defined)(?: [\w,]+){0,7} as|(?:collectively|together|individually|jointly|singly|each),? as|(?:herein(?:after)?|being|sometimes|is|are|be|collectively|each) (?:called|termed)(?: herein)?`,
    hereinafter:
      "(?:hereinafter|hereafter),?(?: (?:collectively|jointly|sometimes|together))?(?: (?:referred to as|called))?",
    endsName: "herein",
    deems:
      "(?:shall|will|to|each) (?:each |together |collectively )?(?:be|constitute)(?: (?:considered|deemed|treated as)(?: to be)?)?|(?:is|are) (?:considered|deemed)(?: to be)?|is(?= an? )|constitutes|(?:being|each),?",
    leads: "this|these|as|each|collectively|together|individually|jointly|herein|called|such",
    mentions: String.raw`e\.g|i\.e|such as|for example|including|except for|other than|definition of|meaning of|term|words?|heading|caption|entitled|titled|marked|rated|rating of`,
    joins: "and/or|or|and",
    links: "of|and|in|to|for|on",
    glossary: "(?:certain |other |general )?(?:definitions?|defined terms?|glossary)",
    term: "terms?|expressions?|words?",
    meaning: "meaning|definition",
    announces:
      "following (?:respective )?meanings|meanings (?:indicated|specified|set (?:out|forth)|given) below|following definitions|following (?:capitali[sz]ed )?terms",
    inflections: [
      [/$/, "s"],
      [/$/, "es"],
      [/y$/, "ies"],
      [/ies$/, "y"],
      [/(?<=ss|x|ch)es$|(?<!s)s$|\(s\)$/, ""],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: String.raw`(?:drafting|guidance|drafter['’]?s?|internal|editor['’]?s?)\s+(?:notes?|comments?)|note\s+(?:to|for)\s+(?!\w*\s*(?:is|shall)\b)\w+|NTD`,
    instruction: String.raw`(?:\w+\s+)?guidance\b|(?:note|NB|N\.B\.|DN|instructions?|comment|query)\s*[:–—-]|(?:please\s+)?(?:delete|omit|strike(?:\s+out)?)\s+(?:if|as|this|these|where|whichever|one|either|before)\b|(?:use|include|insert)\s+(?:only\s+)?(?:if|where)\b|leave\s+blank|to\s+be\s+(?:discussed|conformed)|if\b.*\b(?:delete|remove)\s+(?:this|the\s+(?:rest|other))\b|if\s+applicable:|optional(?:\s+(?:clause|wording|provision))?[.:]?\s*$`,
    imperative: String.raw`(?:please\s+)?(?:delete|consider|discuss|confirm|verify|conform|check\s+(?:whether|if|that|with))\b|(?:use|include|retain|keep|remove|amend|adapt|repeat)\s+(?:only\s+)?(?:if|where|when|as\s+(?:applicable|appropriate|needed|necessary|required)|one|either|(?:the\s+)?following|this\s+(?:clause|section|paragraph|sentence|wording|language|option|version|form|schedule|provision))\b|(?:select|choose|check|tick|pick)\s+(?:one|all|either|whichever)\b.*\b(?:following|options?|alternatives?|below|delete|appl\w+)|(?:(?!(?:the|an?|and|or|in|for|subject|is|are|has|have|agrees?)\b)[\w/&]+\s+){1,3}to\s+(?:confirm|review|advise|discuss|consider|check)\b|to\s+be\s+(?:reviewed|deleted|removed|included\s+(?:only\s+)?(?:if|where))`,
    prompt: String.raw`(?:insert|fill|describe|enter|specify|state|list|add|name|select|choose|provide|details|write|set out|attach|(?:full|legal) name|title of|to be (?:inserted|completed|specified))\b`,
    settled: String.raw`sic|see attached|form of(?: .*)?|reserved|not used|(?:(?:this )?(?:page|section|space) )?(?:intentionally|deliberately) [a-z ]+|omitted|deleted|(?:the )?(?:remainder|rest|balance) of .*page.*|(?:the )?signatures?\b.*\b(?:pages?|follows?)\b.*|(?:\w+ )?continue[sd]?(?: on .*pages?)?|.{1,40} intentionally omitted|attached|end of .*|no further text.*|the next page is.*|(?:\d+ pages? )?redacted|\*{3,}|(?:corporate |notarial )?seal(?: appears here)?|execution (?:copy|version)`,
    undecided: String.raw`TB[DCA]|tb[dc]|T\.B\.[DCA]\.?`,
    yesOrNo: "yes|no",
  },

  // Proofreading
  proofreading: {
    numbers: {
      count: "zero=0 fourty=40 ninty=90",
      ordinal: "hundredth=100 thousandth=1000",
      scale: "hundred=100 thousand=1e3 million=1e6 billion=1e9 m=1e6 mm=1e6 bn=1e9 k=1e3",
      part: `half=2 halves=2 thirds=3 quarter=4 quarters=4 fourths=4 fifths=5 sixths=6 eighths=8 tenths=10
              sixteenths=16 hundredths=100 thousandths=1000`,
      article: "a an",
      and: "and &",
      point: "point",
      of: "of",
      cents: "cent=0.01 cents=0.01 pence=0.01 basis_point=0.01 basis_points=0.01 bps=0.01",
      unit: `dollar dollars pound pounds sterling euro euros yen francs us u.s. united_states canadian australian
              swiss only in_words say`,
      percent: "percent per_cent per_cent. per_centum percentage_point percentage_points",
      period: `hour=1 hours=1 day=2 days=2 business_days=2 working_days=2 calendar_days=2 week=3 weeks=3 month=4
               months=4 year=5 years=5`,
    },
    signs: String.raw`(?:by|per|attest|witness)(?=\s*[:_])|signed|signatures?|signatory|sign here|executed|initials|notary|for and on behalf|in the presence of|/s/`,
    signer:
      "names?|title|its|position|designation|capacity|dated?|witness|director|secretary|president|officer|occupation|company|place",
    formTitle:
      "forms? of|specimen|template|pro forma|(?:request|notice|certificate)$|(?:request|notice|variation|change) form$",
    borrows: String.raw`(?:capitali[sz]ed (?:terms?|words?|expressions?)|(?<!accounting )(?:terms?|words|expressions) (?:used (?:herein |in this \w+ )?(?:but|and) |that are |which are )?not (?:otherwise )?defined)[^.]{0,160}?(?:meanings?|defined|definitions?)[^.]{0,60}? (?:in|under)|(?:terms|words|expressions) (?:that are )?defined in|definitions (?:set (?:out|forth) |contained |given )?in(?=[^.]{0,80} apply)|interpret this \w+ using|shall supplement`,
    capitals: {
      isNounFirst: false,
      singular: [
        [/(?:es?|(?<!s)s)$/, ""],
        [/y$/, "i"],
      ],
      articles: "the its their his her our your said",
      quantifiers: "a an any each every such all no another other applicable relevant either neither",
      definites: "such each applicable relevant",
      demonstratives: "this these",
      links: "of and & for on to in the or with by at from upon under",
      of: "of",
      separators: "or to by with from",
      roles: "as",
      verbs: "shall will may must is are has have does do can cannot should",
      smallWords: `about above below after against etc greater less more although among as because before between both but during except excluding
                 following further furthermore hereby herein however if including into it nor not nothing
                 notwithstanding once only otherwise per prior promptly provided pursuant see since so some
                 subject than that then there thereafter they those through throughout unless until we what when
                 whenever where whereas whether which while who within without you`,
      nameEnds: `act code statute regulation directive ordinance convention treaty constitution rule ucc gaap ifrs erisa gdpr circular gazette journal inc incorporated corp corporation co llc llp lp ltd limited plc gmbh ag holdings
                association institute institution society council commission court tribunal department ministry
                bureau administration organization organisation university college school hospital church club
                foundation chamber exchange congress senate parliament assembly government treasury republic
                kingdom commonwealth union state county city town township borough district province region island
                street avenue road boulevard drive lane way square plaza park tower house floor suite room box
                center centre airport station river lake valley bay president secretary treasurer chairman chair
                chairperson counsel comptroller controller governor commissioner minister clerk judge justice
                attorney general registrar recorder ombudsman majesty crown esq board guide edition division version no number internet web god eve christmas
                easter thanksgiving dollar euro pound sterling cent hundred thousand million billion`,
      nameWords: `federal national international united royal chief vice st saint san los las new_york mr mrs ms dr
                messrs sir north south east west northern southern eastern western pacific atlantic central_time
                standard_time mean_time daylight america american americas europe european asia african africa
                british britain england english wales welsh scotland scottish irish canadian australian french
                german spanish italian dutch swiss chinese japanese indian mexican alabama alaska arizona arkansas
                california carolina colorado connecticut dakota delaware florida hawaii idaho illinois indiana
                iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi
                missouri montana nebraska nevada hampshire ohio oklahoma oregon pennsylvania rhode tennessee texas
                utah vermont virginia washington wisconsin wyoming columbia ontario quebec alberta london chicago
                boston houston dallas atlanta seattle miami paris berlin frankfurt brussels geneva zurich
                amsterdam hague dublin tokyo toronto sydney manhattan cayman hong_kong wall_street
                internal_revenue postal_service social_security generally_accepted uniform reuters bloomberg
                telerate moody poor fitch nasdaq microsoft google amazon apple adobe oracle`,
      parts: `section subsection article clause paragraph subparagraph chapter title part schedule exhibit
        annex appendix appendices attachment addendum recital preamble heading table figure page form volume`,
      stockNames: `board_of_directors board_of_managers board_of_trustees certificate_of_incorporation articles_of_incorporation
        articles_of_association articles_of_organization certificate_of_formation certificate_of_limited_partnership bylaws
        annual_report quarterly_report current_report proxy_statement registration_statement stockholders_equity shareholders_equity
        cash_flows consolidated_financial_statements workers_compensation employers_liability general_liability automobile_liability
        builders_risk all_risk good_standing certificate_of_deposit power_of_attorney value_added_tax companies_house act_of_god
        specially_designated_nationals blocked_persons eurocurrency_liabilities capitals incoterms
        official_records executive_order executive_committee audit_committee annual_meeting financing_statement
        certificate_of_occupancy revenue_procedure revenue_ruling statement_of_operations balance_sheet data_protection_officer party agreement essence`,
      identifies: String.raw`dated|of even date|(?:each )?as (?:such terms? (?:is|are) |that term is )?defined(?! (?:herein|below|above|in this))|named (?:above|below|on|in)|described below|attached (?:hereto )?as [A-Z]|(?:substantially )?in (?:substantially )?the form of [A-Z]|within the meaning|on Form|due \w+ \d|an? (?:\p{Lu}\w+ )+(?:corporation|company|limited)|published|issued by the`,
      defines: "defined|meaning|named",
      bodies: `bank company authority agency committee office fund trust group system service partners
               partnership director officer manager executive head law order standard principle practice market
               index amendment procedure guideline list program programme framework scheme industries technologies
               solutions enterprises`,
      nouns: `acceptance account accountant adjustment administrator advance adviser advisor affiliate agent
              agreement allowance amount annual applicable application appraisal approval approved architect area
              asset assignee assignor audit auditor authorised authorized availability available award background
              balance base basis benchmark beneficiary benefit bid bond bonus book borrower borrowing breach
              budget building business buyer cap capital carrier cash cause certificate change charge claim client
              closing collateral commencement commercial commitment completion compliance component condition
              confidential consent consolidated consultant content contract contractor control cost covenant cover
              coverage credit criteria critical current customer damage data date day deadline debt debtor deed
              default defect deficiency deliverable delivery deposit design developer device disaster disclosing
              discount dispute distributor dividend document documentation domestic drawing duty early earning
              effect effective eligible emergency employee employer end engineer entity environmental equipment
              equity error escrow estate event excess excluded existing exit expense expert expiry facility
              failure fair fault fee feedback field final financial fiscal fixed force foreign foreground goods
              governmental grant gross guarantee guarantor guaranty hardware hazardous holder hour implementation
              improvement incident income indebtedness indemnified indemnitee indemnity indenture independent
              indicator information initial insolvency instrument insurance insurer intellectual interest
              inventory investor invoice issuer item key land landlord late lease legislation lender lessee lessor
              letter level liability licence license licensed licensee licensor lien limit line loan location loss
              maintenance majeure major majority manual margin mark material matter maturity maximum measure
              member milestone minimum month monthly mortgage net network note notice obligor offer operating
              operator option outage output owner parent participant party patent payment percentage performance
              period permit permitted person personal personnel plan platform policy pool portal premises premium
              price prime principal proceeding proceeds process processor product profit project property proposal
              protocol provider purchase purchaser purpose quality quarter rate rating ratio rebate receivable
              receiving recipient record recovery refund register release renewal rent report representative
              request required reserve response restricted retainer revenue review revolving right risk royalty
              sale scope secret secured security seller senior service settlement share shareholder site software
              source specification sponsor staff start statement stock subcontract subcontractor subject
              subscription subsidiary substance sum supplier supply support target tax team technical technology
              tenant term territory test third threshold time tool total trade trademark training transfer trigger
              trustee unit update upgrade usage use user value vendor warrant warranty week window work working
              worth year`,
      nounEndings: "(?:[st]ion|ment|[ae]nce|[ae]ncy|ity|ities|ness|ship|ure|age|able|ee|ism)s?$",
      adjectiveEndings: "(?:[^e]ed|(?<!pp|b)ly|ian|ese|ish|ous|ic)$",
    },
  },

  // Quotation marks
  quotes: { pair: "“”" },
};
