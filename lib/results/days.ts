// A day is a whole number of days since 1970, as the engine counts them.
export const DAY_MS = 86_400_000;

export const formatDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The day of a date such as "2026-11-30", or NaN for any other text. */
export function dayOf(date: string): number {
  const day = Date.parse(date) / DAY_MS;
  return day >= 0 && day < 100_000 && formatDay(day) === date ? day : NaN;
}

/** Day 0 was a Thursday. */
export const mondayOf = (day: number): number => day - ((day + 3) % 7);
