// Prints how often each situation is recognised, rightly and wrongly, as the docs' tables.
import { loadEngine } from "../../bindings/engine.ts";
import { runScenario, scenarios } from "../../web/session/scenarios/index.ts";
import { count } from "../../lib/text/format.ts";
import { printHeadings, printRow } from "../markdown.ts";
import { kinds, measure, trialsOf } from "./trials.ts";

const seeds = Number(process.argv[2] ?? 1000);
const engine = await loadEngine();
const share = (part: number) => `${(part * 100).toFixed(1)}%`;

for (const kind of kinds) {
  printHeadings([kind, "True rates", "Sends", "At any look", "At the last"]);
  for (const trial of trialsOf(kind)) {
    const { ever, atEnd } = measure(engine, trial, seeds);
    printRow([trial.finding, trial.truth, count(trial.ticks), share(ever), share(atEnd)]);
  }
  console.log();
}

printHeadings(["Scenario", "Seeds that show its situation"]);
for (const scenario of scenarios) {
  let shown = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const run = runScenario(engine, scenario, seed);
    const { listBurn, ...rest } = run.situations("CFO");
    const found = { ...rest, listBurn: listBurn?.advice === "archive" ? listBurn : null };
    shown += Number(found[scenario.situation] !== null);
    run.dispose();
  }
  printRow([scenario.title, share(shown / seeds)]);
}
