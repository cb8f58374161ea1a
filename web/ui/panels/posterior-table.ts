import { html, type TemplateResult } from "lit-html";
import type { Belief, ComparedArm } from "../../../bindings/types/beliefs.ts";
import { armLabel, isActive, type ArmLook } from "../arms.ts";
import {
  capitalise,
  count,
  decimal,
  percent,
  plural,
  shape,
  significant,
} from "../../../lib/text/format.ts";
import { dataTable } from "../table.ts";

export interface PosteriorArm
  extends ArmLook, Belief, Pick<ComparedArm, "mean" | "mode" | "variance" | "kl"> {
  sends: number;
  meetings: number;
  status?: string;
}

/** The numbers behind each curve. */
export function posteriorTable(table: {
  arms: readonly PosteriorArm[];
  reward?: string;
}): TemplateResult {
  const rewards = capitalise(plural(table.reward ?? "meeting"));
  return dataTable({
    caption: "Each arm's posterior",
    columns: ["Arm", "Sends", rewards, "α", "β", "Mean", "Mode", "Variance", "KL, nats"],
    rows: table.arms.map((arm) => [
      html`<span
        >${armLabel(arm)} ${isActive(arm) ? "" : html`<span class="tag">${arm.status}</span>`}</span
      >`,
      count(arm.sends),
      count(arm.meetings),
      shape(arm.alpha),
      shape(arm.beta),
      percent(arm.mean),
      percent(arm.mode),
      significant(arm.variance),
      decimal(arm.kl, 3),
    ]),
  });
}
