import { ResultsError } from "./errors.ts";
import type { Hash } from "./hash.ts";
import { limits } from "./limits.ts";
import type { Outcome } from "./types.ts";
import { figure } from "./words.ts";

/** What can be true of a person, as bits. */
export const Mark = {
  meeting: 1,
  conversion: 2,
  reply: 4,
  click: 8,
  open: 16,
  /** A yes in the column of the outcome. */
  rewarded: 32,
  booked: 64,
  unsubscribe: 128,
  mixedArms: 256,
  mixedSegments: 512,
} as const satisfies Record<Outcome, number> & Record<string, number>;

export const NO_GROUP = -1;
export const LAST_STEP = 255;

// A person is seven 32-bit words in one array: ten million objects would not fit in a tab.
const HIGH = 0;
const LOW = 1;
const GROUP = 2;
/** The day of the first send, above eight bits for its step. */
const FIRST_SEND = 3;
const MARKS = 4;
const ROWS = 5;
/** Three counts of ten bits each. */
const MAIL = 6;
const WORDS = 7;
const MAIL_SHIFTS = { sent: 0, delivered: 10, bounce: 20 } as const;
const MOST_MAIL = 1023;

/** Everyone in a file, found by the hash of their address. A person is a whole number from 0. */
export class People {
  size = 0;
  private records = new Int32Array(WORDS << 10);
  /** Open addressing. Each slot holds a person plus one, and at most half are in use. */
  private slots = new Int32Array(2 << 10);

  /** The person with this key, or -1. */
  find(key: Hash): number {
    return (this.slots[this.slotOf(key)] ?? 0) - 1;
  }

  findOrAdd(key: Hash): number {
    const slot = this.slotOf(key);
    const found = this.slots[slot] ?? 0;
    if (found > 0) return found - 1;
    if (this.size === limits.people)
      throw new ResultsError(
        `The file has more than the limit of ${figure(limits.people)} people. Import a file of totals, which one GROUP BY makes.`,
      );
    const at = this.size * WORDS;
    this.records[at + HIGH] = key.lanes[0] ?? 0;
    this.records[at + LOW] = key.lanes[1] ?? 0;
    this.records[at + GROUP] = NO_GROUP;
    this.slots[slot] = ++this.size;
    if (this.size * WORDS === this.records.length) this.grow();
    return this.size - 1;
  }

  group(person: number): number {
    return this.word(person, GROUP);
  }

  day(person: number): number {
    return this.word(person, FIRST_SEND) >> 8;
  }

  marks(person: number): number {
    return this.word(person, MARKS);
  }

  /** The rows about this person that have not been left out already. */
  rows(person: number): number {
    return this.word(person, ROWS);
  }

  mail(person: number, kind: keyof typeof MAIL_SHIFTS): number {
    return (this.word(person, MAIL) >> MAIL_SHIFTS[kind]) & MOST_MAIL;
  }

  /** Keeps a send as the person's first if no earlier one is known: by day, then by step. */
  offerSend(person: number, group: number, day: number, step: number): void {
    const order = (day << 8) | step;
    if (this.group(person) !== NO_GROUP && order >= this.word(person, FIRST_SEND)) return;
    this.records[person * WORDS + GROUP] = group;
    this.records[person * WORDS + FIRST_SEND] = order;
  }

  mark(person: number, marks: number): void {
    this.records[person * WORDS + MARKS] = this.marks(person) | marks;
  }

  addRow(person: number): void {
    this.records[person * WORDS + ROWS] = this.rows(person) + 1;
  }

  addMail(person: number, kind: keyof typeof MAIL_SHIFTS): void {
    if (this.mail(person, kind) < MOST_MAIL)
      this.records[person * WORDS + MAIL] = this.word(person, MAIL) + (1 << MAIL_SHIFTS[kind]);
  }

  private word(person: number, field: number): number {
    return this.records[person * WORDS + field] ?? 0;
  }

  private slotOf({ lanes }: Hash): number {
    const high = lanes[0] ?? 0;
    const low = lanes[1] ?? 0;
    const mask = this.slots.length - 1;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const person = (this.slots[slot] ?? 0) - 1;
      if (person < 0 || (this.word(person, LOW) === low && this.word(person, HIGH) === high))
        return slot;
    }
  }

  private grow(): void {
    const records = new Int32Array(this.records.length * 2);
    records.set(this.records);
    this.records = records;
    const slots = new Int32Array(this.slots.length * 2);
    const mask = slots.length - 1;
    for (let person = 0; person < this.size; person++) {
      let slot = this.word(person, LOW) & mask;
      while (slots[slot]) slot = (slot + 1) & mask;
      slots[slot] = person + 1;
    }
    this.slots = slots;
  }
}
