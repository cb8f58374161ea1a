import type { Campaign, Claim, ClaimStatus, Problem } from "../../../../bindings/types/campaign.ts";
import type { Session } from "../../../session/session.ts";
import { toCampaign, toDraft, type Draft, type DraftArm } from "./draft.ts";

const fingerprint = (draft: Draft) => JSON.stringify(toCampaign(draft));

/** A draft, and how it stands to the run that it was taken from. */
export class Editing {
  readonly session: Session;
  draft: Draft;
  campaign!: Campaign;
  problems: Problem[] = [];
  /** The arms whose details are unfolded. Only these are drawn in full. */
  readonly open = new Set<DraftArm>();
  /** What came of the latest thing done to a claim. */
  remark: { claim: Claim; text: string; refusal: boolean } | null = null;
  /** The running campaign as it was when the draft last agreed with it. */
  #origin: string;
  /** The draft's claims that the run has too. */
  #shared: Set<Claim>;

  /** Of the running campaign, unless another draft is given. */
  constructor(session: Session, draft?: Draft) {
    this.session = session;
    this.draft = draft ?? toDraft(session.campaign);
    this.#origin = this.#running();
    this.#shared = new Set(draft ? [] : this.draft.claims);
    this.check();
  }

  /** Whether the draft has changes that the run lacks. */
  get changed(): boolean {
    return JSON.stringify(this.campaign) !== this.#origin;
  }

  /** Call after any change to the draft. */
  check(): void {
    this.campaign = toCampaign(this.draft);
    this.problems = this.session.engine.checkCampaign(this.campaign);
  }

  /** Call on coming back to a draft, as another campaign may be running by now. */
  resume(): void {
    const running = this.#running();
    if (running !== this.#origin) this.#shared.clear();
    this.#origin = running;
    this.remark = null;
  }

  /** Returns the ids of the arms that this moved through the Gate, or null if the run lacks the claim. */
  setStatus(claim: Claim, status: ClaimStatus): string[] | null {
    claim.status = status;
    if (!this.#shared.has(claim)) return null;
    const before = this.session.inspection().arms;
    this.session.act({ kind: "claim", claimId: claim.id, status });
    this.#origin = this.#running();
    const moved = this.session
      .inspection()
      .arms.filter((arm, at) => arm.status !== before[at]?.status);
    return moved.map(({ id }) => id);
  }

  #running(): string {
    return fingerprint(toDraft(this.session.campaign));
  }
}
