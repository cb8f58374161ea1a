export { InvalidInput, loadEngine, type Engine } from "../bindings/engine.ts";
export { readCampaign } from "./formats/campaign.ts";
export { campaigns } from "../campaigns/index.ts";
export { packRun, readRun, unpackRun, type SavedRun } from "./formats/run.ts";
export type * from "../bindings/types/beliefs.ts";
export type * from "../bindings/types/campaign.ts";
export type * from "../bindings/types/conditions.ts";
export type * from "../bindings/types/limits.ts";
export type * from "../bindings/types/plan.ts";
export type * from "../bindings/types/simulation.ts";
export type * from "../bindings/types/study.ts";
export { describeReceipt, Question, readResults, ResultsError } from "./results/index.ts";
export type {
  Choice,
  Problem as LineProblem,
  ReadOptions,
  Receipt,
  ResultRow as CountedRow,
  Results,
} from "./results/index.ts";
