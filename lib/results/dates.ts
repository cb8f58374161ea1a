import { CellCache } from "./cell-cache.ts";
import { Question } from "./errors.ts";
import { isMissing, plainDigits } from "./numbers.ts";
import type { Scanner } from "./scanner.ts";
import type { DateOrder } from "./types.ts";
import { quoted } from "./words.ts";

// A day is a whole number of days since 1970. A time of day and its zone are ignored: the date
// stands as the sender's tool wrote it.
const DAY_MS = 86_400_000;
const SPREADSHEET_EPOCH = -25_569;

/** Later than any real day, so that a dated row is always the earlier of two. */
export const UNDATED = 1_000_000;

export const formatDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** Day 0 was a Thursday. */
export const mondayOf = (day: number): number => day - ((day + 3) % 7);

function dayOf(year: number, month: number, day: number): number {
  if (year < 100) year += 2000;
  const date = new Date(Date.UTC(year, month - 1, day));
  const real = year > 1970 && year < 2200 && date.getUTCMonth() === month - 1 && day <= 31;
  return real ? date.getTime() / DAY_MS : NaN;
}

const monthNames = new Map<string, string[]>();

function monthNumber(word: string): number {
  for (const locale of ["en", "de", "fr", "es", "it", "nl", "pt"]) {
    let names = monthNames.get(locale);
    if (!names) {
      const format = new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC" });
      names = Array.from({ length: 12 }, (_, month) =>
        format.format(Date.UTC(2000, month)).toLowerCase(),
      );
      monthNames.set(locale, names);
    }
    const [month, other] = names.flatMap((name, index) => (name.startsWith(word) ? [index] : []));
    if (month !== undefined && other === undefined) return month + 1;
  }
  return NaN;
}

const TIME =
  /(?:t|\bat |\b)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\b\.?)?(?: ?(?:z|[a-z]{1,3}t|utc)\b)?(?: ?[+-]\d\d(?::?\d\d)?)?(?: \(.*\))?/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;

/** A date read both ways round. The two are equal unless it is written like 03/04/2026; NaN is no date. */
export function readings(cell: string): Record<DateOrder, number> {
  const both = (day: number) => ({ "day-first": day, "month-first": day });
  if (cell.length > 80) return both(NaN);
  const text = cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(TIME, " ")
    .replace(/^[ ,-]+|[ ,-]+$/g, "")
    .replace(WEEKDAY, "");
  const parts = (pattern: RegExp) => pattern.exec(text)?.slice(1).map(Number);

  const iso = parts(/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/) ?? parts(/^(20\d\d)(\d\d)(\d\d)$/);
  if (iso) return both(dayOf(...(iso as [number, number, number])));
  const [first = 0, second = 0, year] = parts(/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/) ?? [];
  if (year !== undefined)
    return { "day-first": dayOf(year, second, first), "month-first": dayOf(year, first, second) };
  const [weekYear, week = 0] = parts(/^(\d{4})-?w(0?[1-9]|[1-4]\d|5[0-3])$/) ?? [];
  // The first ISO week of a year is the one that holds 4 January.
  if (weekYear) return both(mondayOf(dayOf(weekYear, 1, 4)) + 7 * (week - 1));
  const [seconds] = parts(/^([1-4]\d{9})(?:\d{3}|\.\d+)?$/) ?? [];
  if (seconds) return both(Math.floor(seconds / 86_400));
  const [serial] = parts(/^([45]\d{4})(?:[.,]\d+)?$/) ?? [];
  if (serial) return both(serial + SPREADSHEET_EPOCH);

  const named =
    /^(?<month>\p{L}{3,})\.?[ -](?<day>\d\d?)(?:st|nd|rd|th)?[, -]+(?<year>\d{4}|\d\d)$/u.exec(
      text,
    ) ??
    /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ /-](?:de )?(?<month>\p{L}{3,})[.,]?[ /-](?:de )?(?<year>\d{4}|\d\d)$/u.exec(
      text,
    );
  const { day, month, year: namedYear } = named?.groups ?? {};
  return both(month ? dayOf(Number(namedYear), monthNumber(month), Number(day)) : NaN);
}

export const isDate = (cell: string): boolean =>
  Object.values(readings(cell)).some((day) => day >= 0);

/** Where a timestamp's date ends and its time begins, so that one day's cells share a cache entry. */
export function endOfDate(row: Scanner, column: number): number {
  const { bytes } = row;
  const end = row.ends[column] ?? 0;
  const start = row.starts[column] ?? 0;
  if (end - start <= "2026-11-30".length) return end;
  const isIso =
    end - start > 13 &&
    bytes[start + 4] === 45 &&
    bytes[start + 7] === 45 &&
    bytes[start + 13] === 58;
  if (isIso) return start + "2026-11-30T".length;
  let digits = 0;
  let run = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    // With fewer digits before the hour, the year is still to come: "Nov 9 09:30 2026".
    if (byte === 58) return run <= 2 && digits - run >= 5 ? at - run : end;
    if (byte >= 48 && byte <= 57) {
      digits++;
      run++;
    } else run = 0;
  }
  return end;
}

/** The only order in which a date is real, if there is just one. */
function orderProvedBy(days: Record<DateOrder, number>): DateOrder | undefined {
  const dayFirst = days["day-first"] >= 0;
  if (dayFirst === days["month-first"] >= 0) return undefined;
  return dayFirst ? "day-first" : "month-first";
}

/** Reads the dates of one file, in which all must be written the same way round. */
export class Dates {
  /** Given by the user or proved by a date such as 25/11/2026. */
  order: DateOrder | undefined;
  /** The first date that was taken as day-first for want of proof. */
  private assumed: { text: string; line: number } | undefined;
  private readonly cache = new CellCache((text, line) => this.interpret(text, line));
  private readonly sample: string[][];

  constructor(sample: string[][], order?: DateOrder) {
    this.sample = sample;
    this.order = order;
  }

  /** The day, UNDATED for an empty cell, or NaN. */
  read(row: Scanner, column: number): number {
    const seconds = plainDigits(row, column);
    if (seconds >= 1e9 && seconds < 5e9) return Math.floor(seconds / 86_400);
    return this.cache.read(row, column, endOfDate(row, column));
  }

  /** Whether a late date proved that the earlier ones were taken the wrong way round. */
  get misread(): boolean {
    return this.assumed !== undefined && this.order === "month-first";
  }

  askIfUnproved(): void {
    if (!this.assumed || this.order) return;
    const { text, line } = this.assumed;
    const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
    throw new Question(
      `Line ${line} has the date ${quoted(text)}, which is ambiguous. Which day is it?`,
      "dateOrder",
      Object.entries(readings(text)).map(([value, day]) => ({
        value,
        label: format.format(day * DAY_MS),
      })),
    );
  }

  private interpret(text: string, line: number): number {
    if (isMissing(text) || text.startsWith("0000-00-00")) return UNDATED;
    const days = readings(text);
    if (!this.order && !Object.is(days["day-first"], days["month-first"])) {
      this.order = orderProvedBy(days);
      if (!this.order && !this.assumed) {
        this.order = this.sample.flat().map(readings).map(orderProvedBy).find(Boolean);
        if (!this.order) this.assumed = { text, line };
      }
    }
    return days[this.order ?? "day-first"];
  }
}
