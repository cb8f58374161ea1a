import { aboutBookings, bookingColumns, BookingJoin } from "./bookings.ts";
import { PeopleCounter } from "./count-people.ts";
import { TotalsCounter } from "./count-totals.ts";
import type { Counter } from "./counter.ts";
import { ResultsError } from "./errors.ts";
import { rewardCalled, rewardOf } from "./headers.ts";
import { guessLayout, type Layout } from "./layout.ts";
import { checkCall } from "./options.ts";
import { finish, openSheet, type Sheet } from "./sheet.ts";
import { summarise } from "./summary.ts";
import type { ReadOptions, ReadSettings, Results, Source } from "./types.ts";

/**
 * Counts sends, meetings and unsubscribes for each segment and arm in an export.
 * Throws a `Question` where the file can be read in several ways, and a `ResultsError` where in none.
 */
export async function readResults(file: Source, options: ReadOptions = {}): Promise<Results> {
  checkCall(file, options);
  options.signal?.throwIfAborted();
  const sheet = await openResultsSheet(file, options);
  const bookings = options.bookings && (await openBookingsSheet(options.bookings, options));
  const layout = guessLayout(sheet, options, bookings !== undefined);
  return finish(countSheet(sheet, layout, bookings, options), (done) => {
    options.onProgress?.(done);
    options.signal?.throwIfAborted();
  });
}

export function openResultsSheet(
  file: Source,
  { sheet, columns = {} }: ReadSettings,
): Promise<Sheet> {
  return openSheet(file, {
    sheet,
    named: Object.values(columns).flatMap((choice) => choice ?? []),
  });
}

export function openBookingsSheet(file: Source, settings: ReadSettings): Promise<Sheet> {
  return aboutBookings(() =>
    openSheet(file, { sheet: settings.bookingSheet, option: "bookingSheet" }),
  );
}

/** Counts an opened file, yielding the share of it that has been read. */
export async function* countSheet(
  sheet: Sheet,
  layout: Layout,
  bookings: Sheet | undefined,
  settings: ReadSettings,
): AsyncGenerator<number, Results> {
  if (sheet.sample.length === 0 && sheet.isSampledWhole)
    throw new ResultsError(`There are no rows below the header on line ${sheet.headerLine}.`);
  if (layout.doubts[0]) throw layout.doubts[0];
  if (bookings && layout.columns.person.length === 0)
    throw new ResultsError(
      "Bookings are joined by address, but the results have no column of addresses.",
    );
  const joinOn =
    bookings && (await aboutBookings(() => bookingColumns(bookings, settings.bookingColumns)));
  const outcomeHeader = layout.columns.meetings[0]?.header;

  if (layout.kind === "totals") {
    const counter = yield* scanned(
      sheet,
      settings,
      (given) => new TotalsCounter(sheet, layout, given),
    );
    counter.finish();
    return summarise(sheet, layout, counter, settings, {
      reward: rewardOf(outcomeHeader ?? ""),
      bookings: null,
      mixedArms: 0,
    });
  }

  const counter = yield* scanned(
    sheet,
    settings,
    (given) => new PeopleCounter(sheet, layout, given),
  );
  counter.problems.refuseIfAny();
  const event = counter.rewardedEvent(bookings !== undefined);
  const join = bookings && joinOn && new BookingJoin(bookings, joinOn, counter);
  if (bookings && join) {
    const steps = bookings.scan(join);
    while (!(await aboutBookings(() => steps.next())).done) yield 1;
    await aboutBookings(() => {
      join.problems.refuseIfAny();
    });
  }
  counter.finish(event);
  counter.notes.push(...(join?.notes ?? []));
  return summarise(sheet, layout, counter, settings, {
    reward: outcomeHeader && !event ? rewardOf(outcomeHeader) : rewardCalled(event ?? "meeting"),
    bookings: join?.ledger.account() ?? null,
    mixedArms: counter.mixedArms,
  });
}

/** Scans the rows into a new counter, starting again if a late date shows that the month comes first. */
async function* scanned<Kind extends Counter>(
  sheet: Sheet,
  settings: ReadSettings,
  create: (settings: ReadSettings) => Kind,
): AsyncGenerator<number, Kind> {
  const counter = create(settings);
  for await (const done of sheet.scan(counter)) {
    if (counter.dates.misread)
      return yield* scanned(sheet, { ...settings, dateOrder: "month-first" }, create);
    yield done;
  }
  counter.dates.askIfUnproved();
  return counter;
}
