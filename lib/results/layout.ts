import { choicesOf, Question, ResultsError } from "./errors.ts";
import { happeningOf } from "./flags.ts";
import { BOUNCE_CAUSE, DELIVERED, EVENT_LOG, outcomeOf } from "./headers.ts";
import { personColumns, profilesOf, type Profile } from "./profile.ts";
import type { Sheet } from "./sheet.ts";
import { roles, type ReadSettings, type Results, type Role } from "./types.ts";
import { listed, plainWords, quoted } from "./words.ts";

/** What one row of a file is. A row of `people` is a recipient or one message to a recipient. */
export type RowKind = "totals" | "people" | "events";

export interface Layout {
  kind: RowKind;
  columns: Record<Role, Profile[]>;
  /** The number of a message within its sequence. */
  step: Profile | undefined;
  /** The date on which a row's running totals were taken. */
  snapshot: Profile | undefined;
  /** What must be settled before counting, most important first. */
  doubts: ResultsError[];
  notes: string[];
}

const MEANINGS: Record<Role, string> = {
  arm: "the arm (the version that was sent)",
  segment: "the segment",
  sends: "the sends",
  meetings: "the outcome to count",
  unsubscribes: "the unsubscribes",
  person: "the recipient",
  date: "the date sent",
  bounces: "the bounces",
  event: "the event or status",
};

/** No sequence sends one person this many messages. */
const MOST_STEPS = 50;

const SNAPSHOT = /^(?:as (?:of|at)|snapshot|export(?:ed)?)(?: date| at| on)?$/;
const RUNNING = /\b(?:cumulative|to date|so far)\b/;

const headersOf = (columns: Profile[]) => columns.map(({ header }) => header);
const namesIn = (columns: Profile[]) => listed(headersOf(columns).map(quoted));

function lowest(columns: Profile[], rank: (column: Profile) => number | undefined): Profile[] {
  const best = Math.min(...columns.map((column) => rank(column) ?? Infinity));
  return columns.filter((column) => rank(column) === best);
}

/** Decides which column plays which role, from the user's choices, the names and the values. */
export function guessLayout(sheet: Sheet, settings: ReadSettings, hasBookings: boolean): Layout {
  return new Guess(sheet, settings).complete(hasBookings);
}

export function headersByRole({ columns }: Layout): Results["columns"] {
  const used = roles.filter((role) => columns[role].length > 0);
  return Object.fromEntries(used.map((role) => [role, headersOf(columns[role])]));
}

class Guess {
  private kind: RowKind = "people";
  private readonly columns = Object.fromEntries(
    roles.map((role): [Role, Profile[]] => [role, []]),
  ) as Layout["columns"];
  private readonly given = new Set<Role>();
  private readonly doubts = new Map<Role, ResultsError>();
  private readonly notes: string[] = [];
  private readonly all: Profile[];
  private readonly headerLine: number;
  private readonly sampled: number;
  private readonly isSampledWhole: boolean;

  constructor(sheet: Sheet, settings: ReadSettings) {
    this.all = profilesOf(sheet);
    this.headerLine = sheet.headerLine;
    this.sampled = sheet.sample.length;
    this.isSampledWhole = sheet.isSampledWhole;
    for (const role of roles) {
      const typed = (role === "arm" || role === "segment") && settings[role] !== undefined;
      const choice = typed ? null : settings.columns?.[role];
      if (choice === undefined || (role === "arm" && choice === null && !typed)) continue;
      this.given.add(role);
      const indexes = [choice ?? []]
        .flat()
        .map((name) => sheet.columnNamed(name, `columns.${role}`));
      this.columns[role] = this.all.filter(({ index }) => indexes.includes(index));
    }
  }

  complete(hasBookings: boolean): Layout {
    this.guessKind();
    if (this.kind !== "events") this.guessSends();
    const snapshot = this.snapshotColumn();
    this.pick(
      "date",
      this.dateCandidates().filter((column) => column !== snapshot),
    );
    this.guessBounces();
    this.guessUnsubscribes();
    this.guessMeetings(hasBookings);
    this.guessLabels();
    const doubts = roles.flatMap((role) => this.doubts.get(role) ?? []);
    const step = this.free.find(
      (column) =>
        /^(?:sequence |email )?step(?: number| no)?$/.test(column.name) && column.holdsNumbers,
    );
    return { kind: this.kind, step, snapshot, columns: this.columns, doubts, notes: this.notes };
  }

  private get free(): Profile[] {
    const used = new Set(Object.values(this.columns).flat());
    return this.all.filter((column) => !used.has(column));
  }

  private named(role: Role): Profile[] {
    return this.free.filter(({ ranks }) => ranks[role] !== undefined);
  }

