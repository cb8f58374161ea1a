import { computed, signal } from "@preact/signals-core";
import type { Campaign, Problem } from "../../../../bindings/types/campaign.ts";
import type { Action, Simulation } from "../../../../bindings/types/simulation.ts";
import type { Session } from "../../../session/session.ts";
import { track } from "../../../ui/state.ts";
import { namingProblems } from "../naming.ts";
import { catchUp, toCampaign, toDraft, type Base, type Draft, type DraftArm } from "./draft.ts";

const withoutStatuses = ({ claims = [], ...campaign }: Campaign) =>
  JSON.stringify([campaign, claims.map((claim) => ({ ...claim, status: null }))]);

/** The ids of the arms that rely on a claim which is not verified, whether or not the Gate is on. */
function unprovenArms(run: Simulation, { segments }: Campaign): Set<string> {
  const { arms } = run.inspect(segments[0]?.id ?? "");
  return new Set(arms.filter((arm) => arm.unprovenClaims.length > 0).map(({ id }) => id));
}

/** A draft, and how it stands to the run. Nothing in it is in force until `apply`. */
export class Editing {
  readonly session: Session;
  /** The running campaign that the draft was taken from, or null for a new one or a file's. */
  readonly base: Base | null;
  /** The arms whose details are unfolded. Only these are drawn in full. */
  readonly open = signal<readonly DraftArm[]>([]);
  readonly #draft: Draft;
  readonly #edits = signal(0);
  readonly #campaign = computed(() => toCampaign(this.draft));
  readonly #running = computed(() => withoutStatuses(toCampaign(toDraft(this.session.campaign))));
  readonly #restarts = computed(() => withoutStatuses(this.campaign) !== this.#running.value);
  /** All that the Gate reads. A large campaign is too slow to start on each key. */
  readonly #gateInputs = computed(() => {
    const { claims, arms } = this.draft;
    return JSON.stringify([
      claims.map(({ id, status }) => [id, status]),
      arms.map(({ id, claims }) => [id, claims]),
    ]);
  });
  readonly #unproven = computed(() => {
    track(this.#gateInputs);
    const campaign = this.#campaign.peek();
    const run = this.session.engine.simulate(campaign);
    const ids = unprovenArms(run, campaign);
    run.dispose();
    return ids;
  });
  readonly #problems = computed(() => [
    ...namingProblems(this.campaign),
    ...this.session.engine.checkCampaign(this.campaign),
  ]);

  /** Of the running campaign, unless another draft is given. */
  constructor(session: Session, from?: { draft: Draft; base: Base | null }) {
    const running = session.campaign;
    this.session = session;
    this.#draft = from?.draft ?? toDraft(running);
    const follows = !from || (from.base && catchUp(from.draft, from.base, running));
    this.base = follows ? running : from.base;
  }

  /** Change it only inside `edit`. */
  get draft(): Draft {
    track(this.#edits);
    return this.#draft;
  }

  get campaign(): Campaign {
    return this.#campaign.value;
  }

  get problems(): Problem[] {
    return this.#problems.value;
  }

  /** Whether the draft has changes that the run lacks. */
  get changed(): boolean {
    return this.restarts || this.#statusChanges().length > 0;
  }

  /** Whether it differs in more than its claims' statuses, which a run can take as it goes. */
  get restarts(): boolean {
    return this.#restarts.value;
  }

  edit(change: () => void): void {
    change();
    this.#edits.value++;
  }

  /** The names of the arms that a sound draft would move through the Gate, each way. */
  gateChanges(): { blocked: string[]; freed: string[] } {
    const { session, campaign } = this;
    const before = unprovenArms(session.simulation, session.campaign);
    const after = this.#unproven.value;
    const onlyIn = (these: Set<string>, those: Set<string>) =>
      campaign.arms.filter(({ id }) => these.has(id) && !those.has(id)).map(({ name }) => name);
    return { blocked: onlyIn(after, before), freed: onlyIn(before, after) };
  }

  apply(): void {
    const { session, campaign } = this;
    if (this.restarts) {
      const run = session.engine.simulate(campaign, { seed: session.record().seed });
      session.adopt(run, { undo: "Restarted with the edited campaign" });
    } else {
      for (const action of this.#statusChanges()) session.act(action);
    }
  }

  #statusChanges(): Action[] {
    const running = this.session.campaign.claims;
    return this.draft.claims
      .filter(({ status }, at) => status !== running[at]?.status)
      .map(({ id, status }) => ({ kind: "claim", claimId: id, status }));
  }
}
