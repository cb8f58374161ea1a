import { CellCache } from "./cell-cache.ts";
import { Dates, UNDATED } from "./dates.ts";
import { Problems } from "./errors.ts";
import { Labels, TOTAL, TOTAL_LIKE, type Spelling } from "./labels.ts";
import type { Layout } from "./layout.ts";
import { roughNumber } from "./numbers.ts";
import { LAST_STEP } from "./people.ts";
import type { Profile } from "./profile.ts";
import { Ledger, type Reason } from "./receipt.ts";
import type { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import { Tally } from "./tally.ts";
import type { ReadSettings } from "./types.ts";
import { quoted } from "./words.ts";

/** What counting has in common whatever a row is: labels, dates, faults and rows that are not data. */
export abstract class Counter {
  readonly tally = new Tally();
  readonly ledger = new Ledger();
  readonly problems = new Problems();
  readonly notes: string[] = [];
  readonly arms: Labels;
  readonly segments: Labels;
  readonly dates: Dates;
  /** The last date of any row that was counted, or -1. */
  lastDay = -1;

  protected readonly sheet: Sheet;
  protected readonly columns: Layout["columns"];
  private readonly stepColumn: Profile | undefined;
  private readonly steps = new CellCache(
    (cell) => Math.min(Math.max(Math.floor(roughNumber(cell)) + 1, 0), LAST_STEP) || 0,
  );
  protected readonly settings: ReadSettings;
  /** What is wrong with the current row. */
  protected readonly faults: string[] = [];

  constructor(sheet: Sheet, layout: Layout, settings: ReadSettings) {
    this.sheet = sheet;
    this.columns = layout.columns;
    this.stepColumn = layout.step;
    this.settings = settings;
    this.arms = new Labels(layout.columns.arm[0], settings.arm ?? "");
    this.segments = new Labels(layout.columns.segment[0], settings.segment ?? "");
    this.dates = new Dates(sheet.sample, settings.dateOrder);
  }

  take(row: Scanner): void {
    this.ledger.read++;
    const overflow = this.sheet.overflow(row);
    if (overflow) {
      this.problems.add(row.line, overflow);
      return;
    }
    const arm = this.arms.read(row);
    const segment = this.segments.read(row);
    if (arm.fault) this.faults.push(`the arm ${arm.fault}`);
    if (segment.fault) this.faults.push(`the segment ${segment.fault}`);
    const reason = this.count(row, segment, arm);
    if (reason) this.ledger.leaveOut(reason, row.line);
    if (this.faults.length === 0) return;
    if (!reason) this.problems.add(row.line, this.faults.join("; "));
    this.faults.length = 0;
  }

  /** Counts a row, or says why it is left out, or adds to `faults`. */
  protected abstract count(row: Scanner, segment: Spelling, arm: Spelling): Reason | undefined;

  protected fault(column: Profile, cause: string): void {
    this.faults.push(`${quoted(column.header)} ${cause}`);
  }

  /** The row's step plus one, as some tools count from 0; or 0 if the file does not say. */
  protected step(row: Scanner): number {
    return this.stepColumn ? this.steps.read(row, this.stepColumn.index) : 0;
  }

  /** The earliest date in the row. */
  protected day(row: Scanner): number {
    let first = UNDATED;
    for (const column of this.columns.date) {
      const day = this.dates.read(row, column.index);
      if (Number.isNaN(day)) {
        const order = this.dates.order ? `${this.dates.order} ` : "";
        this.fault(column, `is ${quoted(row.text(column.index))}, which is not a ${order}date`);
      } else if (day !== UNDATED) {
        if (day < first) first = day;
        if (day > this.lastDay) this.lastDay = day;
      }
    }
    return first;
  }

  /** Recognises the rows that people and tools put among the data. */
  protected notData(row: Scanner, segment: Spelling, arm: Spelling): Reason | undefined {
    const cells = row.cells().map((cell) => cell.trim());
    const filled = cells.filter(Boolean);
    const { header } = this.sheet;
    if (
      filled.length > 1 &&
      cells.every((cell, column) => !cell || header[column]?.startsWith(cell)) &&
      filled.some((cell) => header.includes(cell))
    )
      return "header";
    const hasArms = this.columns.arm.length > 0;
    const isTotal = ({ text, odd }: Spelling) => odd && TOTAL.test(text);
    if (isTotal(arm) || isTotal(segment)) return "total";
    const unlabelled = hasArms && arm.text === "";
    if (filled.some((cell) => TOTAL.test(cell) || (unlabelled && TOTAL_LIKE.test(cell))))
      if (unlabelled || !hasArms || TOTAL.test(cells[0] ?? "")) return "total";
    if (filled.length === 1 && header.length > 1 && /\D/.test(filled[0] ?? "")) return "note";
    return undefined;
  }
}