  /** The best named of the candidates, preferring those that hold anything. */
  private best(role: Role, candidates = this.named(role)): Profile[] {
    const filled = candidates.filter((column) => !column.isEmpty);
    const best = lowest(filled.length > 0 ? filled : candidates, ({ ranks }) => ranks[role]);
    // A later step that nobody in the first rows has reached yet is empty there.
    return this.hasSteps(role)
      ? candidates.filter(({ name }) => best.some((column) => column.name === name))
      : best;
  }

  /** Whether the role's column may be repeated, once for each step of a sequence. */
  private hasSteps(role: Role): boolean {
    return this.kind !== "totals" && ["sends", "meetings", "date"].includes(role);
  }

  /** Takes the one candidate, or asks which of several is meant. */
  private pick(role: Role, candidates: Profile[]): void {
    if (this.given.has(role)) return;
    const steps = this.hasSteps(role) && new Set(candidates.map(({ name }) => name)).size === 1;
    if (candidates.length <= 1 || steps) this.columns[role] = candidates;
    else
      this.ask(
        role,
        `More than one column could be ${MEANINGS[role]}: ${namesIn(candidates)}. Which is it?`,
        candidates,
      );
  }

  private ask(role: Role, prompt: string, candidates: Profile[], none?: string): void {
    const choices = choicesOf(headersOf(candidates));
    none ??= ["arm", "sends", "meetings"].includes(role) ? undefined : "None of these";
    if (none) choices.push({ value: null, label: none });
    this.doubts.set(role, new Question(prompt, `columns.${role}`, choices));
  }

  private lacks(role: Role): boolean {
    return this.columns[role].length === 0 && !this.doubts.has(role);
  }

  private guessKind(): void {
    const sends = this.given.has("sends") ? this.columns.sends : this.best("sends");
    if (!sends.some((column) => column.exceeds(MOST_STEPS)))
      this.pick("person", personColumns(this.free));
    const isCount = (column: Profile) =>
      column.exceeds(1) ||
      (/s$/.test(column.name)
        ? !column.holdsFlags || column.holdsNumbers
        : !column.holdsFlags && !column.holdsHappenings && !column.isEmpty);
    if (this.lacks("person") && sends.some(isCount)) {
      this.kind = "totals";
      return;
    }
    this.pick("event", this.best("event", this.eventCandidates()));
    if (!this.columns.event.some(({ name }) => EVENT_LOG.test(name))) return;
    this.kind = "events";
    if (this.lacks("person"))
      this.ask("person", "Each row is an event. Which column says whom it happened to?", this.free);
  }

  private eventCandidates(): Profile[] {
    const named = this.named("event");
    const plain = named.filter((column) => column.holdsHappenings);
    if (plain.length > 0) return plain;
    // A status in a team's own words, or empty in the first rows, may still say who left or bounced.
    const telling = (cell: string) =>
      /^(?:bounce|unsubscribe|meeting)$/.test(happeningOf(cell) ?? "");
    return named.filter(
      (column) =>
        !EVENT_LOG.test(column.name) &&
        (column.isEmpty ? !this.isSampledWhole : column.values.some(telling)),
    );
  }

  private guessSends(): void {
    const fits = (column: Profile) =>
      this.kind === "totals"
        ? !column.holdsDates || column.holdsNumbers
        : !column.holdsLabels || column.holdsHappenings;
    // "Sent To" may hold addresses, and a column of people's names is no count of people.
    const candidates = this.named("sends").filter(
      (column) => fits(column) && !column.holdsAddresses,
    );
    this.pick("sends", this.best("sends", candidates));
  }

  private snapshotColumn(): Profile | undefined {
    if (this.kind !== "totals") return undefined;
    const dated = this.free.filter((column) => column.holdsDates && !column.holdsNumbers);
    const running = this.columns.sends.some(({ header }) => RUNNING.test(plainWords(header)));
    return (
      dated.find(({ name }) => SNAPSHOT.test(name)) ??
      // Beside "Sends to date", a date is that of the count, unless it is named as that of the send.
      dated.find(({ ranks }) => running && (ranks.date ?? 0) > 0)
    );
  }

  private dateCandidates(): Profile[] {
    // A timestamp may say both that a message was sent and when.
    const sendTimes =
      this.kind === "totals"
        ? []
        : this.columns.sends.filter(({ ranks }) => ranks.date !== undefined);
    const named = [...sendTimes, ...this.named("date")].filter((column) => {
      // "Sent At" must hold dates, and is refused if it does not. "Sent" and "Week" may not.
      if (/ (?:at|on|date)$|^date\b/.test(column.name)) return true;
      return column.holdsDates && (!column.holdsNumbers || column.ranks.sends === undefined);
    });
    return this.best("date", named);
  }

  private guessBounces(): void {
    if (this.given.has("bounces")) return;
    const delivered = this.columns.sends.some(({ name }) => DELIVERED.test(name));
    const named = this.named("bounces");
    // Deliveries are net of bounces already, and a soft bounce may be followed by a delivery.
    if (this.kind === "totals") this.columns.bounces = delivered ? [] : this.best("bounces");
    else this.columns.bounces = named.filter(({ name }) => !(delivered && name.includes("soft")));
    if (this.kind === "people" && !delivered && named.length === 0)
      this.columns.bounces = this.free.filter(({ name }) => BOUNCE_CAUSE.test(name));
  }

