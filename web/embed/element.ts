import { loadEngine } from "../../bindings/engine.ts";
import type { Arm, Campaign } from "../../bindings/types/campaign.ts";
import type { RunRecord, Snapshot } from "../../bindings/types/simulation.ts";
import { Session } from "../session/session.ts";
import { replayDiffers, Timeline } from "../session/timeline.ts";
import { prefersReducedMotion } from "../ui/dom.ts";
import { messageOf } from "../ui/notice.ts";
import { wasCancelled } from "../platform/workers/job.ts";
import { attributes, runAttributes } from "./attributes.ts";
import { Frame } from "./frame.ts";
import { completeRun, numberOf, panelsOf, runOf } from "./settings.ts";
import type { BanditScope, BanditScopeEvents } from "./types.ts";

/** A dashboard in someone else's page. It keeps to its shadow root. */
class BanditScopeElement extends HTMLElement implements BanditScope {
  static readonly observedAttributes = attributes;

  readonly #frame = new Frame(this.attachShadow({ mode: "open" }));
  readonly #attribute = (name: string) => this.getAttribute(name);
  #session: Session | null = null;
  /** Set while the element is in a page. Aborting it ends the run, or the loading of it. */
  #life: AbortController | null = null;
  #ready: Promise<void> | null = null;
  #loaded: object | null = null;

  get ready(): Promise<void> {
    const ready = this.#ready;
    if (!ready) return Promise.reject(new Error("This <bandit-scope> is not in a page."));
    const newer = () => (this.#ready === ready ? undefined : this.ready);
    return ready.then(newer, (error: unknown) => newer() ?? Promise.reject(error as Error));
  }

  get playing(): boolean {
    return this.#session?.view.playing ?? false;
  }

  load(source: Campaign | RunRecord, options: { seed?: number; ticks?: number } = {}) {
    this.#loaded = { ...("campaign" in source ? source : { campaign: source }), ...options };
    if (this.#life) this.#start();
    return this.ready;
  }

  play(): void {
    this.#live.setView({ playing: true });
  }

  pause(): void {
    this.#live.setView({ playing: false });
  }

  tick(count = 1): void {
    this.#live.tick(count);
  }

  rewind(tick: number): Promise<void> {
    return Timeline.of(this.#live).seek(tick);
  }

  reset(): void {
    this.#live.reset();
  }

  setGate(on: boolean): void {
    this.#live.act({ kind: "gate", on });
  }

  archive(armId: string): void {
    this.#live.act({ kind: "archive", armId });
  }

  restore(armId: string): void {
    this.#live.act({ kind: "restore", armId });
  }

  inject(arm: Arm): void {
    this.#live.act({ kind: "inject", arm });
  }

  snapshot(): Snapshot {
    return this.#live.simulation.snapshot();
  }

  record(): RunRecord {
    return this.#live.simulation.record();
  }

  connectedCallback(): void {
    if (!this.#life) this.#start();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and keeps its run.
    queueMicrotask(() => {
      if (!this.isConnected) this.#end();
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.#life) return;
    const isOfRun = runAttributes.some((each) => each === name);
    if (isOfRun) this.#loaded = null;
    if (isOfRun || !this.#session) {
      this.#start();
      return;
    }
    try {
      this.#applyView(this.#session, name);
    } catch (error) {
      this.#fail(error);
    }
  }

  get #live(): Session {
    if (!this.#session) throw new Error("This <bandit-scope> has no run. Await its `ready` first.");
    return this.#session;
  }

  #start(): void {
    this.#end();
    const { signal } = (this.#life = new AbortController());
    this.#ready = this.#open(signal);
    this.#ready.catch((error: unknown) => {
      if (!signal.aborted) this.#fail(error);
    });
  }

  #end(): void {
    this.#life?.abort();
    this.#life = this.#ready = this.#session = null;
    this.#frame.clear();
  }

  async #open(signal: AbortSignal): Promise<void> {
    this.#frame.showProgress();
    const engine = await loadEngine();
    signal.throwIfAborted();
    const loaded = this.#loaded;
    const run = loaded ? completeRun(loaded) : await runOf(this.#attribute, engine, signal);
    signal.throwIfAborted();

    const session = new Session(engine, run.campaign);
    signal.addEventListener("abort", () => session.dispose());
    const timeline = Timeline.of(session);
    const onProgress = (tick: number) =>
      this.#frame.showProgress({ tick, of: run.ticks, cancel: () => timeline.stop() });
    const matches = await timeline.open(run, { signal, onProgress });
    signal.throwIfAborted();

    this.#frame.clear();
    if (!matches) this.#frame.showProblem(replayDiffers);
    this.#applyView(session);
    this.#session = session;
    this.#relay(session);
    this.#tell("bandit-ready", session.totals());
  }

  #relay(session: Session): void {
    let known = session.record().interventions.length;
    Timeline.of(session).subscribe((change) => {
      if (change === "view") return;
      const { interventions } = session.record();
      // An action that changes nothing is not recorded.
      const added = interventions[known];
      known = interventions.length;
      if (change !== "act" && change !== "branch") this.#tell("bandit-tick", session.totals());
      else if (added) this.#tell("bandit-intervention", added);
    });
  }

  /** Applies every attribute of the view, or only the one that has changed. */
  #applyView(session: Session, changed?: string): void {
    const applies = (name: string) => changed === undefined || changed === name;
    if (changed) this.#frame.showProblem(null);
    const panels = panelsOf(this.#attribute);
    const segment = this.getAttribute("segment");
    const pace = numberOf(this.#attribute, "pace");
    const autoplay = ![null, "false"].includes(this.getAttribute("autoplay"));
    session.setView({
      ...(applies("segment") && segment !== null && { segment }),
      ...(applies("pace") && pace !== undefined && { pace }),
      ...(applies("autoplay") && { playing: autoplay && !prefersReducedMotion() }),
    });
    if (applies("panels") || applies("autoplay")) this.#frame.showRun(session, panels, autoplay);
  }

  #fail(error: unknown): void {
    const message = wasCancelled(error) ? "The replay was cancelled." : messageOf(error);
    this.#frame.showProblem(message);
    this.#tell("bandit-error", { message });
  }

  #tell<Type extends keyof BanditScopeEvents>(type: Type, detail: BanditScopeEvents[Type]): void {
    // A copy, so that the host page cannot change what the dashboard draws.
    const event = { detail: structuredClone(detail), bubbles: true, composed: true };
    this.dispatchEvent(new CustomEvent(type, event));
  }
}

// A page may load the script twice, as two snippets do.
if (!customElements.get("bandit-scope")) customElements.define("bandit-scope", BanditScopeElement);
