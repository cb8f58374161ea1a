import { UNDATED } from "./dates.ts";
import { Counter } from "./counter.ts";
import { TOTAL, TOTAL_LIKE, type Spelling } from "./labels.ts";
import type { Layout } from "./layout.ts";
import { Counts, isMissing, roughNumber } from "./numbers.ts";
import { CellCache } from "./cell-cache.ts";
import { mayRollUp, replacedAmong, rollUpOf, type TotalsRow } from "./overlaps.ts";
import type { Profile } from "./profile.ts";
import { NAMED_LINES, type Reason } from "./receipt.ts";
import type { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import type { Group } from "./tally.ts";
import type { ReadSettings } from "./types.ts";
import { counted, figure, listed, quoted } from "./words.ts";

type StepRow = TotalsRow & { group: Group };

/** Counts a file in which each row holds the totals of many sends. */
export class TotalsCounter extends Counter {
  private readonly counts: Counts;
  private readonly opensWithTotal = new CellCache((cell) => TOTAL.test(cell.trim()));
  /** Sends before bounces, in the whole file and in each segment, to know a total by its sum. */
  private sum = 0;
  private readonly segmentSums: number[] = [];
  private readonly timesSeen: number[] = [];
  private readonly linesWithoutSegment: number[] = [];
  private readonly stepRows: StepRow[] = [];
  /** Rows that may repeat the people of others, which only the whole file can show. */
  private readonly doubtful: TotalsRow[] = [];
  private readonly snapshotColumn: Profile | undefined;
  private hasSegments = false;
  private repeats = 0;
  private bounces = 0;

  constructor(sheet: Sheet, layout: Layout, settings: ReadSettings) {
    super(sheet, layout, settings);
    this.counts = new Counts(sheet, settings.decimalMark);
    this.snapshotColumn = layout.snapshot;
  }

  protected count(row: Scanner, segment: Spelling, arm: Spelling): Reason | undefined {
    const { columns, faults } = this;
    if (arm.odd || segment.odd || this.opensWithTotal.read(row, 0)) {
      const reason = this.notData(row, segment, arm) ?? this.sumOfOthers(row, segment, arm);
      if (reason) return reason;
      if (arm.text === "") faults.push("the arm is empty");
    }
    const attempts = this.total(row, columns.sends, undefined);
    // A row that was never sent may leave its outcomes empty.
    const meetings = this.total(row, columns.meetings, attempts === 0 ? 0 : undefined);
    const bounces = this.total(row, columns.bounces, 0);
    const unsubscribes =
      columns.unsubscribes.length > 0
        ? this.total(row, columns.unsubscribes, attempts === 0 ? 0 : NaN)
        : NaN;
    const day = this.day(row);
    const snapshot = this.snapshotDay(row);
    const sends = attempts - bounces;
    if (sends < 0) this.tooMany(bounces, "bounces", attempts);
    else {
      if (meetings > sends) this.tooMany(meetings, columns.meetings[0]?.name ?? "", sends);
      if (unsubscribes > sends) this.tooMany(unsubscribes, "unsubscribes", sends);
    }
    if (faults.length > 0) return this.notData(row, segment, arm);

    if (segment.text !== "") this.hasSegments = true;
    else if (this.linesWithoutSegment.length < NAMED_LINES) this.linesWithoutSegment.push(row.line);
    this.sum += attempts;
    this.segmentSums[segment.id] = (this.segmentSums[segment.id] ?? 0) + attempts;
    const step = this.settings.repeats === "separate" ? 0 : this.step(row);
    const { line } = row;
    const totals = {
      segment,
      arm,
      step,
      day,
      snapshot,
      sends,
      meetings,
      unsubscribes,
      bounces,
      line,
    };
    if (this.snapshotColumn || mayRollUp(totals)) {
      // Keeps the row's place in the results.
      this.tally.group(segment.id, arm.id);
      this.doubtful.push(totals);
    } else this.add(totals);
    return undefined;
  }

  finish(): void {
    this.addDoubtful();
    this.addSteps();
    // Merged cells and pivot tables leave the segment out of all but its first row.
    if (this.hasSegments)
      for (const line of this.linesWithoutSegment)
        this.problems.add(line, "the segment is empty, though other rows have one");
    this.problems.refuseIfAny();
    if (this.repeats > 0)
      this.notes.push(
        `${counted(this.repeats, "row")} had the segment and arm of an earlier row, and ${this.repeats === 1 ? "was" : "were"} ${this.settings.repeats === "separate" ? "numbered to stay apart" : "added to it"}.`,
      );
    if (this.bounces > 0) {
      const headers = listed(this.columns.bounces.map(({ header }) => quoted(header)));
      this.notes.push(`${counted(this.bounces, "bounce")} in ${headers} did not count as sends.`);
    }
  }

  private add(row: TotalsRow): void {
    const { segment, arm, day } = row;
    this.bounces += row.bounces;
    this.ledger.counted++;
    if (row.step === 0)
      this.tally.add(
        this.groupFor(segment, arm, day),
        day,
        row.sends,
        row.meetings,
        row.unsubscribes,
      );
    else this.stepRows.push({ ...row, group: this.tally.group(segment.id, arm.id) });
  }

  private addDoubtful(): void {
    const isReplaced = replacedAmong(this.doubtful);
    const candidates: TotalsRow[] = [];
    for (const row of this.doubtful) {
      if (isReplaced(row)) this.ledger.leaveOut("replaced", row.line);
      else if (mayRollUp(row)) candidates.push(row);
      else this.add(row);
    }
    if (candidates.length === 0) return;
    const isRollUp = rollUpOf(this.tally.groups, candidates);
    for (const row of candidates) {
      if (isRollUp(row)) this.ledger.leaveOut("total", row.line);
      else this.add(row);
    }
  }

  private snapshotDay(row: Scanner): number {
    const column = this.snapshotColumn;
    if (!column) return 0;
    const day = this.dates.read(row, column.index);
    if (!(day < UNDATED))
      this.fault(column, `is ${quoted(row.text(column.index))}, which is not a date`);
    return day;
  }

  /** Later steps of an arm go to the people who got its first, so they add outcomes but no sends. */
  private addSteps(): void {
    const firsts = new Map<Group, StepRow>();
    let later = 0;
    for (const row of this.stepRows.sort((a, b) => a.step - b.step || a.day - b.day)) {
      const first = firsts.get(row.group) ?? row;
      firsts.set(row.group, first);
      const isLater = row.step > first.step;
      const day = isLater ? first.day : row.day;
      this.tally.add(row.group, day, isLater ? 0 : row.sends, row.meetings, row.unsubscribes);
      if (!isLater) continue;
      later++;
      const { sends = 0, meetings = 0 } = row.group.days.get(day) ?? {};
      if (meetings > sends)
        this.problems.add(
          row.line,
          `the steps so far have more outcomes than the ${figure(sends)} people who got the first`,
        );
    }
    if (later > 0)
      this.notes.push(
        `${counted(later, "row")} for later steps added outcomes but no sends, as each person counts once.`,
      );
  }

  private groupFor(segment: Spelling, arm: Spelling, day: number) {
    const group = this.tally.group(segment.id, arm.id);
    const times = (this.timesSeen[group.id] = (this.timesSeen[group.id] ?? 0) + 1);
    if (times === 1) return group;
    if (this.settings.repeats === "separate") {
      this.repeats++;
      return this.tally.group(segment.id, this.arms.spelling(`${arm.text} (${times})`).id);
    }
    if (day === UNDATED || group.days.has(day)) this.repeats++;
    return group;
  }

  /** The sum of a role's columns. A missing value counts as `ifMissing`, or else is a fault. */
  private total(row: Scanner, columns: Profile[], ifMissing: number | undefined): number {
    let total = 0;
    for (const column of columns) {
      const count = this.counts.read(row, column.index);
      if (typeof count === "number") total += count;
      else if (ifMissing !== undefined && isMissing(row.text(column.index))) total += ifMissing;
      else {
        this.fault(column, count);
        total = NaN;
      }
    }
    return total;
  }

  private tooMany(count: number, what: string, sends: number): void {
    this.faults.push(`there are more ${what} (${figure(count)}) than sends (${figure(sends)})`);
  }

  /** A row with no arm, or one like "All variants", whose sends are the sum of those above. */
  private sumOfOthers(row: Scanner, segment: Spelling, arm: Spelling): Reason | undefined {
    if (this.ledger.counted < 2 || (arm.text !== "" && !TOTAL_LIKE.test(arm.text)))
      return undefined;
    const column = this.columns.sends[0]?.index ?? 0;
    if (Number.isNaN(roughNumber(row.text(column)))) return undefined;
    const sends = this.counts.read(row, column);
    // "All about ROI" may well have had as many sends as the one arm above it.
    const alone = arm.text !== "" && !/^all(?: \w+s)?$|total|ergebnis/i.test(arm.text);
    return !alone && (sends === this.sum || sends === this.segmentSums[segment.id])
      ? "total"
      : undefined;
  }
}
