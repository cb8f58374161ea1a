// A campaign like real outbound: outcomes arrive over weeks, replies outnumber meetings, arms are
// built from parts and wear out, and what the planner gets is an export with a row for each person.
import { cross, max, range, sum } from "d3-array";
import { randomLogNormal } from "d3-random";
import { dateOf, type Bench } from "./campaign.ts";
import type { Source } from "./lifts.ts";

export const BATCH = 500;
export const RATES = [0.004, 0.006, 0.009, 0.012];
const MAILBOXES = 5;

export interface Traits {
  /**
   * Five reply and never book for each who books. With some noise, their rate follows the arm's lift,
   * or the arm's rate in that very segment, or an unrelated test's lifts.
   */
  replies?: "by arm" | "by cell" | "misleading";
  parts?: boolean;
  wear?: boolean;
  equalArms?: boolean;
  /** Adds a column of mailboxes. From week `deadFrom`, the first delivers a tenth of its mail. */
  mailboxes?: { deadFrom: number };
}

/** What never changes in a campaign, whichever policy runs it. Cells are by segment, then arm. */
export interface Truth {
  traits: Traits;
  /** The text of each arm's columns. */
  arms: string[];
  meetingRate: (cell: number, week: number) => number;
  idleReplyRate: (cell: number, week: number) => number;
  weekFactors: number[];
}

export function drawTruth({ random, lifts }: Bench, traits: Traits, weeks: number): Truth {
  const noise = (spread: number) => randomLogNormal.source(random)(0, spread)();
  const plain = traits.equalArms ? range(6).fill(1) : lifts(random);
  const armLifts = traits.parts
    ? cross(plain.slice(0, 4), lifts(random).slice(0, 3), (a, b) => a * b * noise(0.08))
    : plain;
  const idleLifts = traits.replies === "misleading" ? lifts(random) : armLifts;
  const idleNoise = armLifts.map(() => noise(0.15));
  const rates = cross(
    RATES,
    armLifts,
    (rate, lift) => rate * lift * noise(traits.equalArms ? 0 : 0.15),
  );
  const followed = traits.replies === "by cell" ? rates : cross(RATES, idleLifts, (a, b) => a * b);
  const idleRates = followed.map((rate, cell) =>
    traits.replies ? 5 * rate * (idleNoise[cell % armLifts.length] ?? NaN) : 0,
  );
  const worn = traits.wear ? armLifts.indexOf(max(armLifts) ?? NaN) : -1;
  // The best arm slides to half its rate between weeks 10 and 14.
  const wear = (cell: number, week: number) =>
    cell % armLifts.length === worn ? 1 - Math.min(1, Math.max(0, (week - 10) / 4)) / 2 : 1;
  return {
    traits,
    arms: armLifts.map((_, arm) =>
      traits.parts ? `a${arm},Subject ${Math.floor(arm / 3)},Body ${arm % 3}` : `a${arm}`,
    ),
    meetingRate: (cell, week) => (rates[cell] ?? NaN) * wear(cell, week),
    idleReplyRate: (cell, week) => (idleRates[cell] ?? NaN) * wear(cell, week),
    weekFactors: range(weeks).map(() => noise(0.15)),
  };
}

/** Someone who will reply, and perhaps book. Days count from the first Monday. */
interface Responder {
  cell: number;
  line: string;
  replied: number;
  booked: number;
}

const encoder = new TextEncoder();
const dates = range(7 * 60).map(dateOf);

/** One policy's run of a campaign. */
export class Outbound {
  /** Meetings expected from the true rates: lost to the best arms, and gained over an even split. */
  lost = 0;
  gained = 0;
  week = 0;
  readonly #truth: Truth;
  readonly #random: Source;
  readonly #sends: number[];
  readonly #responders: Responder[] = [];
  /** By week, the rows of those who never answer. They are most of an export, and never change. */
  readonly #silent: Uint8Array[] | undefined;
  #people = 0;

