import type { Engine } from "../../../bindings/engine.ts";
import type { DrawOptions, ResultRow, Split } from "../../../bindings/types/plan.ts";
import { readTable, type Results } from "../../../lib/results/index.ts";
import { csvFile, toCsv } from "../../../lib/formats/csv.ts";
import { answer } from "../../../lib/plan/answers.ts";
import { reviewWeeks } from "../../../lib/plan/history.ts";
import {
  columnsToRemember,
  listChoices,
  type ListColumns,
} from "../../../lib/plan/list-columns.ts";
import { assignList, filesByArm, type ListChoices } from "../../../lib/plan/prospects.ts";
import { requestFor } from "../../../lib/plan/request.ts";
import type { KeptPlan, Settings } from "../../../lib/plan/settings.ts";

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

/** Yields the plan's segments in pieces, and returns the rest of the answers. */
export async function* answerInPieces({ results, settings }: PackedRequest, engine: Engine) {
  const answers = answer(engine, await unpack(results), settings);
  yield* inPieces(answers.plan.segments);
  return { ...answers, plan: { ...answers.plan, segments: [] } };
}

export async function* reviewKept(input: { results: Blob; kept: KeptPlan[] }, engine: Engine) {
  const rows = await unpack(input.results);
  yield;
  return reviewWeeks(engine, input.kept, rows);
}

export async function* drawCampaign(input: PackedRequest & { draw: DrawOptions }, engine: Engine) {
  const { rows, options } = requestFor(await unpack(input.results), input.settings);
  yield;
  return engine.drawCampaign(rows, { ...options, ...input.draw });
}

interface ListInput {
  file: Blob;
  sheet?: string;
  split: Split;
  choices: Partial<ListChoices>;
  /** The columns of the campaign's last list. */
  remembered: ListColumns | null;
  imports: Results[];
  /** Every arm, with its parts. */
  rows: ResultRow[];
}

/** Reads a list and, once its columns are settled, assigns it. Only files and counts come back. */
export async function* assignProspects(input: ListInput, engine: Engine) {
  const { split, imports, rows } = input;
  const table = await readTable(input.file, { sheet: input.sheet });
  yield;
  const choices = { ...listChoices(table.header, split, input.remembered), ...input.choices };
  const { person, segment, seed = 1 } = choices;
  const read = { header: table.header, choices };
  if (person === undefined || segment === undefined) return { ...read, outcome: null };

  const list = assignList(engine, split, table, { person, segment, seed }, { imports, rows });
  const fileOf = (lines: string[][]) => ({ rows: lines.length - 1, file: csvFile(toCsv(lines)) });
  return {
    ...read,
    outcome: {
      ...list,
      assigned: fileOf(list.assigned),
      leftOut: fileOf(list.leftOut),
      byArm: filesByArm(list).map((it) => ({ ...it, ...fileOf(it.rows) })),
      columns: columnsToRemember(table.header, { person, segment }),
    },
  };
}
