import createModule from "#glue";
import packedWasm from "#packed-wasm";
import { unwrap, type RawModule } from "./raw.ts";
import { wrapResults } from "./results.ts";
import { wrapSimulation } from "./simulation.ts";
import { wrapStudy } from "./study.ts";
import type { Belief, Comparison, Curve, CurveRange, Method, Thresholds } from "./types/beliefs.ts";
import type { Campaign, Problem } from "./types/campaign.ts";
import type { ResultsEngine } from "./types/counter.ts";
import type { Limits } from "./types/limits.ts";
import type { Planner } from "./types/plan.ts";
import type { Simulation, SimulationOptions } from "./types/simulation.ts";
import type { ResultRow } from "./types/rows.ts";
import type { ResultsStudyOptions, Study, StudyOptions, StudyResult } from "./types/study.ts";

export { InvalidInput } from "./invalid-input.ts";

/** Bad input throws an `InvalidInput` that names the field and the reason, and changes nothing. */
export interface Engine extends Planner {
  readonly limits: Limits;
  readonly results: ResultsEngine;
  readonly thresholds: Thresholds;
  compare(beliefs: readonly Belief[], method?: Method): Comparison;
  /** Only the exact P(best), which is much quicker than a whole comparison. */
  pBest(beliefs: readonly Belief[]): number[];
  curves(beliefs: readonly Belief[], range: CurveRange): Curve[];
  /** Everything wrong with a campaign; empty when it can be run. */
  checkCampaign(campaign: unknown): Problem[];
  /** The ids of the arms that the Gate blocks. The campaign may be a draft that cannot run yet. */
  vetoedArms(campaign: Campaign): string[];
  simulate(campaign: Campaign, options?: SimulationOptions): Simulation;
  /** Compares policies over many runs, on this thread. */
  study(campaign: Campaign, options?: StudyOptions): StudyResult;
  /** The same study in pieces, for sharing among workers. */
  openStudy(campaign: Campaign, options?: StudyOptions): Study;
  /** The weeks that follow real results, with true rates drawn afresh for every run. */
  studyResults(rows: readonly ResultRow[], options: ResultsStudyOptions): StudyResult;
  openResultsStudy(rows: readonly ResultRow[], options: ResultsStudyOptions): Study;
}

function wrapEngine(raw: RawModule): Engine {
  return {
    limits: raw.limits(),
    results: wrapResults(raw),
    thresholds: raw.thresholds(),
    compare: (beliefs, method) => unwrap(raw.compare(beliefs, method)),
    pBest: (beliefs) => unwrap(raw.pBest(beliefs)),
    curves: (beliefs, range) => unwrap(raw.curves(beliefs, range)),
    checkCampaign: (campaign) => unwrap(raw.checkCampaign(campaign)),
    vetoedArms: (campaign) => unwrap(raw.vetoedArms(campaign)),
    simulate: (campaign, options) => wrapSimulation(raw, unwrap(raw.simulate(campaign, options))),
    plan: (rows, options) => unwrap(raw.plan(rows, options)),
    // Read late, as the embed's engine has no planner.
    get planDefaults() {
      return raw.planDefaults();
    },
    forecast: (test) => unwrap(raw.forecast(test)),
    review: (plan, rows, options) => unwrap(raw.review(plan, rows, options)),
    assign: (plan, prospects, options) => unwrap(raw.assign(plan, prospects, options)),
    drawCampaign: (rows, options) => unwrap(raw.drawCampaign(rows, options)),
    study: (campaign, options) => unwrap(raw.study(campaign, options)),
    openStudy: (campaign, options) => wrapStudy(unwrap(raw.openStudy(campaign, options))),
    studyResults: (rows, options) => unwrap(raw.studyResults(rows, options)),
    openResultsStudy: (rows, options) => wrapStudy(unwrap(raw.openResultsStudy(rows, options))),
  };
}

// The wasm travels inside the script, so one loader serves Node, bundlers, pages and file://.
async function unpackAndCompile(): Promise<WebAssembly.Module> {
  const binary = atob(packedWasm);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles once. The result can be posted to a worker, for `instantiateEngine`. */
export function compileEngine(): Promise<WebAssembly.Module> {
  return (compiled ??= unpackAndCompile());
}

/** A new engine with its own memory. */
export function instantiateEngine(module: WebAssembly.Module): Promise<Engine> {
  return new Promise((resolve, reject) => {
    createModule({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports)
          .then((instance) => receive(instance, module))
          .catch(reject);
      },
    }).then((raw) => resolve(wrapEngine(raw)), reject);
  });
}

let shared: Promise<Engine> | undefined;

/** Makes `loadEngine` use a module that another thread has compiled. */
export function adoptEngine(module: WebAssembly.Module): Promise<Engine> {
  return (shared = instantiateEngine(module));
}

/** Every call gives the same engine. It holds no state but the simulations that are open. */
export function loadEngine(): Promise<Engine> {
  return (shared ??= compileEngine().then(instantiateEngine));
}
