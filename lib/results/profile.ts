import { isAddress, isDate, isMissing, plainFlag, roughNumber } from "./cells.ts";
import { happeningOf } from "./flags.ts";
import { COPY, coreName, isRate, ranksOf, TIMED } from "./headers.ts";
import { tidy } from "./labels.ts";
import { isNote, repeatsHeader } from "./not-data.ts";
import type { Sheet } from "./sheet.ts";
import type { Role } from "./types.ts";
import { plainWords } from "./words.ts";

/** Enough distinct values to tell what kind a column is. */
const TESTED_VALUES = 24;
/** "Unknown" is the longest way to write nothing. */
const LONGEST_BLANK = 7;
/** A column of numbers with more values than this measures something, and names nothing. */
const MOST_NUMBERED_GROUPS = 20;

const TIME_OF_DAY =
  /^\d{1,2}[:h]\d\d(?::\d\d)? ?(?:[ap]\.?m\.?)?(?: [a-z]{1,4})?$|^\d{1,2} ?[ap]m$/i;
const ARM_WORD =
  /^(?:control|ctrl|baseline|original|holdout|champion|challenger|test|experiment(?:al)?|treat(?:ment|ed)?|exposed|variant|variation|version|arm)(?: group)? ?(?:[a-z]|\d+)?$/;

/** Whether a name says only which arm of some test it is, as "B" and "Control" do. */
export const isArmName = (name: string): boolean =>
  name.length < 30 &&
  (ARM_WORD.test(plainWords(name)) || /^(?:group )?[a-f]$/.test(plainWords(name)));

/** What a column's name and sampled values say about it. */
export class Profile {
  readonly index: number;
  readonly header: string;
  readonly name: string;
  readonly ranks: Partial<Record<Role, number>>;
  /** One for each row of the sample. */
  readonly cells: string[];
  /** The distinct values that are not empty. */
  readonly values: string[];
  private readonly verdicts = new Map<(cell: string) => boolean, boolean>();

  constructor(sheet: Sheet, rows: string[][], index: number) {
    this.index = index;
    this.header = sheet.header[index] ?? "";
    this.name = coreName(this.header);
    this.ranks = ranksOf(this.header);
    this.cells = rows.map((row) => tidy(row[index] ?? ""));
    this.values = [...new Set(this.cells)].filter(
      (cell) => cell.length > LONGEST_BLANK || !isMissing(cell),
    );
  }

  get isEmpty(): boolean {
    return this.values.length === 0;
  }

  get varies(): boolean {
    return this.values.length > 1 || this.cells.some((cell) => cell && cell !== this.values[0]);
  }

  /** Whether most rows have a value of their own. */
  get isNearlyUnique(): boolean {
    return this.values.length * 2 > this.cells.length;
  }

  get isId(): boolean {
    return /\b(?:id|uid|uuid|guid|key)$/.test(this.name);
  }

  /** Whether it holds words that were sent. */
  get isText(): boolean {
    return COPY.test(this.name) || this.ranks.parts !== undefined;
  }

  get isRate(): boolean {
    return isRate(this.header) || this.mostly(isPercentage);
  }

  get holdsAddresses(): boolean {
    return this.mostly(isAddress);
  }

  get holdsDates(): boolean {
    return this.mostly(isDate);
  }

  get holdsTimesOfDay(): boolean {
    return this.mostly(isTimeOfDay);
  }

  get holdsNumbers(): boolean {
    return this.mostly(isNumber);
  }

  /** Booleans, ones and zeros, or timestamps. */
  get holdsFlags(): boolean {
    return this.mostly(isFlag);
  }

  get holdsHappenings(): boolean {
    return this.mostly(isHappening);
  }

  get holdsArmNames(): boolean {
    return (
      this.varies && this.values.filter(isArmName).length >= Math.max(2, this.values.length * 0.6)
    );
  }

  get holdsLabels(): boolean {
    return !(
      this.isEmpty ||
      this.holdsNumbers ||
      this.isRate ||
      this.holdsDates ||
      this.holdsTimesOfDay ||
      this.values.every((cell) => plainFlag(cell) !== undefined) ||
      this.holdsAddresses
    );
  }

  /** A few whole numbers or a yes and a no, each on several rows, which may stand for groups. */
  get holdsCodes(): boolean {
    return (
      this.values.length > 1 &&
      this.values.length <= MOST_NUMBERED_GROUPS &&
      this.values.length < this.cells.length &&
      !this.isRate &&
      this.values.every((cell) => /^\d{1,9}$/.test(cell) || (isFlag(cell) && !isDate(cell)))
    );
  }

  /** The sample's counts, with NaN for any other cell. */
  get counts(): number[] {
    return this.cells.map(countIn);
  }

  /** Whether any value is a number over `count`, timestamps aside. */
  exceeds(count: number): boolean {
    if (TIMED.test(this.name) && this.holdsDates) return false;
    return this.values.map(countIn).some((value) => value > count && value < 1e9);
  }

  /** Whether rows that agree here also agree in another column. */
  determines(other: Profile): boolean {
    const found = new Map<string, string>();
    return this.cells.every((cell, row) => {
      const value = other.cells[row] ?? "";
      if (cell === "" || value === "") return true;
      if (!found.has(cell)) found.set(cell, value);
      return found.get(cell) === value;
    });
  }

  /** A stray note or Total row must not change what a column is. */
  private mostly(test: (cell: string) => boolean): boolean {
    let verdict = this.verdicts.get(test);
    if (verdict === undefined) {
      const tested = this.values.slice(0, TESTED_VALUES);
      verdict = tested.length > 0 && tested.filter(test).length * 2 >= tested.length;
      this.verdicts.set(test, verdict);
    }
    return verdict;
  }
}

const countIn = (cell: string) => roughNumber(cell.replace(/[.,](?=\d{3}$)(?!000)/, ""));
const isPercentage = (cell: string) => cell.endsWith("%");
const isTimeOfDay = (cell: string) => TIME_OF_DAY.test(cell);
const isNumber = (cell: string) => !Number.isNaN(roughNumber(cell));
const isHappening = (cell: string) => happeningOf(cell) !== undefined;
const isFlag = (cell: string) =>
  plainFlag(cell) !== undefined && !(roughNumber(cell) > 1 && roughNumber(cell) < 1e9);

export function profilesOf(sheet: Sheet): Profile[] {
  const rows = sheet.sample.filter(
    (cells) => !repeatsHeader(cells, sheet.header) && !isNote(cells, sheet.header),
  );
  return sheet.header.map((_, index) => new Profile(sheet, rows, index));
}

/** The columns that may say who a row is about: by name if any is named so, or else by holding addresses. */
export function personColumns(columns: Profile[]): Profile[] {
  const named = (rank: number) => columns.filter(({ ranks }) => ranks.person === rank);
  const sender =
    /\b(?:from|sender|owner|host|organi[sz]er|user|mailbox|account|reply|b?cc|guests?|by|rep|sdr)\b/;
  const isSender = ({ name, ranks }: Profile) => sender.test(name) || ranks.mailbox !== undefined;
  const ranks = [
    () => named(0).filter((column) => column.holdsAddresses),
    () => columns.filter((column) => !isSender(column) && column.holdsAddresses),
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
