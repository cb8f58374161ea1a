import { PersonKey } from "./address.ts";
import { CellCache } from "./cell-cache.ts";
import type { PeopleCounter } from "./count-people.ts";
import { readings, UNDATED } from "./dates.ts";
import { choicesOf, Problems, Question, ResultsError } from "./errors.ts";
import { flagOf } from "./flags.ts";
import { Mark } from "./people.ts";
import { personColumns, profilesOf, type Profile } from "./profile.ts";
import { describeLines, Ledger, NAMED_LINES, type Reason } from "./receipt.ts";
import type { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import type { ReadSettings } from "./types.ts";
import { counted, quoted } from "./words.ts";

const CANCELLED = /^(?:cancell?ed|cancell?ation|cancel|storniert)(?: at| on| date)?$/;
const STATUS = /^(?:(?:booking|event|meeting) )?(?:status|state|outcome)$/;
const BOOKING_WORDS = /\b(?:invitee|attendee|booking|booked|meeting|start|cancell?ed|scheduled)\b/;

/** Whether a file is a list of bookings: addresses, with nothing about what was sent. */
export function looksLikeBookings(sheet: Sheet): boolean {
  const columns = profilesOf(sheet);
  const aboutMail = columns.some(
    ({ ranks }) =>
      ranks.arm === 0 || (ranks.sends ?? ranks.bounces ?? ranks.unsubscribes) !== undefined,
  );
  const aboutMeetings =
    columns.length === 1 || columns.some(({ name }) => BOOKING_WORDS.test(name));
  const hasOutcomes = columns.some(
    (column) => column.ranks.meetings !== undefined && !column.holdsDates,
  );
  return !aboutMail && !hasOutcomes && aboutMeetings && personColumns(columns).length > 0;
}

/** Runs a step on the bookings, so that a refusal says which of the two files it is about. */
export async function aboutBookings<Result>(step: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    const prefix = "In the bookings file: ";
    if (error instanceof Question)
      throw new Question(prefix + error.prompt, error.option, error.choices);
    throw error instanceof ResultsError
      ? new ResultsError(prefix + error.summary, error.problems)
      : error;
  }
}

export interface BookingColumns {
  person: number;
  cancelled: number[];
  /** Columns of yes and no, in a list of people of whom only some booked. */
  booked: number[];
  created: number | undefined;
}

export function bookingColumns(
  sheet: Sheet,
  chosen: ReadSettings["bookingColumns"] = {},
): BookingColumns {
  const columns = profilesOf(sheet);
  const named = (pattern: RegExp) => columns.filter(({ name }) => pattern.test(name));
  const indexes = (found: Profile[]) => found.map(({ index }) => index);

  let cancelled = indexes(named(CANCELLED).length > 0 ? named(CANCELLED) : named(STATUS));
  if (chosen.cancelled !== undefined)
    cancelled =
      chosen.cancelled === null
        ? []
        : [sheet.columnNamed(chosen.cancelled, "bookingColumns.cancelled")];
  const booked = indexes(
    columns.filter((column) => column.ranks.meetings === 0 && column.holdsFlags),
  );
  const created = named(/\bcreated\b|^booked (?:at|on)$/)[0]?.index;
  if (chosen.person !== undefined)
    return {
      person: sheet.columnNamed(chosen.person, "bookingColumns.person"),
      cancelled,
      booked,
      created,
    };

  // A file with no bookings yet has only its header to go by.
  const people = sheet.sample.length > 0 ? personColumns(columns) : columns.slice(0, 1);
  if (people[0] && people.length === 1)
    return { person: people[0].index, cancelled, booked, created };
  throw new Question(
    "Which column holds the address of the person who booked?",
    "bookingColumns.person",
    choicesOf(people.length > 0 ? people.map(({ header }) => header) : sheet.header),
  );
}

/** Read either way round, and by more than the day that two tools' time zones can differ. */
function isBefore(date: string, day: number): boolean {
  const days = Object.values(readings(date)).filter((reading) => reading >= 0);
  return day !== UNDATED && days.length > 0 && Math.max(...days) < day - 1;
}

/** Marks the people who booked, and accounts for every booking. */
export class BookingJoin {
  readonly ledger = new Ledger();
  readonly problems = new Problems();
  private readonly early: number[] = [];
  private readonly key = new PersonKey();
  private readonly flags = new CellCache((cell) => flagOf(cell, "cancelled"));
  private readonly sheet: Sheet;
  private readonly columns: BookingColumns;
  private readonly counter: PeopleCounter;

  constructor(sheet: Sheet, columns: BookingColumns, counter: PeopleCounter) {
    this.sheet = sheet;
    this.columns = columns;
    this.counter = counter;
  }

  take(row: Scanner): void {
    this.ledger.read++;
    const overflow = this.sheet.overflow(row);
    if (overflow) this.problems.add(row.line, overflow);
    const reason = this.join(row);
    if (reason) this.ledger.leaveOut(reason, row.line);
    else this.ledger.counted++;
  }

  /** Such a booking still counts, since the export may begin after the person's first message. */
  get notes(): string[] {
    const rows = this.early.length;
    if (rows === 0) return [];
    const lines = describeLines({ rows, lines: this.early.slice(0, NAMED_LINES) });
    return [
      `Made before the person's first message in this file, yet counted: ${counted(rows, "booking")} (${lines}). Remove any that this campaign did not bring.`,
    ];
  }

  private join(row: Scanner): Reason | undefined {
    const { people } = this.counter;
    const identity = this.key.read(row, this.columns.person);
    const person = identity === "nothing" ? -1 : people.find(this.key);
    if (identity !== "address" && person < 0) return identity === "id" ? "unmatched" : "noAddress";
    for (const column of this.columns.cancelled) {
      const cancelled = this.flags.read(row, column);
      if (cancelled) return "cancelled";
      if (cancelled === undefined)
        this.problems.add(
          row.line,
          `${quoted(this.sheet.header[column] ?? "")} is ${quoted(row.text(column))}, which does not say whether the booking was cancelled`,
        );
    }
    const { booked, created } = this.columns;
    if (
      booked.length > 0 &&
      booked.every((column) => flagOf(row.text(column), "meeting") === false)
    )
      return "notBooked";
    if (person < 0 || !this.counter.wasReached(person)) return "unmatched";
    if (people.marks(person) & Mark.booked) return "repeat";
    people.mark(person, Mark.booked);
    if (created !== undefined && isBefore(row.text(created), people.day(person)))
      this.early.push(row.line);
    return undefined;
  }
}
