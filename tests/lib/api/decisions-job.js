import { loadEngine } from "../../../bindings/engine.ts";

/** A line for each send after the first `skipped`, as the native driver prints them. */
export default async function decisions(campaign, seed, skipped, listed) {
  const run = (await loadEngine()).simulate(campaign, { seed });
  run.tick(skipped);
  const { segment, arm, outcome } = run.trace(listed);
  run.dispose();
  return segment.map((each, index) => `${each} ${arm[index]} ${outcome[index]}`);
}
