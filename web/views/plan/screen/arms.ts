import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { armCards } from "../../../ui/panels/arm-cards.ts";
import { panel } from "../../../ui/panels/panel.ts";
import { valueOf } from "../../../ui/dom.ts";
import { count, percent } from "../../../../lib/text/format.ts";
import { ruling, withRule } from "../../../../lib/plan/settings.ts";
import { burnCounts } from "../../../../lib/plan/warnings.ts";
import { addForm, numberField } from "./controls.ts";
import { armsHelp } from "./help.ts";
import type { Screen, ShownArm } from "./screen.ts";

/** The segments that a change is for; undefined is all of them. */
const scopeOf = ({ showing, segment }: Screen) => (showing.everywhere ? undefined : [segment.id]);

function figures(screen: Screen, arm: ShownArm) {
  const { settings, planning, segment } = screen;
  const overall = arm.overLimit?.scope === "campaign" ? arm.overLimit : null;
  const lines = [
    ["Raw rate", percent(arm.rawRate)],
    ...(arm.pending > 0 ? [["Pending", count(arm.pending)]] : []),
    ["Unsubscribed", arm.burn ? burnCounts(arm.burn) : arm.added ? "0 of 0" : "unknown"],
    ...(overall ? [["In all segments", burnCounts(overall)]] : []),
    ["Next week", count(arm.planned)],
  ];
  const pin = numberField({
    label: "Pin to",
    name: `Pin to a share: ${arm.id}`,
    kind: "share",
    value: ruling(settings.rules, { arm: arm.id, segment: segment.id }, "pinned"),
    placeholder: "none",
    set: (share) => planning.change({ rules: withPin(screen, arm.id, share) }),
  });
  return html`<dl class="card-figures">
      ${lines.map(
        ([term, value]) =>
          html`<div>
            <dt>${term}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
    ${pin}`;
}

function withPin(screen: Screen, arm: string, share: number | undefined) {
  const { planning, plan, segment } = screen;
  const { rules } = planning.settings;
  const segments = scopeOf(screen);
  const shared = ruling(rules, { arm }, "pinned");
  if (share !== undefined || !segments || shared === undefined) {
    return withRule(rules, { arm, segments }, "pinned", share);
  }
  // A rule cannot say "not pinned here", so the pin for all becomes one for each other segment.
  const others = plan.segments
    .filter((other) => other !== segment && other.arms.some(({ id }) => id === arm))
    .map(({ id }) => ({ arm, segment: id, pinned: ruling(rules, { arm, segment: id }, "pinned") }));
  return [...withRule(rules, { arm }, "pinned", undefined), ...others];
}

function buttons(screen: Screen, arm: ShownArm) {
  const { settings, change, segment } = screen;
  const segments = scopeOf(screen);
  const button = (label: string, run: () => void) =>
    html`<button class="small" aria-label="${label}: ${arm.id}" @click=${run}>${label}</button>`;
  const decide = (field: "archived" | "released", value: boolean) => () =>
    change({ rules: withRule(settings.rules, { arm: arm.id, segments }, field, value) });
  const remove = () =>
    change({
      added: settings.added.filter(
        (it) => it.arm !== arm.id || (segments && it.segment !== segment.id),
      ),
    });

  const archived = arm.status === "archived";
  const burning = arm.overLimit !== null && (arm.status === "held" || arm.status === "active");
  const held = arm.status === "held";
  return html`${burning ? button(held ? "Release" : "Hold again", decide("released", held)) : nothing}
  ${arm.added ? button("Remove", remove) : nothing}
  ${button(archived ? "Restore" : "Archive", decide("archived", !archived))}`;
}

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

async function addArm(screen: Screen, typed: string): Promise<void> {
  const { plan, planning, showing, segment } = screen;
  const arm = [...screen.arms.keys()].find((name) => sameName(name, typed)) ?? typed;
  const lacking = (showing.everywhere ? plan.segments : [segment]).filter(
    ({ arms }) => !arms.some(({ id }) => id === arm),
  );
  if (lacking.length === 0) throw new Error(`There is already an arm called "${arm}".`);
  const added = lacking.map(({ id }) => ({ segment: id, arm }));
  await planning.change({ added: [...planning.settings.added, ...added] });
}

/** The new segment gets the arms of the one on show. */
async function addSegment({ plan, planning, segment, show }: Screen, name: string): Promise<void> {
  if (plan.segments.some(({ id }) => sameName(id, name))) {
    throw new Error(`There is already a segment called "${name}".`);
  }
  const added = segment.arms.map(({ id }) => ({ segment: name, arm: id }));
  await planning.change({ added: [...planning.settings.added, ...added] });
  show({ segment: name });
}

function removeSegmentButton({ segment, rows, settings, change }: Screen) {
  if (rows.has(segment.id)) return nothing;
  const added = settings.added.filter((it) => it.segment !== segment.id);
  return html`<button @click=${() => change({ added })}>Remove this segment</button>`;
}

function scopeChoice({ showing, show }: Screen) {
  return html`<label class="inline-field">
    Changes apply to
    <select @change=${(event: Event) => show({ everywhere: valueOf(event) === "all" })}>
      <option value="all" ?selected=${showing.everywhere}>every segment</option>
      <option value="one" ?selected=${!showing.everywhere}>this segment only</option>
    </select>
  </label>`;
}

/** A card for each arm, with what the user can decide about it. */
export function armsPanel(screen: Screen, arms: ShownArm[], scope?: string) {
  const { settings, segment, reward } = screen;
  const claimed = arms.map((arm) => {
    const ids = ruling(settings.rules, { arm: arm.id, segment: segment.id }, "claims") ?? [];
    return { ...arm, claims: settings.claims.filter(({ id }) => ids.includes(id)) };
  });
  const cards = armCards({
    arms: claimed,
    reward: reward.one,
    leader: segment.leader,
    extra: (arm) => figures(screen, arm),
    action: (arm) => buttons(screen, arm),
  });
  return panel({
    title: "Arms",
    scope,
    tools: scope ? scopeChoice(screen) : nothing,
    help: armsHelp,
    body: html`${keyed(segment.id, cards)}
      <div class="plan-adding">
        ${addForm("New arm", "Add arm", (name) => addArm(screen, name))}
        ${addForm("New segment", "Add segment", (name) => addSegment(screen, name))}
        ${removeSegmentButton(screen)}
      </div>`,
  });
}
