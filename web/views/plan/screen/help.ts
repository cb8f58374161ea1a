import { html } from "lit-html";
import { goalLabel } from "../../../../lib/plan/wording.ts";
import { percent } from "../../../../lib/text/format.ts";
import type { Screen } from "./screen.ts";

export const splitHelp = ({ reward, plan }: Screen) =>
  html`<p>
      <strong>Each number</strong> is how many new people in a segment should get an arm. Type a
      segment's sends under its column, or leave the box empty for its usual week. Press an arm's
      name to pin it, archive it or tie it to a claim.
    </p>
    <p>
      <strong>${goalLabel("meetings", reward)}</strong>, under Settings, favours the arms likeliest
      to be best. <strong>${goalLabel("answer", reward)}</strong> gives up some ${reward.many} to
      supply the leader's rivals, which settles the test sooner.
    </p>
    <p>
      <strong>A resting arm</strong> is too far behind to be worth a send now. It comes back by
      itself if doubt grows. An arm marked <q>trial</q> is new beside settled arms.
    </p>
    <p>
      <strong>A held arm</strong> has too many unsubscribes to be chance at the burn limit of
      ${percent(plan.burnLimit)}, however well it does otherwise.
    </p>`;

export const learntHelp = ({ reward }: Screen) =>
  html`<p>
      <strong>A winner</strong> needs far more than a 95% chance of being best. Someone who looks
      every week would see 95% by luck alone in many tests of identical arms.
      <strong>Practically tied</strong> means that the top two are within a tenth of each other.
    </p>
    <p>
      <strong>A dot on a line</strong> is an estimate with its 95% interval. In the weekly charts, a
      larger dot stands for more people, and ${reward.many} that are still to come are allowed for.
    </p>
    <p>
      <strong>The pooled estimate</strong> also uses the other arms and, as far as they have proved
      alike, the other segments. It is a better guess than the raw rate, most of all with few sends.
      Arms share the doubt about their segment's own rate, so P(best) can be surer than the overlap
      of the curves suggests.
    </p>
    <p>
      <strong>Pending</strong> people were reached too recently to count in full as a ${reward.one}
      or a miss. Their unsubscribes count at once.
    </p>`;
