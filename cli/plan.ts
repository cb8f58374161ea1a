import type { Command } from "commander";
import { loadEngine, type Engine } from "../bindings/engine.ts";
import type { Plan } from "../bindings/types/plan.ts";
import { plain } from "../lib/plan/phrase.ts";
import { assignList, guessChoices, type ListChoices } from "../lib/plan/prospects.ts";
import { indexRows } from "../lib/plan/request.ts";
import { splitHeader, splitLines } from "../lib/plan/split.ts";
import { verdictSentence } from "../lib/plan/wording.ts";
import { describeReceipt, readTable, type Results } from "../lib/results/index.ts";
import { toCsv } from "../lib/formats/csv.ts";
import { count, counted } from "../lib/text/format.ts";
import { openFile, readResultsFile, refusal } from "./plan-files.ts";
import { existing, formatOf, wholeNumber } from "./flags.ts";
import { withPlanFlags, type Flags } from "./plan-flags.ts";
import { requestFrom } from "./plan-settings.ts";
import { planTable, warningsOf } from "./plan-table.ts";
import { csv, json, note, print } from "./terminal.ts";

function planJson(plan: Plan, { reward, asOf, rows, receipt }: Results): string {
  const segments = plan.segments.map((it) => ({ ...it, sentence: plain(verdictSentence(it)) }));
  return json({ ...plan, segments, warnings: warningsOf(plan), reward, asOf, rows, receipt });
}

function listChoices(flags: Flags, header: string[], plan: Plan): ListChoices {
  const choices = guessChoices(header, plan);
  const { assignPerson: person, assignSegment: segment, seed = "1" } = flags;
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
  const table = await readTable(await openFile(path), { sheet: flags.assignSheet }).catch(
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
  return csv(toCsv(list.assigned));
}

async function output(flags: Flags): Promise<string> {
  const format = formatOf(flags, flags.assign === undefined ? undefined : "csv");
  const [engine, results] = await Promise.all([loadEngine(), readResultsFile(flags)]);
  const { rows, options } = await requestFrom(flags, results.rows);
  const plan = engine.plan(rows, options);

  if (!flags.quiet) note([...describeReceipt(results.receipt), ""]);
  if (results.rows.every(({ sends }) => sends === 0) && results.rows.some((row) => row.pending > 0))
    note([
      "Warning: Everyone is pending, so the plan uses no results. If the export was made later, give its date with --as-of.",
    ]);
  if (format === "table") return planTable(plan, indexRows(rows), results.reward);
  if (format === "json") return planJson(plan, results);
  note(warningsOf(plan).map((warning) => `Warning: ${warning}`));
  if (flags.assign !== undefined) return assigned(engine, plan, flags.assign, flags);
  return csv(toCsv([splitHeader, ...splitLines(plan.segments)]));
}

function onlyFile([file, second]: string[]): string {
  if (file === undefined) {
    throw new Error('Name a file of results, as in "banditscope plan results.csv". See --help.');
  }
  if (second === undefined) return file;
  throw new Error(
    `Give one file of results, not also "${second}". A file of bookings follows --bookings, ` +
      "and a name with spaces needs quotes.",
  );
}

export function addPlan(program: Command): void {
  const command = program
    .command("plan")
    .summary("Split next week's sends, from a file of results")
    .description(
      "Reads results, and splits next week's sends among the arms. The plan goes to standard " +
        "output, and the receipt to standard error.",
    )
    .usage("<file> [options]")
    .argument("[file...]", 'A CSV, TSV or xlsx file; "-" for standard input');
  withPlanFlags(command).action(async (files: string[], flags: Omit<Flags, "file">) => {
    await print(await output({ ...flags, file: onlyFile(files) }));
  });
}
