import type { Change } from "../../gen/morph/v1/changes_pb.js";
import { ErrorCode } from "../../gen/morph/v1/errors_pb.js";
import type { SeenChange } from "../../gen/morph/v1/review_page_pb.js";
import { Decision, DecisionScope } from "../../gen/morph/v1/review_pb.js";
import { describeFailure, reviewer, reviews } from "./api.js";
import { nameOf } from "./authors.js";
import { describeChange } from "./cards.js";
import { confirm, notify } from "./dialogs.js";
import { h, plural } from "./dom.js";
import type { LiveReview } from "./live-review.js";

/** One change, one author's, or with neither, all. */
export interface Choice {
  readonly id?: string;
  readonly author?: string;
}

const changeOf = ({ change }: SeenChange): Change => change as Change;

/**
 * Decides changes as they are shown now. If the server finds one new or altered, the person is shown it and asked
 * again. `altered` are those that are already known to be. Resolves to whether the decision was made.
 */
export async function sendDecision(
  live: LiveReview,
  decision: Decision,
  choice: Choice,
  altered: readonly SeenChange[] = [],
): Promise<boolean> {
  const kind = choice.id ? DecisionScope.ID : choice.author ? DecisionScope.AUTHOR : DecisionScope.ALL;
  for (let news = altered; ; ) {
    const shown = live.changes;
    const seen = new Set(shown.map(({ fingerprint }) => fingerprint));
    if ((!choice.id || news.length > 0) && !(await ask(decision, choice, shown, news))) return false;
    try {
      const { sessionId } = live;
      const receipt = await reviews.decideSeen({
        sessionId,
        decision,
        target: { kind, ...choice },
        seen: [...seen],
        user: reviewer(),
      });
      receipt.warnings.forEach(notify);
      await live.reach(receipt.afterRevision);
      return true;
    } catch (thrown) {
      const { code } = describeFailure(thrown);
      if (code !== ErrorCode.PRECONDITION_FAILED && code !== ErrorCode.TARGET_NOT_FOUND) throw thrown;
      await live.refresh();
      news = live.changes.filter(({ fingerprint }) => !seen.has(fingerprint));
      if (code === ErrorCode.PRECONDITION_FAILED && news.length > 0) continue;
      notify("Nothing was decided: that is no longer pending.");
      return false;
    }
  }
}

function ask(
  decision: Decision,
  { id, author }: Choice,
  shown: readonly SeenChange[],
  news: readonly SeenChange[],
): Promise<boolean> {
  const verb = decision === Decision.ACCEPT ? "Accept" : "Reject";
  const counts = new Map<string, number>();
  const chosen = shown.map(changeOf).filter((change) => (id ? change.id === id : !author || change.author === author));
  for (const change of chosen) counts.set(change.author, (counts.get(change.author) ?? 0) + 1);
  const action = id ? `${verb} it as it is now` : `${verb} ${plural(chosen.length, "change")}`;
  const tally = [...counts].map(([name, count]) => h("li", {}, `${plural(count, "change")} by ${nameOf(name)}`));
  const warning = `Nothing has been decided yet. ${news.length === 1 ? "This change is" : "These changes are"} new or altered:`;
  const cards = news.map((each) => h("div", { class: "card" }, describeChange(changeOf(each))));
  const content = [
    ...(news.length > 0 ? [h("p", {}, warning), h("div", { class: "news" }, cards)] : []),
    ...(id ? [] : [h("ul", {}, tally), h("p", {}, "This cannot be undone.")]),
  ];
  return confirm(news.length > 0 ? "The document changed while you were deciding" : `${action}?`, content, action);
}
