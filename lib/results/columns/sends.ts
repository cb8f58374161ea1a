// Who was reached, who was not, and who left.
import { ResultsError } from "../errors.ts";
import { BOUNCE_CAUSE, DELIVERED, HEAD_COUNT, ONCE_EACH, TIMED } from "../headers.ts";
import { preferring } from "../preferring.ts";
import type { Profile } from "../profile.ts";
import { quoted } from "../words.ts";
import { choiceOf, lowest, MOST_STEPS, namesIn, type Guess } from "./guess.ts";

/** Whether one column's counts are nowhere above another's, and somewhere below. */
function isBelow(column: Profile, other: Profile): boolean {
  const limits = other.counts;
  const gaps = column.counts.map((count, row) => (limits[row] ?? NaN) - count);
  return !gaps.some((gap) => gap < 0) && gaps.some((gap) => gap > 0);
}

/** Returns the columns of all that was sent, where the sends are only what was delivered. */
export function guessSends(guess: Guess): Profile[] {
  if (guess.kind === "events") return [];
  const isTotals = guess.kind === "totals";
  const fits = (column: Profile) =>
    isTotals
      ? !TIMED.test(column.name) && (!column.holdsDates || column.holdsNumbers)
      : !column.holdsLabels || column.holdsHappenings;
  // "Sent To" may hold addresses, and a column of people's names is no count of people.
  const candidates = guess
    .named("sends")
    .filter((column) => fits(column) && !column.holdsAddresses && !column.holdsTimesOfDay);
  const best = guess.best("sends", candidates);
  guess.pick("sends", isTotals ? countingPeople(best, candidates) : best);
  const [sends] = guess.columns.sends;
  if (sends && !best.includes(sends) && !guess.given.has("sends"))
    guess.notes.push(
      `${quoted(sends.header)} was taken as the sends, since it counts people and ${namesIn(best)} counts messages.`,
    );

  if (!sends || !DELIVERED.test(sends.name)) return [];
  const attempts = candidates.filter(
    (column) =>
      column !== sends &&
      !column.isEmpty &&
      !DELIVERED.test(column.name) &&
      (isTotals
        ? column.ranks.sends === 1 &&
          !isBelow(column, sends) &&
          // Beside people reached, more messages are follow-ups and not failures.
          (HEAD_COUNT.test(column.name) || !HEAD_COUNT.test(sends.name))
        : true),
  );
  const [first] = isTotals
    ? preferring(attempts, (column) => attempts.some((other) => isBelow(column, other)))
    : guess.best("sends", attempts);
  return first ? [first] : [];
}

/** A sequence sends each person several messages, and it is people who book. */
function countingPeople(best: Profile[], candidates: Profile[]): Profile[] {
  const people = candidates.filter((column) => HEAD_COUNT.test(column.name) && column.holdsNumbers);
  const messages = best.filter((column) => !people.includes(column));
  const rivals = messages.length > 0 ? messages : best;
  const fewer = people.filter((column) => rivals.some((other) => isBelow(column, other)));
  const named = lowest(fewer, ({ ranks }) => ranks.sends);
  if (named.length > 0)
    return named.filter((column) => !named.some((other) => isBelow(other, column)));
  // Of two names for the same counts, either will do.
  return best.filter((column, at) => at === 0 || column.cells.join() !== best[0]?.cells.join());
}

export function guessBounces(guess: Guess): void {
  const delivered = guess.columns.sends.some(({ name }) => DELIVERED.test(name));
  const named = guess.named("bounces");
  // Deliveries are net of bounces already, and a soft bounce may be followed by a delivery.
  if (guess.kind === "totals") {
    const best = guess.best("bounces");
    guess.take("bounces", delivered ? [] : preferring(best, ({ name }) => ONCE_EACH.test(name)));
  } else if (guess.kind === "people" && !delivered && named.length === 0)
    guess.take(
      "bounces",
      guess.free.filter(({ name }) => BOUNCE_CAUSE.test(name)),
    );
  else
    guess.take(
      "bounces",
      named.filter(({ name }) => !(delivered && name.includes("soft"))),
    );
}

export function guessUnsubscribes(guess: Guess): void {
  const named = guess
    .named("unsubscribes")
    .filter((column) => column.ranks.unsubscribes === 0 || !column.holdsLabels);
  const best = lowest(named, ({ ranks }) => ranks.unsubscribes);
  if (guess.kind !== "totals") guess.take("unsubscribes", best);
  else
    guess.pick(
      "unsubscribes",
      preferring(best, ({ name }) => ONCE_EACH.test(name)),
    );
}

/** Outcomes that are counts, with nobody named and no count of sends, are totals with a column missing. */
export function doubtCountsWithoutSends(guess: Guess): void {
  if (guess.kind !== "people" || !guess.lacks("person") || guess.given.has("sends")) return;
  const outcomes =
    guess.lacks("meetings") || guess.doubts.has("meetings")
      ? guess.named("meetings")
      : guess.columns.meetings;
  const counts = outcomes.filter((column) => column.exceeds(1));
  // A date says that something was sent, but not to how many.
  const saysEachIsOne = guess.columns.sends.some((column) => !column.holdsDates);
  if (counts.length === 0 || saysEachIsOne) return;

  const cause = `${namesIn(counts)} ${counts.length > 1 ? "hold" : "holds"} counts, but no column is named like sends`;
  const numbers = guess.free.filter(
    (column) =>
      column.holdsNumbers &&
      !column.isRate &&
      !column.isId &&
      column.ranks.meetings === undefined &&
      counts.some((outcome) => isBelow(outcome, column)),
  );
  // One person may click a few times, but most people do nothing.
  const mayBePeople = counts.every(
    (column) =>
      !column.exceeds(MOST_STEPS) &&
      !ONCE_EACH.test(column.name) &&
      column.counts.filter((count) => count > 1).length * 2 < column.cells.length,
  );
  guess.columns.sends = [];
  if (numbers.length === 0 && !mayBePeople) {
    const summary = `Nothing was imported, as no column holds the number of sends. ${cause}. Add one, or export a report that has it.`;
    guess.doubts.set("sends", new ResultsError(summary));
  } else {
    const none = mayBePeople ? [choiceOf([], "None: each row is one person")] : [];
    guess.ask("sends", `${cause}. Which holds the sends?`, numbers, none);
  }
}
