import { range, sum } from "d3-array";

/** Eight weeks of 500 people each Wednesday, whose meetings all come 12 days after the send. */
export function datedRow(arm, rate, segment = "S") {
  const [reached, delay] = [500, 12];
  const age = range(8).map((week) => 53 - 7 * week);
  const meetings = age.map((days) => (days >= delay ? Math.round(reached * rate) : 0));
  const monday = (week) => new Date(Date.UTC(2025, 0, 6 + 7 * week)).toISOString().slice(0, 10);
  const weeks = range(7).map((week) => ({
    start: monday(week),
    sends: reached,
    meetings: meetings[week],
  }));
  return {
    segment,
    arm,
    sends: 7 * reached,
    meetings: sum(meetings),
    pending: reached,
    unsubscribes: 2,
    weeks,
    cohorts: { asOf: "2025-03-02", age, reached: age.map(() => reached), meetings },
    delays: { meetings: [...Array(delay).fill(0), sum(meetings)] },
    mailboxes: [
      {
        id: "ann@example.com",
        weeks: range(8).map(monday),
        reached: age.map(() => reached),
        meetings,
      },
    ],
  };
}
