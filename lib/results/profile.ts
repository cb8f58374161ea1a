import { isAddress, isDate, isMissing, plainFlag, roughNumber } from "./cells.ts";
import { happeningOf } from "./flags.ts";
import { coreName, isRate, ranksOf } from "./headers.ts";
import type { Sheet } from "./sheet.ts";
import type { Role } from "./types.ts";

/** Enough distinct values to tell what kind a column is. */
const TESTED_VALUES = 24;

/** What a column's name and first values say about it. */
export class Profile {
  readonly index: number;
  readonly header: string;
  readonly name: string;
  readonly ranks: Partial<Record<Role, number>>;
  /** The distinct values that are not empty. */
  readonly values: string[];

  constructor(sheet: Sheet, index: number) {
    this.index = index;
    this.header = sheet.header[index] ?? "";
    this.name = coreName(this.header);
    this.ranks = ranksOf(this.header);
    const cells = new Set(sheet.sample.map((row) => row[index]?.trim() ?? ""));
    this.values = [...cells].filter((cell) => !isMissing(cell));
  }

  get isEmpty(): boolean {
    return this.values.length === 0;
  }

  get isRate(): boolean {
    return isRate(this.header) || this.mostly((cell) => cell.endsWith("%"));
  }

  get holdsAddresses(): boolean {
    return this.mostly(isAddress);
  }

  get holdsDates(): boolean {
    return this.mostly(isDate);
  }

  get holdsNumbers(): boolean {
    return this.mostly((cell) => !Number.isNaN(roughNumber(cell)));
  }

  get holdsHappenings(): boolean {
    return this.mostly((cell) => happeningOf(cell) !== undefined);
  }

  /** Booleans, ones and zeros, or timestamps. */
  get holdsFlags(): boolean {
    return this.mostly(
      (cell) =>
        plainFlag(cell) !== undefined && !(roughNumber(cell) > 1 && roughNumber(cell) < 1e9),
    );
  }

  get holdsLabels(): boolean {
    return !(
      this.isEmpty ||
      this.holdsNumbers ||
      this.isRate ||
      this.holdsDates ||
      this.values.every((cell) => plainFlag(cell) !== undefined) ||
      this.holdsAddresses
    );
  }

  /** Whether any value is a number over `count`, timestamps aside. */
  exceeds(count: number): boolean {
    return this.values.some((cell) => {
      const value = roughNumber(cell.replace(/[.,](?=\d{3}$)(?!000)/, ""));
      return value > count && value < 1e9;
    });
  }

  /** A stray note or Total row must not change what a column is. */
  private mostly(test: (cell: string) => boolean): boolean {
    const tested = this.values.slice(0, TESTED_VALUES);
    return tested.length > 0 && tested.filter(test).length * 2 >= tested.length;
  }
}

export const profilesOf = (sheet: Sheet): Profile[] =>
  sheet.header.map((_, index) => new Profile(sheet, index));

/** The columns that may say who a row is about: by name if any is named so, or else by holding addresses. */
export function personColumns(columns: Profile[]): Profile[] {
  const named = (rank: number) => columns.filter(({ ranks }) => ranks.person === rank);
  const sender =
    /\b(?:from|sender|owner|host|organi[sz]er|user|mailbox|account|reply|b?cc|guests?|by)\b/;
  const ranks = [
    () => named(0).filter((column) => column.holdsAddresses),
    () => columns.filter((column) => !sender.test(column.name) && column.holdsAddresses),
    () => named(1).filter((column) => !column.isEmpty),
    () => columns.filter((column) => column.name === "user email" && column.holdsAddresses),
    () => named(0).filter((column) => column.name === "recipient" && column.holdsLabels),
  ];
  for (const rank of ranks) {
    const found = rank();
    if (found.length > 0) return found;
  }
  return [];
}
