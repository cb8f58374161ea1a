// npm run evaluate -- [PART...] [--runs N] [--seed N] [--upworthy FILE]. Prints a Markdown table.
import { parseArgs } from "node:util";
import { randomLcg } from "d3-random";
import { buildWasm } from "../build/wasm.ts";
import { printHeadings, printRow } from "../markdown.ts";
import { main } from "../run.ts";
import { hasRegressed, meetsTarget, type Figure, type Measurement } from "./figure.ts";

/** Imported late, as they need the engine to have been built. */
async function loadParts() {
  const [arms, field, forecasts, meetings, speed, verdicts] = await Promise.all([
    import("./arms.ts"),
    import("./field.ts"),
    import("./forecasts.ts"),
    import("./meetings.ts"),
    import("./speed.ts"),
    import("./verdicts.ts"),
  ]);
  return new Map<string, Measurement>([
    ...field.FIELD_PARTS,
    ["meetings", meetings.meetings],
    ["variations", meetings.variations],
    ["false-winners", verdicts.falseWinners],
    ["answers", verdicts.answers],
    ["burn", arms.burn],
    ["newcomers", arms.newcomers],
    ["forecast", forecasts.forecasts],
    ["speed", speed.speed],
  ]);
}

function cells(figure: Figure): string[] {
  const { name, value, standardError, unit, runs, atLeast, atMost } = figure;
  const show = (number: number) =>
    unit === "share" ? `${(100 * number).toFixed(1)}%` : number.toFixed(3);
  const bounds = [atLeast && `≥ ${show(atLeast)}`, atMost && `≤ ${show(atMost)}`].filter(Boolean);
  const error = Number.isNaN(standardError) ? "" : ` ± ${show(standardError)}`;
  const outcome = meetsTarget(figure) ? "met" : hasRegressed(figure) ? "REGRESSED" : "missed";
  return [
    name,
    show(value) + error,
    String(runs),
    bounds.join(", "),
    bounds.length > 0 ? outcome : "",
  ];
}

function wholeNumber(name: string, text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new Error(`--${name} must be a whole number above 0, not "${text}".`);
  return Number(text);
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      runs: { type: "string", default: "150" },
      seed: { type: "string", default: "1" },
      upworthy: { type: "string" },
    },
  });
  const [runs, seed] = [wholeNumber("runs", values.runs), wholeNumber("seed", values.seed)];
  await buildWasm();
  const known = await loadParts();
  const parts = (positionals.length > 0 ? positionals : [...known.keys()]).map((name) => {
    const part = known.get(name);
    if (!part)
      throw new Error(`There is no part "${name}". Choose from ${[...known.keys()].join(", ")}.`);
    return part;
  });
  const { generatedLifts, upworthyLifts } = await import("./lifts.ts");
  const lifts = values.upworthy ? await upworthyLifts(values.upworthy) : generatedLifts;
  const { loadEngine } = await import("../../bindings/engine.ts");
  const engine = await loadEngine();
  const headings = ["Figure", "Measured, ± 1 standard error", "Campaigns", "Target", "Outcome"];
  printHeadings(headings);
  for (const part of parts) {
    for await (const figure of part({ engine, random: randomLcg(seed), lifts, runs })) {
      printRow(cells(figure));
      if (hasRegressed(figure)) process.exitCode = 1;
    }
  }
});
