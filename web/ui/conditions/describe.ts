import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { Shift } from "../../../bindings/types/conditions.ts";
import { belief, count, counted, isolate, shape } from "../../../lib/text/format.ts";

function nameOf({ arms }: Campaign, armId: string): string {
  return isolate(arms.find(({ id }) => id === armId)?.name ?? armId);
}

function whoShifts(campaign: Campaign, { arm }: Shift): string {
  return arm === undefined ? "Every arm" : nameOf(campaign, arm);
}

function describeShift(campaign: Campaign, shift: Shift): string {
  const { segment, tick, over = 0, factor } = shift;
  const where = segment === undefined ? "" : ` for ${isolate(segment)}`;
  const change = `to ${shape(factor * 100)}% of its true rate${where}`;
  return over > 0
    ? `${whoShifts(campaign, shift)} drifts ${change} between ticks ${count(tick)} and ${count(tick + over)}.`
    : `${whoShifts(campaign, shift)} switches ${change} after tick ${count(tick)}.`;
}

/** One sentence for each of a campaign's conditions. */
export function describeConditions(campaign: Campaign): string[] {
  const { batch = 1, delay = 0, shifts, lateArms, mixtures, turnover } = campaign.conditions ?? {};
  return [
    batch > 1 ? `Beliefs are updated once in ${count(batch)} ticks.` : [],
    delay > 0 ? `Each outcome arrives ${counted(delay, "tick")} late.` : [],
    shifts?.map((shift) => describeShift(campaign, shift)) ?? [],
    lateArms?.map(({ arm, tick }) => `${nameOf(campaign, arm)} joins after tick ${count(tick)}.`) ??
      [],
    mixtures?.map(
      ({ segment, share }) =>
        `${shape(share * 100)}% of ${isolate(segment)} is a hidden population with rates of its own.`,
    ) ?? [],
    turnover
      ? `About once in ${count(turnover.every)} ticks, an arm is replaced by a new one with a rate from ${belief(turnover.rates)}.`
      : [],
  ].flat();
}

/** The moments up to `lastTick` at which conditions set in, for a chart over time. */
export function conditionMarks(campaign: Campaign, lastTick = Infinity) {
  const { shifts = [], lateArms = [] } = campaign.conditions ?? {};
  return [
    ...shifts.map((shift) => ({
      x: shift.tick,
      label: `${whoShifts(campaign, shift)} ${shift.factor < 1 ? "falls" : "rises"}`,
    })),
    ...lateArms.map(({ arm, tick }) => ({ x: tick, label: `${nameOf(campaign, arm)} joins` })),
  ].filter(({ x }) => x <= lastTick);
}
