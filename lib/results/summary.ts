import type { Counter } from "./counter.ts";
import { formatDay, readings, UNDATED } from "./dates.ts";
import { ResultsError } from "./errors.ts";
import { headersByRole, type Layout } from "./layout.ts";
import { describeAccount } from "./receipt.ts";
import type { Sheet } from "./sheet.ts";
import { settle } from "./tally.ts";
import type { Receipt, ReadSettings, ResultRow, Results } from "./types.ts";
import { counted, listed, quoted } from "./words.ts";

export const DEFAULT_WINDOW_DAYS = 7;

/** Turns what a counter gathered into results, and says in notes what a reader should know of them. */
export function summarise(
  sheet: Sheet,
  layout: Layout,
  counter: Counter,
  settings: ReadSettings,
  { reward, ...found }: Pick<Results, "reward"> & Pick<Receipt, "bookings" | "mixedArms">,
): Results {
  const account = counter.ledger.account();
  if (account.counted === 0)
    throw new ResultsError(
      ["No row counts as a send.", ...describeAccount(account, "row")].join(" "),
    );

  const { windowDays = DEFAULT_WINDOW_DAYS } = settings;
  const dated = counter.lastDay >= 0;
  const lastDay = settings.asOf ? readings(settings.asOf)["day-first"] : counter.lastDay;
  const groups = counter.tally.groups.filter(({ days }) => days.size > 0);
  const unnamed = groups.some(({ segment }) => counter.segments.name(segment))
    ? "No segment"
    : "All";
  const rows = groups.map((group) => ({
    segment: counter.segments.name(group.segment) || unnamed,
    arm: counter.arms.name(group.arm),
    ...settle(group, lastDay - windowDays),
  }));
  // Totals come in an order that someone chose; the order of messages is an accident.
  if (layout.kind !== "totals") rows.sort(byName);

  const asOf = dated ? formatDay(lastDay) : null;
  const notes = [...counter.notes, ...layout.notes];
  const pending = rows.reduce((sum, row) => sum + row.pending, 0);
  if (pending > 0 && asOf)
    notes.unshift(
      `${counted(pending, "person is", "people are")} pending: first reached in the ${counted(windowDays, "day")} up to ${asOf}, too recently to count as ${reward.many} or misses.`,
    );
  const undated = groups.reduce((sum, { days }) => sum + (days.get(UNDATED)?.sends ?? 0), 0);
  if (dated && undated > 0)
    notes.push(`${counted(undated, "send has", "sends have")} no date: counted, but in no week.`);
  const unknown = rows.filter((row) => row.unsubscribes === null).length;
  if (unknown > 0)
    notes.push(
      `The file does not say how many unsubscribed${unknown < rows.length ? ` from ${counted(unknown, "arm")}` : ""}, so that burn is unknown.`,
    );
  const respelt = [...counter.segments.respelt, ...counter.arms.respelt];
  if (respelt.length > 0)
    notes.push(
      `Taken as one name: ${listed(
        respelt.map((texts) => texts.slice(0, 3).map(quoted).join(" and ")),
        4,
      )}.`,
    );

  const columns = headersByRole(layout);
  const receipt = { ...account, ...found, notes };
  return { rows, reward, receipt, columns, asOf, windowDays, fingerprint: sheet.fingerprint };
}

const collator = new Intl.Collator("en", { numeric: true });

const byName = (a: ResultRow, b: ResultRow) =>
  collator.compare(a.segment, b.segment) || collator.compare(a.arm, b.arm);
