import type { Engine } from "./engine.ts";
import { InvalidInput } from "./invalid-input.ts";
import type { RawResults } from "./results.ts";
import type { Problem } from "./types/campaign.ts";
import type { Simulation } from "./types/simulation.ts";
import type { Study } from "./types/study.ts";

/** The wasm side returns its errors, because throwing across the boundary leaks its stack. */
export type Answer<T> = T | { failure: Problem };

/** The same calls as the wasm side offers them. */
export type Raw<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...input: infer Input) => infer Output
    ? (...input: Input) => Answer<Output>
    : never;
};

export interface RawSimulation extends Raw<Omit<Simulation, "clone" | "dispose">> {
  address(): number;
  copy(): Answer<RawSimulation>;
  delete(): void;
}

export interface RawStudy extends Raw<Omit<Study, "dispose">> {
  delete(): void;
}

type Unlike =
  | "simulate"
  | "openStudy"
  | "openResultsStudy"
  | "limits"
  | "thresholds"
  | "results"
  | "planDefaults";

export interface RawModule extends Raw<Omit<Engine, Unlike>>, RawResults {
  _step(simulationAddress: number): 0 | 1;
  limits(): Engine["limits"];
  thresholds(): Engine["thresholds"];
  planDefaults(): Engine["planDefaults"];
  simulate(...input: Parameters<Engine["simulate"]>): Answer<RawSimulation>;
  openStudy(...input: Parameters<Engine["openStudy"]>): Answer<RawStudy>;
  openResultsStudy(...input: Parameters<Engine["openResultsStudy"]>): Answer<RawStudy>;
}

export function unwrap<T>(answer: Answer<T>): T {
  if (typeof answer === "object" && answer !== null && "failure" in answer) {
    throw InvalidInput.from(answer.failure);
  }
  return answer;
}
