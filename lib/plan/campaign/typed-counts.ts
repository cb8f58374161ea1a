import type { ResultRow, Results, Reward } from "../../results/index.ts";
import { labelKey } from "../../results/labels.ts";
import { count } from "../../text/format.ts";
import { everybody } from "../request.ts";
import { cellKey } from "./spelling.ts";

/** A row as it stands in the table. One that came from a file keeps its other fields. */
export type TypedRow = Partial<ResultRow> & Pick<ResultRow, "segment" | "arm">;

function faultIn(
  { segment, arm, sends, meetings, unsubscribes }: TypedRow,
  reward: Reward,
): string {
  if (arm === "") return "give it an arm";
  if (/\S@\S+\.\w/.test(`${segment} ${arm}`))
    return "a name is an address, and addresses are never kept";
  if (sends === undefined || meetings === undefined) return `give its sends and its ${reward.many}`;
  const over = (amount: number, noun: string) =>
    amount > sends ? `there are more ${noun} (${count(amount)}) than sends (${count(sends)})` : "";
  return over(meetings, reward.many) || over(unsubscribes ?? 0, "unsubscribes");
}

/** Typed totals as results. Throws a message that names each row at fault. */
export function typedResults(table: readonly TypedRow[], reward: Reward, typedAt: string): Results {
  const first = (field: "segment" | "arm", name: string) =>
    table.find((row) => labelKey(row[field]) === labelKey(name))?.[field] ?? name;
  const rows = new Map<string, ResultRow>();
  const faults: string[] = [];
  table.forEach((typed, at) => {
    const { sends, meetings = 0, unsubscribes = null } = typed;
    if (typed.arm === "" && sends === undefined && typed.meetings === undefined) return;
    const names = {
      segment: first("segment", typed.segment) || everybody,
      arm: first("arm", typed.arm),
    };
    const row = {
      pending: 0,
      weeks: [],
      ...typed,
      ...names,
      sends: sends ?? 0,
      meetings,
      unsubscribes,
    };
    const fault =
      faultIn(typed, reward) ||
      (rows.has(cellKey(row)) ? "an earlier row has the same arm and segment" : "");
    if (fault) faults.push(`Row ${at + 1}: ${fault}.`);
    rows.set(cellKey(row), row);
  });
  if (rows.size === 0) faults.push("Fill in a row for each arm.");
  if (faults.length > 0) throw new Error(faults.join(" "));
  return {
    rows: [...rows.values()],
    reward,
    receipt: {
      read: rows.size,
      counted: rows.size,
      leftOut: [],
      bookings: null,
      mixedArms: 0,
      notes: [],
    },
    columns: {},
    asOf: null,
    windowDays: 0,
    // Two weeks may have the same counts, so typed ones are told apart by when they were typed.
    fingerprint: `typed ${typedAt}`,
  };
}
