import { parseArgs } from "node:util";
import { outcomes, roles } from "../lib/results/types.ts";

export const help = `Usage: banditscope plan FILE [OPTIONS]

Reads results from a CSV, TSV or xlsx file ("-" for standard input), and splits next
week's sends among the arms. The plan goes to standard output, and the receipt to
standard error.

The plan
  --sends N               Sends in each segment. By default its usual week, or 1000
                          where the file has no dates
  --sends SEGMENT=N       Sends in one segment; repeat it for more. Without a plain
                          N as well, the other segments get none
  --goal GOAL             meetings (the default), or answer for the soonest clear one
  --floor SHARE           What every active arm gets at least; 1% by default
  --burn-limit SHARE      Hold arms with more unsubscribes; 0.5% by default
  --pin ARM=SHARE         Give an arm a fixed share, as in --pin Control=10%
  --archive ARM           Stop sending an arm
  --release ARM           Send an arm although it is over the burn limit
  --add ARM               Try a new arm in every segment
  --rules FILE            JSON with "claims", and "rules" that may name a segment
  --no-gate               Send arms whose claims are not verified

Output
  --format FORMAT         table (the default), json or csv; or --json, or --csv
  --quiet                 Leave out the receipt

Assigning a list of prospects, which prints that list as CSV with a column of arms
  --assign FILE           The list
  --assign-person HEADER  Its column of addresses, if that is not clear
  --assign-segment NAME   Its column of segments, or the segment that all are in
  --assign-sheet NAME     Its sheet, in a workbook
  --seed N                The same list, plan and seed give the same arms; 1 by default

Reading the results. What you leave out is worked out from the file, or asked for
  --column ROLE=HEADER    Repeat it for more; ROLE= says that there is no such column.
                          Roles: ${roles.slice(0, 5).join(", ")},
                          ${roles.slice(5).join(", ")}
  --bookings FILE         Booked meetings, joined by address
  --booking-column ROLE=HEADER
                          Roles: person, cancelled
  --all-in-segment NAME   The segment of every row, in place of a column
  --all-in-arm NAME       The arm of every row, in place of a column
  --outcome EVENT         The reward, in a column of events: ${outcomes.slice(0, 2).join(", ")},
                          ${outcomes.slice(2).join(", ")}
  --repeats WAY           add (the default) or separate, for totals that repeat an arm
  --window-days N         People first reached this recently are pending; 7 by default
  --as-of YYYY-MM-DD      The day the window ends; the file's last date by default
  --date-order ORDER      day-first or month-first
  --decimal-mark MARK     . or ,
  --sheet NAME            The sheet, in a workbook; --booking-sheet for the bookings

Examples
  banditscope plan totals.csv --sends CFO=500 --sends RevOps=300
  banditscope plan messages.csv --bookings bookings.csv --csv > plan.csv`;

const one = { type: "string" } as const;
const many = { type: "string", multiple: true } as const;
const toggle = { type: "boolean" } as const;

const options = {
  sends: many,
  goal: one,
  floor: one,
  "burn-limit": one,
  pin: many,
  archive: many,
  release: many,
  add: many,
  rules: one,
  "no-gate": toggle,
  format: one,
  json: toggle,
  csv: toggle,
  quiet: toggle,
  assign: one,
  "assign-person": one,
  "assign-segment": one,
  "assign-sheet": one,
  seed: one,
  column: many,
  bookings: one,
  "booking-column": many,
  "all-in-segment": one,
  "all-in-arm": one,
  outcome: one,
  repeats: one,
  "window-days": one,
  "as-of": one,
  "date-order": one,
  "decimal-mark": one,
  sheet: one,
  "booking-sheet": one,
};

export function readFlags(args: string[]) {
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file, second] = positionals;
  if (file === undefined) {
    throw new Error('Name a file of results, as in "banditscope plan results.csv". See --help.');
  }
  if (second !== undefined) {
    throw new Error(
      `Give one file of results, not also "${second}". A file of bookings follows --bookings, ` +
        "and a name with spaces needs quotes.",
    );
  }
  return { ...values, file };
}

export type Flags = ReturnType<typeof readFlags>;

export function oneOf<const Value extends string>(
  flag: string,
  text: string,
  values: readonly Value[],
): Value {
  const value = values.find((candidate) => candidate === text);
  if (value) return value;
  throw new Error(`${flag} must be one of ${values.join(", ")}, not "${text}".`);
}

export function wholeNumber(flag: string, text: string): number {
  if (/^\d{1,15}$/.test(text.trim())) return Number(text);
  throw new Error(`${flag} needs a whole number in plain digits, such as 500, not "${text}".`);
}

/** A percentage or a fraction. A fraction above `plausible` was more likely meant as a percentage. */
export function share(flag: string, text: string, plausible = 1): number {
  const [, digits, percent] = /^(\d+\.?\d*|\.\d+)\s*(%?)$/.exec(text.trim()) ?? [];
  const value = Number(percent ? `${digits}e-2` : digits);
  if (!percent && value > plausible) {
    const fraction = value <= 1 ? `, or ${Number(`${digits}e2`)}% if you mean the fraction` : "";
    throw new Error(`${flag} ${text} is not clear. Write ${digits}%${fraction}.`);
  }
  if (value <= 1) return value;
  throw new Error(`${flag} needs a share from 0% to 100%, such as 1% or 0.01, not "${text}".`);
}

/** NAME=VALUE. Only one side is free text, which may have an = of its own. */
export function pair(flag: string, text: string, freeSide: "name" | "value"): [string, string] {
  const at = freeSide === "name" ? text.lastIndexOf("=") : text.indexOf("=");
  if (at < 0) throw new Error(`${flag} needs a name, = and a value, not "${text}". See --help.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

const namesListed = 12;

/** The name, if it is one of `known`. */
export function existing(
  flag: string,
  noun: string,
  name: string,
  known: readonly string[],
): string {
  const found = [name, name.normalize().trim()].find((spelling) => known.includes(spelling));
  if (found !== undefined) return found;
  const names = known.slice(0, namesListed).map((candidate) => JSON.stringify(candidate));
  const more = known.length > namesListed ? ", …" : "";
  throw new Error(
    `${flag}: there is no ${noun} "${name}". Choose from ${names.join(", ")}${more}.`,
  );
}
