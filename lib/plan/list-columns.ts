import * as v from "valibot";
import type { Split } from "../../bindings/types/plan.ts";
import { guessChoices, type ListChoices } from "./prospects.ts";

/** The headers of a prospect list's address and segment. Null where a list had no column of segments. */
export const listColumnsSchema = v.object({ person: v.string(), segment: v.nullable(v.string()) });
export type ListColumns = v.InferOutput<typeof listColumnsSchema>;

/** "Everybody is in CFO" is true of one list, so it is not remembered for the next. */
export const columnsToRemember = (
  header: string[],
  { person, segment }: Omit<ListChoices, "seed">,
): ListColumns => ({
  person: header[person] ?? "",
  segment: typeof segment === "number" ? (header[segment] ?? null) : null,
});

/** The columns that the last list used, wherever they now stand, and else the guess. */
export function listChoices(header: string[], split: Split, last: ListColumns | null) {
  const choices = guessChoices(header, split);
  for (const role of ["person", "segment"] as const) {
    const at = header.findIndex((name) => name === last?.[role]);
    if (at >= 0) choices[role] = at;
  }
  return choices;
}
