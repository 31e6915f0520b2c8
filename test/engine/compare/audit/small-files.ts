/** Corpus files that are quick to audit and to render, and between them have most kinds of content. */
export const SMALL_FILES = [
  "contracts/bonterms-mutual-nda.docx",
  "contracts/ccs-joint-schedule-2-variation-form.docx",
  "contracts/common-paper-amendment.docx",
  "contracts/yc-safe-pro-rata-side-letter.docx",
  "compare/WC012-Math-before.docx",
  "compare/WC013-Image-before.docx",
  "compare/WC033-Merged-Cells-before.docx",
  "compare/WC044-Text-Box-before.docx",
  "variety/docx4j-Bookmark_crossrefs.docx",
  "variety/docx4j-LegacyForms.docx",
  "variety/mammoth-footnote-hyperlink.docx",
  "variety/pandoc-comments.docx",
  "variety/poi-checkboxes.docx",
  "variety/poi-ComplexNumberedLists.docx",
  "variety/pandoc-track_changes_move.docx",
  "variety/poi-HeaderFooterUnicode.docx",
];
