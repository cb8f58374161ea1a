import { openAsBlob } from "node:fs";
import { access, constants, readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import type { PlanCampaign } from "../lib/plan/campaign/campaign.ts";
import { readCampaignFile } from "../lib/plan/campaign/file.ts";
import {
  borrowedLabel,
  correctionsFor,
  toRemember,
  typedLabel,
} from "../lib/plan/campaign/reading.ts";
import type { CampaignState } from "../lib/plan/campaign/state.ts";
import type { Import } from "../lib/results/imports.ts";
import {
  describeReceipt,
  Question,
  readResults,
  ResultsError,
  type ReadSettings,
  type Source,
} from "../lib/results/index.ts";
import { openResultsSheet } from "../lib/results/read.ts";
import { shapeOf } from "../lib/results/shape.ts";
import { messageOf } from "../lib/text/problems.ts";
import { meanings, roles } from "../lib/results/types.ts";
import { oneOf, pair, wholeNumber } from "./flags.ts";
import type { Flags } from "./plan-flags.ts";
import { note } from "./terminal.ts";

/** A file on disk is streamed. A pipe can be read only once, so it is held in memory. */
export async function openFile(path: string): Promise<Source> {
  if (path === "-") return buffer(process.stdin);
  try {
    await access(path, constants.R_OK);
    const about = await stat(path);
    if (!about.isFile()) return await readFile(path);
    // The reader tells by a file's age whether its sends are long over.
    return new File([await openAsBlob(path)], basename(path), { lastModified: about.mtimeMs });
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new Error(`Cannot read ${path}: ${cause}.`, { cause: error });
  }
}

/** The flag that sets each of the reader's options, ready for its value. */
function flagFor(option: string): string {
  const [name = "", role] = option.split(".");
  if (role) return `${name === "columns" ? "--column" : "--booking-column"} ${role}=`;
  if (name === "segment" || name === "arm") return `--all-in-${name} `;
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} `;
}

/** So that a header can be copied into a shell and stay text. */
const quoted = (text: string) =>
  /^[\w.,-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** The reader's refusal, with the file's name, and with a question's answers as flags. */
export function refusal(path: string, error: unknown, flagOf = flagFor): unknown {
  if (!(error instanceof ResultsError)) return error;
  if (!(error instanceof Question)) {
    const message = error.message.replace(
      /^(windowDays|asOf|outcome|repeats|totals|subtotals|subjects|automatic|dateOrder|decimalMark|segment|arm) (?=must)/,
      (_, option: string) => flagOf(option),
    );
    return new Error(`${path}: ${message}`);
  }
  const flag = flagOf(error.option);
  const answers = error.choices.map(({ value, label }) => {
    const answer = `  ${[value ?? ""]
      .flat()
      .map((part) => flag + quoted(part))
      .join(" ")}`;
    return label === value ? answer : `${answer}   (${label})`;
  });
  const advice = answers.length > 0 ? ["Add one of these:", ...answers] : [`Add ${flag}…`];
  return new Error([`${path}: ${error.prompt}`, ...advice].join("\n"));
}

function statusesFrom(given: string[]) {
  const statuses = new Map<string, string[]>();
  for (const [status, meaning] of given.map((text) => pair("--status", text, "name"))) {
    const more = meaning === "" ? [] : [oneOf("The meaning in --status", meaning, meanings)];
    statuses.set(status, [...(statuses.get(status) ?? []), ...more]);
  }
  return Object.fromEntries(statuses);
}

function columnsFrom(flag: string, given: string[] = [], known: readonly string[]) {
  const columns: Record<string, string | string[] | null> = {};
  for (const [name, header] of given.map((text) => pair(flag, text, "value"))) {
    const role = oneOf(`The role in ${flag}`, name, known);
    const earlier = columns[role];
    columns[role] = header === "" ? null : earlier ? [earlier, header].flat() : header;
  }
  return columns;
}

/** The reader checks each value, and names the one that is wrong. */
function readSettingsFrom(flags: Flags): ReadSettings {
  const window = flags.windowDays;
  const settings = {
    columns: columnsFrom("--column", flags.column, roles),
    bookingColumns: columnsFrom("--booking-column", flags.bookingColumn, ["person", "cancelled"]),
    windowDays: window === undefined ? undefined : wholeNumber("--window-days", window),
    asOf: flags.asOf,
    segment: flags.allInSegment,
    arm: flags.allInArm,
    outcome: flags.outcome,
    statuses: flags.status && statusesFrom(flags.status),
    repeats: flags.repeats,
    totals: flags.totals,
    subtotals: flags.subtotals,
    subjects: flags.subjects,
    automatic: flags.automatic,
    dateOrder: flags.dateOrder,
    decimalMark: flags.decimalMark,
    sheet: flags.sheet,
    bookingSheet: flags.bookingSheet,
  };
  return JSON.parse(JSON.stringify(settings)) as ReadSettings;
}

/** Reads an export, and prints its receipt. In a campaign, the flags add to its `corrections`. */
export async function readExport(
  path: string,
  flags: Flags,
  corrections?: CampaignState["corrections"],
) {
  const given = readSettingsFrom(flags);
  const name = basename(path);
  const file = await openFile(path);
  const bookings = flags.bookings === undefined ? undefined : await openFile(flags.bookings);
  try {
    const shape = corrections ? shapeOf((await openResultsSheet(file, given)).header) : "";
    const known = correctionsFor(corrections ?? {}, [name])[shape];
    const settings = {
      ...known,
      ...given,
      columns: { ...known?.columns, ...given.columns },
      bookingColumns: { ...known?.bookingColumns, ...given.bookingColumns },
    };
    const keepPeople = corrections !== undefined || flags.assign !== undefined;
    const results = await readResults(file, { ...settings, bookings, keepPeople });
    if (!flags.quiet) note([...describeReceipt(results.receipt), ""]);
    if (results.rows.every(({ sends }) => sends === 0) && results.rows.some((it) => it.pending > 0))
      note([
        "Warning: Everyone is pending. If the export was made later, give its date with --as-of.",
      ]);
    const entry: Import = {
      ...results,
      name,
      importedAt: new Date().toISOString(),
      mode: "replace",
    };
    return {
      entry,
      remember: toRemember(shape, name, settings),
      borrowed:
        corrections && !typedLabel(given) ? borrowedLabel(corrections, shape, name) : undefined,
    };
  } catch (error) {
    throw refusal(path, error);
  }
}

export const isCampaignFile = (path: string): boolean => /\.json$/i.test(path);

export async function openCampaign(path: string): Promise<PlanCampaign> {
  const file = new Blob([(await openFile(path)) as BlobPart]);
  return readCampaignFile(file).catch((cause: unknown) => {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  });
}
