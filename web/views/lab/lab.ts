import type { Engine } from "../../../bindings/engine.ts";
import type { Problem } from "../../../bindings/types/campaign.ts";
import type { Paper } from "./papers.ts";
import { RunningStudy } from "./running-study.ts";
import { problemsOf, type Setup } from "./setup.ts";

/** What the Lab is studying. It outlasts the view, so a look at one run loses no result. */
export class Lab {
  /** What the form shows: the shown study's, or one that has problems. */
  setup: Setup;
  problems: Problem[] = [];
  /** The user's own latest study, and the entry of the campaign menu that it came from, if any. */
  own: { setup: Setup; source: string };
  paper: Paper | null = null;
  /** One, or one for each setting of a paper. */
  studies: RunningStudy[] = [];
  shown: RunningStudy | undefined;
  /** Stays on show, dimmed, until the new study has a result, so that the page does not jump. */
  replaced: RunningStudy | undefined;
  onChange: (() => void) | undefined;
  #engine: Engine;

  constructor(engine: Engine, own: Lab["own"]) {
    this.#engine = engine;
    this.own = own;
    this.setup = own.setup;
  }

  get source(): string {
    return this.setup === this.own.setup ? this.own.source : "";
  }

  /** Runs a study, unless it has problems, which leaves the last one on show. */
  study(setup: Setup, source = this.source): void {
    this.setup = setup;
    this.own = { setup, source };
    this.problems = problemsOf(setup, this.#engine);
    if (this.problems.length === 0) this.#start([setup], null);
    this.onChange?.();
  }

  reproduce(paper: Paper): void {
    this.#start(paper.setups, paper);
    this.show(this.shown);
  }

  show(study: RunningStudy | undefined): void {
    this.shown = study;
    this.setup = study?.setup ?? this.setup;
    this.problems = [];
    this.onChange?.();
  }

  stop(): void {
    for (const study of this.studies) study.stop();
  }

  runAgain(): void {
    if (this.paper) this.reproduce(this.paper);
    else this.study(this.setup);
  }

  #start(setups: readonly Setup[], paper: Paper | null): void {
    if (this.shown?.result) this.replaced = this.shown;
    for (const study of this.studies) study.dispose();
    this.paper = paper;
    this.studies = setups.map(
      (setup) => new RunningStudy(setup, this.#engine, () => this.onChange?.()),
    );
    this.shown = this.studies[0];
    void this.studies.reduce((before, study) => before.then(() => study.run()), Promise.resolve());
  }
}
