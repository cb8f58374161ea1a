import { loadEngine, type Engine } from "../bindings/engine.ts";
import type { Plan } from "../bindings/types/plan.ts";
import { plain } from "../lib/plan/phrase.ts";
import { assignList, guessChoices, type ListChoices } from "../lib/plan/prospects.ts";
import { indexRows } from "../lib/plan/request.ts";
import { splitHeader, splitLines } from "../lib/plan/split.ts";
import { refusalText, verdictSentence } from "../lib/plan/wording.ts";
import { describeReceipt, readTable, type Results } from "../lib/results/index.ts";
import { toCsv, type CsvCell } from "../lib/formats/csv.ts";
import { count, counted } from "../lib/text/format.ts";
import type { Command } from "./command.ts";
import { openFile, readResultsFile, refusal } from "./plan-files.ts";
import { existing, help, oneOf, readFlags, wholeNumber, type Flags } from "./plan-flags.ts";
import { requestFrom } from "./plan-settings.ts";
import { planTable, warningsOf } from "./plan-table.ts";
import { safeLine, safeText } from "./terminal.ts";

function note(lines: string[]): void {
  process.stderr.write(lines.map((line) => `${safeLine(line)}\n`).join(""));
}

/** A file gets each cell as it is. Only a terminal needs control characters spelt out. */
function csv(rows: CsvCell[][]): string {
  return process.stdout.isTTY ? safeText(toCsv(rows)) : toCsv(rows);
}

function json(plan: Plan, { reward, asOf, rows, receipt }: Results): string {
  const segments = plan.segments.map((it) => ({ ...it, sentence: plain(verdictSentence(it)) }));
  const whole = { ...plan, segments, warnings: warningsOf(plan), reward, asOf, rows, receipt };
  return `${safeText(JSON.stringify(whole, null, 2))}\n`;
}

function formatOf(flags: Flags) {
  const asked = new Set(
    [flags.format ?? [], flags.json ? "json" : [], flags.csv ? "csv" : []].flat(),
  );
  if (flags.assign !== undefined) asked.add("csv");
  if (asked.size > 1) throw new Error(`The output cannot be both ${[...asked].join(" and ")}.`);
  return oneOf("--format", [...asked][0] ?? "table", ["table", "json", "csv"]);
}

function listChoices(flags: Flags, header: string[], plan: Plan): ListChoices {
  const choices = guessChoices(header, plan);
  const { "assign-person": person, "assign-segment": segment, seed = "1" } = flags;
  if (person !== undefined) {
    choices.person = header.indexOf(existing("--assign-person", "column", person, header));
  }
  if (segment !== undefined) {
    const known = [...header, ...plan.segments.map(({ id }) => id)];
    const name = existing("--assign-segment", "column or segment", segment, known);
    choices.segment = header.includes(name) ? header.indexOf(name) : { all: name };
  }
  const unclear = (what: string, advice: string) =>
    new Error(
      `Which column of the list has the ${what}? It has ${header.map((name) => JSON.stringify(name)).join(", ")}. ${advice}`,
    );
  if (choices.person === undefined) throw unclear("addresses", "Name it with --assign-person.");
  if (choices.segment === undefined) {
    throw unclear("segments", "Name it, or the segment that all are in, with --assign-segment.");
  }
  return { person: choices.person, segment: choices.segment, seed: wholeNumber("--seed", seed) };
}

async function assigned(engine: Engine, plan: Plan, path: string, flags: Flags): Promise<string> {
  const table = await readTable(await openFile(path), { sheet: flags["assign-sheet"] }).catch(
    (error: unknown) => {
      throw refusal(path, error, () => "--assign-sheet ");
    },
  );
  const list = assignList(engine, plan, table, listChoices(flags, table.header, plan));
  const people = list.assigned.length - 1;
  if (people === 0)
    throw new Error([`${path}: nobody could be given an arm.`, ...list.notes].join("\n"));
  const receipt = `${path}: ${counted(table.rows.length, "row")} read, and ${count(people)} given an arm.`;
  note(flags.quiet ? list.notes : [receipt, ...list.notes]);
  return csv(list.assigned);
}

async function output(args: string[]): Promise<string> {
  const flags = readFlags(args);
  const format = formatOf(flags);
  const [engine, results] = await Promise.all([loadEngine(), readResultsFile(flags)]);
  const { rows, options } = await requestFrom(flags, results.rows);
  const plan = engine.plan(rows, options);

  if (!flags.quiet) note([...describeReceipt(results.receipt), ""]);
  if (results.rows.every(({ sends }) => sends === 0) && results.rows.some((row) => row.pending > 0))
    note([
      "Warning: Everyone is pending, so the plan uses no results. If the export was made later, give its date with --as-of.",
    ]);
  if (format === "table") return planTable(plan, indexRows(rows), results.reward);
  if (format === "json") return json(plan, results);
  note(warningsOf(plan).map((warning) => `Warning: ${warning}`));
  if (flags.assign !== undefined) return assigned(engine, plan, flags.assign, flags);
  return csv([splitHeader, ...splitLines(plan.segments)]);
}

export const planCommand: Command = {
  summary: "Split next week's sends, from a file of results",
  help,

  async run(args) {
    const text = await output(args).catch((error: unknown) => {
      // A message may quote the file.
      throw error instanceof Error ? new Error(safeText(refusalText(error.message))) : error;
    });
    process.stdout.on("error", (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early.
      if (error.code === "EPIPE") return;
      note([`banditscope: The plan could not be written: ${error.message}`]);
      process.exitCode = 1;
    });
    process.stdout.write(text);
  },
};