  private guessUnsubscribes(): void {
    if (this.given.has("unsubscribes")) return;
    const named = this.named("unsubscribes").filter(
      (column) => column.ranks.unsubscribes === 0 || !column.holdsLabels,
    );
    const best = lowest(named, ({ ranks }) => ranks.unsubscribes);
    if (this.kind === "totals") this.pick("unsubscribes", best);
    else this.columns.unsubscribes = best;
  }

  private guessMeetings(hasBookings: boolean): void {
    const elsewhere =
      hasBookings ||
      this.columns.event.some(
        (column) =>
          this.given.has("event") ||
          column.holdsHappenings ||
          column.values.some((cell) => happeningOf(cell) === "meeting"),
      );
    const named = this.named("meetings").filter(
      ({ ranks }) => ranks.meetings === 0 || !(hasBookings || this.kind === "events"),
    );
    // People who clicked are wanted, not clicks.
    const isUnique = ({ name }: Profile) => name.startsWith("unique ");
    const candidates = lowest(named, ({ ranks }) => ranks.meetings).filter(
      (column) =>
        isUnique(column) ||
        !named.some(
          (other) => isUnique(other) && outcomeOf(other.header) === outcomeOf(column.header),
        ),
    );
    this.pick("meetings", candidates);
    this.notePassedOver("meetings", named);
    if (this.lacks("meetings") && !elsewhere) this.askForOutcome();

    const counts = this.columns.meetings.some((column) => column.exceeds(1));
    if (counts && this.lacks("sends") && this.lacks("person") && !this.given.has("sends")) {
      const numbers = this.free.filter((column) => column.holdsNumbers && !column.isRate);
      const prompt = `${namesIn(this.columns.meetings)} holds counts, but no column is named like sends. Which holds the sends?`;
      this.ask("sends", prompt, numbers, "None: each row is one person");
    }
  }

  private askForOutcome(): void {
    const candidates = this.free.filter(
      (column) =>
        !column.isRate &&
        (this.kind === "totals" ? column.holdsNumbers : column.holdsFlags || column.isEmpty),
    );
    const rates = this.free.filter((column) => column.isRate);
    if (rates.length > 0 && candidates.length === 0) {
      const cause = `${namesIn(rates)} ${rates.length > 1 ? "are rates" : "is a rate"}, and a rate without its counts cannot say how sure to be`;
      const summary = "Nothing was imported. The file needs counts of sends and of meetings.";
      this.doubts.set("meetings", new ResultsError(summary, [{ line: this.headerLine, cause }]));
      return;
    }
    const remedy = this.lacks("person")
      ? "Add one, or choose"
      : "Add the file of bookings, or choose";
    const prompt = `No column is named like meetings, replies, clicks or conversions. ${remedy} the column of the outcome.`;
    this.ask("meetings", prompt, candidates);
  }

  private guessLabels(): void {
    // Beside a recipient, "Title" is their job.
    const arms = this.named("arm").filter(({ name }) => name !== "title" || this.lacks("person"));
    this.pick("arm", this.best("arm", arms));
    this.notePassedOver("arm", arms);
    const segments = this.named("segment");
    const labels = this.free.filter(
      (column) => column.holdsLabels && column.ranks.date === undefined,
    );
    const unnamed = labels.filter((column) => !segments.includes(column));

    if (this.lacks("arm") && !this.given.has("arm")) {
      if (this.kind === "totals" && unnamed.length === 1) this.pick("arm", unnamed);
      else {
        const prompt = `No column is named like an arm, variant or template. Choose ${MEANINGS.arm}, or name one for the whole file.`;
        this.ask("arm", prompt, labels);
      }
    }
    this.pick("segment", this.best("segment", segments));
    this.notePassedOver("segment", segments);

    // Something must tell apart the rows of totals that share an arm.
    const [arm] = this.columns.arm;
    const repeats = arm && arm.values.length < this.sampled - 1 && this.lacks("date");
    if (this.kind === "totals" && repeats && this.lacks("segment"))
      this.pick(
        "segment",
        unnamed.filter(
          (column) =>
            column !== arm && column.values.length > 1 && column.values.length < this.sampled,
        ),
      );
  }

  private notePassedOver(role: Role, candidates: Profile[]): void {
    const chosen = this.columns[role];
    const others = candidates.filter((column) => !chosen.includes(column) && !column.isEmpty);
    if (this.given.has(role) || chosen.length === 0 || others.length === 0) return;
    this.notes.push(
      `${namesIn(chosen)} was taken as ${MEANINGS[role]}, in preference to ${namesIn(others)}.`,
    );
  }
}