  constructor(truth: Truth, random: Source, exported: boolean) {
    this.#truth = truth;
    this.#random = random;
    this.#sends = range(RATES.length * truth.arms.length).fill(0);
    this.#silent = exported ? [] : undefined;
  }

  /** In the latest week, before that week's own luck. */
  rates(): number[] {
    return this.#sends.map((_, cell) => this.#truth.meetingRate(cell, this.week));
  }

  /** Sends from Monday to Friday, and waits for Sunday. */
  send(sends: number[][]): void {
    const luck = this.#truth.weekFactors[this.week++] ?? 1;
    const silent: string[] = [];
    sends.forEach((arms, segment) => {
      const rates = this.rates().slice(segment * arms.length, (segment + 1) * arms.length);
      const expected = sum(arms, (count, arm) => count * (rates[arm] ?? NaN));
      this.lost += sum(arms) * Math.max(...rates) - expected;
      this.gained += luck * (expected - (sum(arms) * sum(rates)) / arms.length);
      arms.forEach((count, arm) => this.#mail(segment, arm, count, luck, silent));
    });
    this.#silent?.push(encoder.encode(silent.join("")));
  }

  #mail(segment: number, arm: number, count: number, luck: number, silent: string[]): void {
    const { arms, traits, meetingRate, idleReplyRate } = this.#truth;
    const cell = segment * arms.length + arm;
    const [books, idles] = [meetingRate(cell, this.week), idleReplyRate(cell, this.week)];
    const delay = randomLogNormal.source(this.#random);
    this.#sends[cell] = (this.#sends[cell] ?? 0) + count;
    for (let left = count; left > 0; left--) {
      const person = this.#people++;
      const day = 7 * (this.week - 1) + (person % 5);
      const mailbox = traits.mailboxes ? Math.floor(this.#random() * MAILBOXES) : -1;
      const isDead = mailbox === 0 && this.week >= (traits.mailboxes?.deadFrom ?? Infinity);
      const draw = this.#random() / (luck * (isDead ? 0.1 : 1));
      const sender = traits.mailboxes ? `rep${mailbox}@sender.example,` : "";
      const line = this.#silent
        ? `p${person}@example.com,s${segment},${arms[arm] ?? ""},${sender}${dates[day] ?? ""}`
        : "";
      if (draw < books + idles) {
        // People are mailed in the middle of the day.
        const replied = day + 0.5 + delay(Math.log(3), 0.8)();
        const booked = draw < books ? replied + delay(Math.log(6), 0.7)() : Infinity;
        this.#responders.push({ cell, line, replied, booked });
      } else if (this.#silent) silent.push(line, traits.replies ? ",,\n" : ",\n");
    }
  }

  /** By segment and arm, with the meetings seen so far. */
  counts(): { sends: number; meetings: number }[][] {
    const cells = this.#sends.map((sends) => ({ sends, meetings: 0 }));
    for (const { cell, booked } of this.#responders) {
      if (booked < 7 * this.week && cells[cell]) cells[cell].meetings += 1;
    }
    const { length } = this.#truth.arms;
    return RATES.map((_, segment) => cells.slice(segment * length, (segment + 1) * length));
  }

  export(): Uint8Array {
    const { replies, parts, mailboxes } = this.#truth.traits;
    const header = [
      "Email,Persona,Variant",
      parts && "Subject,Body",
      mailboxes && "Mailbox",
      "Sent At",
      replies && "Replied At",
      "Meeting Booked At\n",
    ];
    const seen = (day: number) => `,${day < 7 * this.week ? (dates[Math.floor(day)] ?? "") : ""}`;
    const answered = this.#responders.map(
      ({ line, replied, booked }) => `${line}${replies ? seen(replied) : ""}${seen(booked)}\n`,
    );
    return Buffer.concat([
      encoder.encode(header.filter(Boolean).join() + answered.join("")),
      ...(this.#silent ?? []),
    ]);
  }
}
