import type { Engine } from "../../../bindings/engine.ts";
import type { DrawOptions, Plan, ResultRow, Split } from "../../../bindings/types/plan.ts";
import { readTable } from "../../../lib/results/index.ts";
import { csvFile, toCsv } from "../../../lib/formats/csv.ts";
import { assignList, guessChoices, type ListChoices } from "../../../lib/plan/prospects.ts";
import { requestFor } from "../../../lib/plan/request.ts";
import type { Settings } from "../../../lib/plan/settings.ts";

/** A piece of this many items is copied between threads well within a frame. */
const pieceLength = 200;

export function* inPieces<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += pieceLength) yield items.slice(at, at + pieceLength);
}

/** Rows as a Blob of JSON, which goes to a worker without holding up the page each time. */
export function* packRows(rows: readonly ResultRow[]): Generator<void, Blob> {
  const parts: Blob[] = [];
  for (const piece of inPieces(rows)) {
    parts.push(new Blob([parts.length ? "," : "", JSON.stringify(piece).slice(1, -1)]));
    yield;
  }
  return new Blob(["[", ...parts, "]"]);
}

interface PackedRequest {
  results: Blob;
  settings: Settings;
}

const unpack = async (results: Blob) => JSON.parse(await results.text()) as ResultRow[];

export interface MadePlan {
  plan: Plan;
  /** The sends that each segment has to split, even one that is blocked. */
  available: Map<string, number>;
}

export function makePlan(engine: Engine, results: ResultRow[], settings: Settings): MadePlan {
  const { rows, options } = requestFor(results, settings);
  return { plan: engine.plan(rows, options), available: new Map(Object.entries(options.sends)) };
}

/** Yields the plan's segments in pieces, and returns the rest of it. */
export async function* planInPieces({ results, settings }: PackedRequest, engine: Engine) {
  const { plan, available } = makePlan(engine, await unpack(results), settings);
  yield* inPieces(plan.segments);
  return { plan: { ...plan, segments: [] }, available };
}

export async function* drawCampaign(input: PackedRequest & { draw: DrawOptions }, engine: Engine) {
  const { rows, options } = requestFor(await unpack(input.results), input.settings);
  yield;
  return engine.drawCampaign(rows, { ...options, ...input.draw });
}

/** Reads a list and, once its columns are settled, assigns it. Only files and counts come back. */
export async function* assignProspects(
  input: { file: Blob; sheet?: string; split: Split; choices: Partial<ListChoices> },
  engine: Engine,
) {
  const table = await readTable(input.file, { sheet: input.sheet });
  yield;
  const choices = { ...guessChoices(table.header, input.split), ...input.choices };
  const { person, segment, seed = 1 } = choices;
  const read = { header: table.header, choices };
  if (person === undefined || segment === undefined) return { ...read, outcome: null };

  const list = assignList(engine, input.split, table, { person, segment, seed });
  const fileOf = (rows: string[][]) => ({ rows: rows.length - 1, file: csvFile(toCsv(rows)) });
  return {
    ...read,
    outcome: { ...list, assigned: fileOf(list.assigned), leftOut: fileOf(list.leftOut) },
  };
}
