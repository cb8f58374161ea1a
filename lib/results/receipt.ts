import type { Account, Receipt } from "./types.ts";
import { counted, figure } from "./words.ts";

/** Why a row was left out, worded to follow a number of rows. */
const REASONS = {
  unsent: "never sent",
  bounced: "bounced",
  undelivered: "about people whom no message reached",
  repeat: "about people already counted",
  noAddress: "with no address",
  noArm: "with no arm",
  total: "totalling other rows",
  replaced: "replaced by a later snapshot",
  header: "repeating the header",
  note: "holding only a note",
  cancelled: "cancelled",
  notBooked: "marked as not booked",
  unmatched: "matching nobody who was reached",
} as const;
export type Reason = keyof typeof REASONS;

export const NAMED_LINES = 10;

/** Keeps the account of one file as its rows are read. */
export class Ledger {
  read = 0;
  counted = 0;
  private readonly leftOut = new Map<Reason, { rows: number; lines: number[] }>();

  leaveOut(reason: Reason, line: number): void {
    const { lines } = this.leaveOutMany(reason, 1);
    if (lines.length < NAMED_LINES) lines.push(line);
  }

  leaveOutMany(reason: Reason, rows: number): { lines: number[] } {
    let entry = this.leftOut.get(reason);
    if (!entry) this.leftOut.set(reason, (entry = { rows: 0, lines: [] }));
    entry.rows += rows;
    return entry;
  }

  account(): Account {
    const leftOut = (Object.keys(REASONS) as Reason[]).flatMap((reason) => {
      const entry = this.leftOut.get(reason);
      return entry?.rows ? [{ reason: REASONS[reason], ...entry }] : [];
    });
    return { read: this.read, counted: this.counted, leftOut };
  }
}

/** "lines 3, 8, …" for the first few of `rows` rows, or nothing if none is known. */
export function describeLines({ rows, lines }: { rows: number; lines: number[] }): string {
  if (lines.length === 0) return "";
  return `${rows === 1 ? "line" : "lines"} ${lines.join(", ")}${rows > lines.length ? ", …" : ""}`;
}

export function describeAccount(account: Account, noun: string): string[] {
  return [
    `${counted(account.read, noun)} read, ${figure(account.counted)} counted.`,
    ...account.leftOut.map((entry) => {
      const lines = describeLines(entry);
      return `Left out: ${figure(entry.rows)} ${entry.reason}${lines && ` (${lines})`}.`;
    }),
  ];
}

/** A receipt as lines of plain text. */
export function describeReceipt(receipt: Receipt): string[] {
  return [
    ...describeAccount(receipt, "row"),
    ...(receipt.bookings ? describeAccount(receipt.bookings, "booking") : []),
    ...receipt.notes,
  ];
}
