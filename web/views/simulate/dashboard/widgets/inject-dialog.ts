import { max } from "d3-array";
import { html, nothing } from "lit-html";
import type { Arm, Campaign } from "../../../../../bindings/types/campaign.ts";
import { openDialog } from "../../../../ui/dialog.ts";
import { slug } from "../../../../ui/download.ts";
import { belief } from "../../../../../lib/text/format.ts";
import { messageOf, notice } from "../../../../ui/notice.ts";
import { toShare } from "../../../../ui/typed-numbers.ts";
import type { Session } from "../../../../session/session.ts";
import { rewardOf } from "../../../../session/shown-arms.ts";

/** The suggested rate is this many times the best there is, so that the newcomer shakes things up. */
const suggestedLift = 1.25;

function unused(stem: string, separator: string, taken: readonly string[]): string {
  let candidate = stem;
  for (let number = 2; taken.includes(candidate); number++)
    candidate = stem + separator + String(number);
  return candidate;
}

function suggestedPercent(session: Session): number {
  const eligible = session.inspection().arms.filter(({ status }) => status === "active");
  const best = max(eligible, ({ truth }) => truth.meeting) || 0.2;
  return Number(Math.min(95, best * suggestedLift * 100).toPrecision(2));
}

function readArm(form: FormData, { arms, segments }: Campaign): Arm {
  const text = (field: string) => (form.get(field) as string | null)?.trim() ?? "";
  const ratesIn = (at: number) => ({
    meeting: toShare(Number(text(`rate-${at}`) || text("rate"))),
    unsubscribe: toShare(Number(text("unsubscribe"))),
  });
  return {
    id: unused(
      slug(text("name")),
      "-",
      arms.map(({ id }) => id),
    ),
    name: text("name"),
    copy: text("copy"),
    claims: form.getAll("claim") as string[],
    truth: Object.fromEntries(segments.map(({ id }, at) => [id, ratesIn(at)])),
  };
}

function percentField(label: unknown, name: string, value?: number) {
  return html`<label class="field">
    <span>${label}</span>
    <input
      type="number"
      name=${name}
      min="0"
      max="100"
      step="any"
      value=${value ?? nothing}
      ?required=${value !== undefined}
    />
  </label>`;
}

/** Asks for a new arm, and adds it to the run. */
export function openInjectDialog(near: Node, session: Session): void {
  const { campaign } = session;
  const { arms, segments, claims, prior } = campaign;
  const dialog = openDialog(near, { title: "Inject an arm" });
  const name = unused(
    "Challenger",
    " ",
    arms.map((arm) => arm.name),
  );
  const rate = suggestedPercent(session);

  const submit = (event: Event) => {
    event.preventDefault();
    try {
      const arm = readArm(new FormData(event.target as HTMLFormElement), campaign);
      session.act({ kind: "inject", arm });
      dialog.close();
    } catch (error) {
      dialog.show(form(messageOf(error)));
    }
  };

  const form = (error?: string) =>
    html`<form class="stack" @submit=${submit}>
      <p class="fine">
        It starts at ${belief(prior)} in every segment. You set its true rates, and the bandit has
        to find them out.
      </p>
      <label class="field"
        >Name <input name="name" dir="auto" required autofocus value=${name}
      /></label>
      <label class="field"
        >Copy (optional) <textarea name="copy" dir="auto" rows="2"></textarea>
      </label>
      <div class="field-grid">
        ${percentField(`True ${rewardOf(campaign)} rate, %`, "rate", rate)}
        ${percentField("True unsubscribe rate, %", "unsubscribe", 0)}
      </div>
      ${
        segments.length > 1
          ? html`<details>
              <summary class="fine">Give some segments a rate of their own</summary>
              <div class="field-grid">
                ${segments.map(({ id }, at) => percentField(html`<bdi>${id}</bdi>, %`, `rate-${at}`))}
              </div>
            </details>`
          : nothing
      }
      ${
        claims.length > 0
          ? html`<fieldset class="field">
              <legend>Claims that it relies on</legend>
              ${claims.map(
                ({ id, text, status }) =>
                  html`<label class="inline-field">
                    <input type="checkbox" name="claim" value=${id} />
                    <span><bdi>${text}</bdi> <span class="muted">(${status})</span></span>
                  </label>`,
              )}
            </fieldset>`
          : nothing
      }
      ${error ? notice({ tone: "error", title: "The arm was not added.", text: error }) : nothing}
      <div class="dialog-actions">
        <button type="button" @click=${dialog.close}>Cancel</button>
        <button class="primary">Inject</button>
      </div>
    </form>`;
  dialog.show(form());
}
