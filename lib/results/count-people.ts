import { isAddress, PersonKey } from "./address.ts";
import { CellCache } from "./cell-cache.ts";
import { Counter } from "./counter.ts";
import { endOfDate } from "./dates.ts";
import { choicesOf, Question, ResultsError } from "./errors.ts";
import { flagOf, happeningOf, type Flag, type Happening } from "./flags.ts";
import { BOUNCE_CAUSE, coreName, outcomeOf, UNSENT_CAUSE } from "./headers.ts";
import type { Spelling } from "./labels.ts";
import type { Layout } from "./layout.ts";
import { isMissing } from "./numbers.ts";
import { Mark, NO_GROUP, People } from "./people.ts";
import type { Profile } from "./profile.ts";
import type { Reason } from "./receipt.ts";
import type { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import type { Group } from "./tally.ts";
import { outcomes, type Outcome, type ReadSettings } from "./types.ts";
import { counted, listed, quoted } from "./words.ts";

interface FlagColumns {
  columns: Profile[];
  cache: CellCache<boolean | undefined>;
}

const flagColumns = (columns: Profile[], flag: Flag): FlagColumns => ({
  columns,
  cache: new CellCache((cell) => flagOf(cell, flag)),
});

const MARKS: Partial<Record<Happening, number>> = Mark;

/** Counts a file in which each row is a recipient, a message or an event. */
export class PeopleCounter extends Counter {
  readonly people = new People();
  mixedArms = 0;
  private readonly key = new PersonKey();
  private readonly isEventLog: boolean;
  private readonly wantsAddresses: boolean;
  /** The index of a column that says why mail was not sent, or -1. */
  private readonly unsentCause: number;
  private readonly sent: FlagColumns;
  private readonly bounced: FlagColumns;
  private readonly rewarded: FlagColumns;
  private readonly unsubscribed: FlagColumns;
  private readonly happenings = new CellCache((cell) => this.happening(cell));
  private readonly seen = new Set<Happening>();
  private readonly unknownNames = new Set<string>();
  /** With no column for the person, each row is someone new, so only their number is kept. */
  private readonly strangers = new Map<Group, Map<number, number>>();

  constructor(sheet: Sheet, layout: Layout, settings: ReadSettings) {
    super(sheet, layout, settings);
    const { columns } = layout;
    const outcome = outcomeOf(columns.meetings[0]?.header ?? "");
    this.isEventLog = layout.kind === "events";
    this.wantsAddresses = columns.person[0]?.holdsAddresses ?? false;
    this.unsentCause = sheet.header.findIndex((name) => UNSENT_CAUSE.test(coreName(name)));
    this.sent = flagColumns(columns.sends, "sends");
    this.bounced = flagColumns(columns.bounces, "bounces");
    this.rewarded = flagColumns(
      columns.meetings,
      outcome && outcome !== "visit" ? outcome : "meeting",
    );
    this.unsubscribed = flagColumns(columns.unsubscribes, "unsubscribes");
  }

  protected count(row: Scanner, segment: Spelling, arm: Spelling): Reason | undefined {
    const personColumn = this.columns.person[0];
    const identity = personColumn ? this.key.read(row, personColumn.index) : "id";
    const anonymous = identity === "nothing" || (identity === "id" && this.wantsAddresses);
    if (identity !== "address" && (anonymous || arm.odd || segment.odd || row.count === 1)) {
      const reason = this.notData(row, segment, arm);
      if (reason ?? anonymous) return reason ?? "noAddress";
    }

    const eventColumn = this.columns.event[0];
    const happening = eventColumn ? this.happenings.read(row, eventColumn.index) : "delivered";
    const sends = this.sends(row);
    const bounces = this.yeses(row, this.bounced);
    // With a column for each step, a later step may bounce after an earlier one arrived.
    const bounced = (bounces > 0 && bounces >= sends) || happening === "bounce";
    const sent = sends > 0 && happening !== "unsent";
    let marks = eventColumn ? (MARKS[happening] ?? 0) : 0;
    if (this.yeses(row, this.rewarded) > 0) marks |= Mark.rewarded;
    if (this.yeses(row, this.unsubscribed) > 0) marks |= Mark.unsubscribe;
    // A message that was never sent may bear the date on which it is due.
    const day = sent ? this.day(row) : 0;
    if (this.faults.length > 0)
      return identity === "address" ? undefined : this.notData(row, segment, arm);

    // In a log only some events are messages. Anywhere else, any status implies one.
    const mail =
      !this.isEventLog || happening === "delivered"
        ? "delivered"
        : happening === "sent"
          ? "sent"
          : undefined;
    let reason: Reason | undefined;
    if (bounced) reason = "bounced";
    else if (!sent) reason = "unsent";
    else if (mail && arm.text === "") reason = "noArm";

    if (!personColumn) {
      if (!reason) this.addStranger(this.tally.group(segment.id, arm.id), day, marks);
      return reason;
    }
    const { people } = this;
    const person = people.findOrAdd(this.key);
    // A follow-up that was not sent because its recipient had booked or left still says so.
    if (marks) people.mark(person, marks);
    if (this.isEventLog && bounced) people.addMail(person, "bounce");
    if (reason) return reason;
    people.addRow(person);
    if (mail) {
      if (this.isEventLog) people.addMail(person, mail);
      this.addMessage(person, this.tally.group(segment.id, arm.id), day, this.step(row));
    }
    return undefined;
  }

  /** Whether any message got through to this person. */
  wasReached(person: number): boolean {
    const { people } = this;
    if (people.group(person) === NO_GROUP) return false;
    if (!this.isEventLog) return true;
    const delivered = people.mail(person, "delivered");
    if (delivered === 0 && this.seen.has("delivered")) return false;
    // A bounce can follow a delivery, so there must be a message that no bounce accounts for.
    return Math.max(delivered, people.mail(person, "sent")) > people.mail(person, "bounce");
  }

  /** The event or status that is the reward, if the file has no better source of one. */
  rewardedEvent(hasBookings: boolean): Outcome | undefined {
    if (this.columns.event.length === 0) return undefined;
    if (this.settings.outcome) return this.settings.outcome;
    if (this.columns.meetings.length > 0) return undefined;
    const present = outcomes.filter((outcome) => this.seen.has(outcome));
    if (hasBookings || present.includes("meeting")) return "meeting";
    if (present.length === 1) return present[0];
    const prompt =
      present.length > 0
        ? "The file has no meetings but several other outcomes. Add the file of bookings, or choose the outcome to count."
        : "No event or status is a meeting, reply, click or conversion. Add the file of bookings.";
    throw new Question(prompt, "outcome", choicesOf(present));
  }

  /** Adds each person to the tally, once. */
  finish(event: Outcome | undefined): void {
    const { people, tally, ledger } = this;
    const reward = Mark.rewarded | Mark.booked | (event ? Mark[event] : 0);
    const unsubscribe =
      this.columns.unsubscribes.length > 0 || this.seen.has("unsubscribe") ? 1 : NaN;
    const add = (group: Group, day: number, marks: number, count: number) => {
      const left = marks & Mark.unsubscribe ? count : 0;
      tally.add(group, day, count, marks & reward ? count : 0, left * unsubscribe);
      ledger.counted += count;
    };
    for (const [group, counts] of this.strangers)
      for (const [key, count] of counts) add(group, key >> 8, key & 255, count);
    this.refuseBareTotals();

    let [repeats, undelivered, mixedSegments] = [0, 0, 0];
    for (let person = 0; person < people.size; person++) {
      const group = this.wasReached(person) && tally.groups[people.group(person)];
      if (!group) {
        undelivered += people.rows(person);
        continue;
      }
      const marks = people.marks(person);
      add(group, people.day(person), marks, 1);
      repeats += people.rows(person) - 1;
      if (marks & Mark.mixedArms) this.mixedArms++;
      if (marks & Mark.mixedSegments) mixedSegments++;
    }
    ledger.leaveOutMany("repeat", repeats);
    ledger.leaveOutMany("undelivered", undelivered);
    this.noteMixed(this.mixedArms, "got more than one arm");
    this.noteMixed(mixedSegments, "appeared in more than one segment");
    if (this.unknownNames.size > 0)
      this.notes.push(
        `These events or statuses were not taken for any outcome: ${listed([...this.unknownNames])}.`,
      );
  }

  private sends(row: Scanner): number {
    if (this.sent.columns.length > 0) return this.yeses(row, this.sent);
    return this.unsentCause < 0 || isMissing(row.text(this.unsentCause)) ? 1 : 0;
  }

  private yeses(row: Scanner, { columns, cache }: FlagColumns): number {
    let yes = 0;
    for (const column of columns) {
      const flag = cache.read(row, column.index, endOfDate(row, column.index));
      if (flag === undefined && !BOUNCE_CAUSE.test(column.name))
        this.fault(
          column,
          `is ${quoted(row.text(column.index))}, which is not a yes, a no, a count or a date`,
        );
      else if (flag !== false) yes++;
    }
    return yes;
  }

  private happening(cell: string): Happening {
    const happening = happeningOf(cell);
    if (happening) this.seen.add(happening);
    else if (cell.trim() !== "" && this.unknownNames.size < 10 && !isAddress(cell))
      this.unknownNames.add(quoted(cell.trim()));
    return happening ?? "other";
  }

  private addStranger(group: Group, day: number, marks: number): void {
    let counts = this.strangers.get(group);
    if (!counts) this.strangers.set(group, (counts = new Map<number, number>()));
    const key = (day << 8) | marks;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  private addMessage(person: number, group: Group, day: number, step: number): void {
    const { people } = this;
    const known = people.group(person);
    const earlier = known === NO_GROUP ? undefined : this.tally.groups[known];
    if (earlier && earlier !== group) {
      if (earlier.arm !== group.arm) people.mark(person, Mark.mixedArms);
      if (earlier.segment !== group.segment) people.mark(person, Mark.mixedSegments);
    }
    people.offerSend(person, group.id, day, step);
  }

  /** One row for each arm and nothing to say how many were sent is a table of totals with a column missing. */
  private refuseBareTotals(): void {
    const { sends } = this.columns;
    const bare = sends.length === 0 && this.settings.columns?.sends === undefined;
    if (bare && this.strangers.size > 0 && this.strangers.size === this.ledger.counted)
      throw new ResultsError(
        "Each arm has one row, but no column holds the number of sends. Add one.",
      );
  }

  private noteMixed(count: number, what: string): void {
    if (count > 0)
      this.notes.push(
        `${counted(count, "person", "people")} ${what}, and ${count === 1 ? "counts" : "each counts"} once, under the first.`,
      );
  }
}
