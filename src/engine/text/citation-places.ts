// Reads where the clauses of each chain of citations lie, from the words and the chains around it.
import {
  type Chain,
  type Citation,
  citationsOfChain,
  citedNameOf,
  firstOf,
  LONGEST_LINK,
  lastOf,
  type Mention,
  patternsFor,
  stemOfCitation,
  UNSPACED_LIST,
} from "./citation-chains.js";
import { type CitedSource, sourceAfter, sourceBefore, sourceBeforeUnspaced } from "./citation-sources.js";
import { isAt, matchAt } from "./matches.js";

const BEFORE_HEADING = /(?:^|[\n\t.]|[:\d_]\s|\s\s|\bPage\s)[\s[]*$/;
const AFTER_HEADING = /\s?\.?\s*(?:[-–—:.]+\s*)?(?:[\p{Lu}[]|$)/uy;
const FURTHEST_BACK = 5;

/** `counted` are those whose ordinal comes first, each with how many of `chains` stand before it. */
export function placeChains(text: string, chains: readonly Chain[], counted: readonly [Chain, number][]): void {
  for (const [at, chain] of chains.entries()) placeByLead(text, chain, chains[at - 1]);
  // From the right, as `Section 1 and Section 2 of the Code` names its source last.
  for (let at = chains.length - 1; at >= 0; at--) place(text, chains[at] as Chain, chains[at + 1]);
  for (const [at, chain] of chains.entries())
    placeAsSaid(text, chain, chains.slice(Math.max(0, at - FURTHEST_BACK), at));
  for (const [chain, at] of counted) placeCounted(text, chain, chains[at - 1], chains[at]);
}

function assign(chain: Chain, facts: CitedSource): void {
  const given = Object.entries(facts).filter(([, value]) => value);
  if (given.length > 0)
    for (const citation of citationsOfChain(chain)) Object.assign(citation, Object.fromEntries(given));
}

/** Reads what the words before a chain say of it. A name that comes first holds for the rest of its list. */
function placeByLead(text: string, chain: Chain, previous: Chain | undefined): void {
  const [{ start, isUnspaced, citations, isPlural }, first] = [chain.mentions[0], firstOf(chain)];
  const { word, isDivision } = first;
  const patterns = patternsFor(word);
  const lead = isUnspaced
    ? sourceBeforeUnspaced(text, start)
    : sourceBefore(text, start, text.slice(start, first.start), word, isDivision);
  const { qualifier, ...facts } = lead;
  for (const citation of citations) citation.qualifier = qualifier;
  assign(chain, { ...facts, isStatute: facts.isStatute || (first.isStatute && chain.mentions.length > 1) });
  const from = Math.max(0, start - 16);
  const [directionStart, directionEnd] = patterns.leadingDirection.exec(text.slice(from, start))?.indices?.[1] ?? [];
  if (directionStart !== undefined)
    (citations.at(-1) as Citation).direction = { start: from + directionStart, end: from + (directionEnd as number) };
  if (!isPlural && citations.length === 1 && BEFORE_HEADING.test(text.slice(Math.max(0, start - 8), start)))
    first.isLikeHeading = !isUnspaced && isAt(AFTER_HEADING, text, first.end);
  if (!previous || start - previous.end > LONGEST_LINK || facts.source || facts.isOwn) return;
  const { source, likelySource, isStatute, word: earlier } = firstOf(previous);
  const between = text.slice(previous.end, start);
  if (isUnspaced && UNSPACED_LIST.test(between)) assign(chain, isDivision ? {} : { source, isStatute });
  else if (earlier === word && patterns.list.test(between)) assign(chain, { likelySource: source ?? likelySource });
}

/** Reads what the words after a chain say of it: `above`, `of Schedule 2`, `of the Code`. */
function place(text: string, chain: Chain, next: Chain | undefined): void {
  const [first, last] = [firstOf(chain), lastOf(chain)];
  if (chain.mentions[0].isUnspaced) return;
  const patterns = patternsFor(first.word);
  const direction = matchAt(patterns.direction, text, chain.end);
  const [start, end] = direction?.indices?.[1] ?? [];
  if (start !== undefined) last.direction = { start, end: end as number };
  const at = end ?? chain.end;
  const outer = next && next.mentions[0].start - at <= LONGEST_LINK ? firstOf(next) : undefined;
  const between = outer ? text.slice(at, next?.mentions[0].start) : "";
  if (
    outer &&
    (patterns.toClause.test(between) ||
      ((outer.isDivision || (first.isDivision && outer.isStatute)) && patterns.toDivision.test(between)))
  ) {
    const innermost = ((next as Chain).mentions.at(-1) as Mention).citations[0];
    // `Section 2, paragraph 3 of Schedule 1` may be a list of two.
    if (outer.isDivision && !first.isDivision && last.isLooselyWithin) {
      for (const citation of citationsOfChain(chain))
        Object.assign(
          citation,
          citation.within ? { within: innermost, isLooselyWithin: false } : { likelySource: citedNameOf(outer) },
        );
    } else for (const citation of citationsOfChain(chain)) citation.within ??= innermost;
    assign(chain, { source: outer.source, likelySource: outer.likelySource, isStatute: outer.isStatute });
    return;
  }
  const facts = first.source ? {} : sourceAfter(text, at, first.word, first.isDivision);
  if (first.isOwn && !facts.isOwn) return;
  if (facts.source || facts.isOwn || facts.isHere)
    for (const citation of citationsOfChain(chain)) citation.likelySource = undefined;
  if (facts.source || facts.likelySource || facts.isOwn || facts.isHere) assign(chain, facts);
  else if (outer && !last.caption && !first.isOwn && !direction && patterns.list.test(between)) {
    const container = outer.within && citedNameOf(outer.within);
    const source =
      outer.isSourceBare && !outer.isStatute ? undefined : (outer.source ?? outer.likelySource ?? container);
    // `Clause 3 and Article 28 GDPR` are in two documents, and `Section 3 and Article 8 of the Lease` may be in one.
    if (outer.word === first.word || (outer.source && !outer.isStatute)) assign(chain, { likelySource: source });
  }
}

/** `said Section 3` lies where the `Section 3` before it does. */
function placeAsSaid(text: string, chain: Chain, earlier: readonly Chain[]): void {
  const [{ start }, first] = [chain.mentions[0], firstOf(chain)];
  if (earlier.length === 0 || first.source || first.within) return;
  if (!patternsFor(first.word).said.test(text.slice(Math.max(0, start - 16), start))) return;
  const said = earlier.flatMap(citationsOfChain).findLast((each) => stemOfCitation(each) === stemOfCitation(first));
  if (!said) return;
  for (const citation of chain.mentions[0].citations) citation.within = said.within;
  assign(chain, { source: said.source, likelySource: said.likelySource, isStatute: said.isStatute });
}

/** In `Article 6, first paragraph`, it lies in the citation before it. */
function placeCounted(text: string, chain: Chain, previous: Chain | undefined, next: Chain | undefined): void {
  const first = firstOf(chain);
  if (previous && first.start - previous.end <= 2) first.within = lastOf(previous);
  else place(text, chain, next);
}
