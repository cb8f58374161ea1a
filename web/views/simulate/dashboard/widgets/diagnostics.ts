import { html } from "lit-html";
import { panel } from "../../../../ui/panels/panel.ts";
import { stats } from "../../../../ui/panels/stats.ts";
import { count, counted, decimal, missing, plural } from "../../../../../lib/text/format.ts";
import type { Session } from "../../../../session/session.ts";
import { rewardOf } from "../../../../session/shown-arms.ts";
import type { Widget } from "../widget.ts";

function help(session: Session) {
  const { regret, activeArms } = session.totals();
  const { entropy, maxEntropy, averageKl } = session.inspection();
  return html`<p>
      <strong>Regret</strong> adds up, for every send, the best eligible arm's true rate less the
      served arm's. So far ${decimal(regret, 1)} expected ${plural(rewardOf(session.campaign))} have
      been given up. Only a simulation can know this, as it needs the true rates.
    </p>
    <p>
      <strong>Entropy</strong>, ${decimal(entropy, 3)}, says how spread out P(best) is: 0 when one
      arm has it all, and ${decimal(maxEntropy, 3)} when it is shared equally by
      ${counted(activeArms, "arm")}. Compare it only between pools of the same size.
    </p>
    <p>
      <strong>Average KL</strong>, ${decimal(averageKl, 3)}, says how far the eligible arms' beliefs
      have moved from the flat Beta(1, 1). More means that more was learned, not that results are
      better.
    </p>
    <p>
      The <strong>active pool</strong> is the ${counted(activeArms, "arm")} left after archiving and
      the Gate. Every comparison on this page is among them.
    </p>`;
}

export const diagnostics: Widget = ({ session, live }) =>
  live(() => {
    const { regret, activeArms } = session.totals();
    const { arms, entropy, maxEntropy, averageKl } = session.inspection();
    const nats = (value: number) => (activeArms > 0 ? decimal(value, 3) : missing);
    const tally = (status: string) => count(arms.filter((arm) => arm.status === status).length);
    const waiting = tally("waiting") === "0" ? "" : `, ${tally("waiting")} yet to join`;
    return panel({
      title: "Diagnostics",
      scope: session.view.segment,
      help: () => help(session),
      body: stats([
        {
          label: "Regret, all segments",
          value: decimal(regret, 1),
          note: `expected ${plural(rewardOf(session.campaign))} given up`,
        },
        {
          label: "Policy entropy",
          value: nats(entropy),
          note: `nats, of at most ${decimal(maxEntropy, 3)}`,
        },
        { label: "Average KL", value: nats(averageKl), note: "nats from Beta(1, 1)" },
        {
          label: "Active pool",
          value: `${activeArms} of ${arms.length}`,
          note: `${tally("vetoed")} vetoed, ${tally("archived")} archived${waiting}`,
        },
      ]),
    });
  });
