import { html } from "lit-html";
import { count, percent } from "../../../../lib/text/format.ts";
import { undatedSends } from "../../../../lib/plan/request.ts";
import { goalLabel } from "../../../../lib/plan/wording.ts";
import type { Screen } from "./screen.ts";

export const splitHelp = ({ reward, plan }: Screen) =>
  html`<p>
      <strong>Sends</strong> is how many new people you can reach in a segment. It starts at the
      segment's usual week, or at ${count(undatedSends)} where the results have no dates. The arms'
      numbers add up to it exactly.
    </p>
    <p>
      <strong>${goalLabel("meetings", reward)}</strong> favours the arms likeliest to be best.
      <strong>${goalLabel("answer", reward)}</strong> gives up some ${reward.many} to supply the
      leader's rivals, which settles the test sooner. The sends that an answer needs assume this
      second goal.
    </p>
    <p>
      <strong>The floor</strong> is the share, rounded down, that every active arm gets, so that an
      unlucky start is not final. An arm marked <q>trial</q> is new beside settled arms, and gets
      from 2% to 40%.
    </p>
    <p>
      <strong>A winner</strong> needs far more than a 95% chance of being best. Someone who looks
      every week would see 95% by luck alone in many tests of identical arms.
      <strong>Practically tied</strong> means that the top two are within a tenth of each other,
      with 95% probability.
    </p>
    <p>
      <strong>Stopping</strong> means sending only the leader from now on. Its cost is the
      ${reward.many} that you should expect to lose because another arm may be better.
    </p>
    <p>
      <strong>Burn</strong> is unsubscribes over people reached. An arm is held when its count is
      too high to be chance at the limit of ${percent(plan.burnLimit)}, in one segment or across
      them, however well it does otherwise.
    </p>`;

export const beliefsHelp = ({ reward }: Screen) =>
  html`<p>
      Each curve shows where an arm's true ${reward.one} rate may lie. Further right is better, and
      narrower is surer. Unsubscribes do not move a curve: they count toward a hold.
    </p>
    <p>
      <strong>The raw rate</strong> is this segment's ${reward.many} over its sends.
      <strong>The pooled estimate</strong> also uses the other arms and, as far as they have proved
      alike, the other segments. It is the better guess, most of all with few sends.
    </p>
    <p>
      Arms share the doubt about their segment's own rate, and that doubt cancels when they are
      compared. So P(best) can be surer than the overlap of the curves suggests.
    </p>
    <p>
      <strong>Pending</strong> people were reached too recently to count as a ${reward.one} or a
      miss. Their unsubscribes count at once.
    </p>`;

export const armsHelp = html`<p>
    <strong>Pin</strong> an arm to give it a fixed share of every batch, as a control has. Empty the
    box to let the evidence decide again.
  </p>
  <p><strong>Archive</strong> an arm to stop sending it. Its results are kept.</p>
  <p>
    <strong>A new arm</strong> starts from the campaign's own rates. Give it the name that it will
    have in your next export, and its results will join it.
  </p>`;

export const gateHelp = html`<p>
  A claim is something that an arm's copy asserts, such as <q>cuts close time by 22%</q>. With the
  Gate on, an arm gets no sends in any segment until all its claims are verified, however well it
  does.
</p>`;

export const keptHelp = ({ reward }: Screen) =>
  html`<p>
      A plan is kept when you download it, print it or assign prospects by it. Import later results
      and they appear beside it.
    </p>
    <p>
      With dates, what happened is the people first reached in the plan's week, once they are no
      longer pending. Without dates, it is the growth of your totals from this plan to the next.
    </p>
    <p>
      <strong>Expected</strong> is the ${reward.many} that the estimates of the time gave for the
      sends that were really made.
    </p>`;
