// A patch holds only what differs between two states, so that an import is stored once: in the
// campaign while it counts, and in the undo history after it has been replaced.
import * as v from "valibot";
import { importSchema } from "../../results/stored.ts";
import { keptPlanSchema } from "../settings.ts";
import { valueSchemas, type CampaignState } from "./state.ts";

const position = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const spliceOf = <Item extends v.GenericSchema>(item: Item) =>
  v.object({ at: position, remove: position, insert: v.array(item) });

export const patchSchema = v.partial(
  v.object({ ...valueSchemas, imports: spliceOf(importSchema), kept: spliceOf(keptPlanSchema) }),
);
export type Patch = v.InferOutput<typeof patchSchema>;

interface Splice<Item> {
  at: number;
  remove: number;
  insert: Item[];
}

/** Items are compared by identity, as no state is changed in place. Null if the lists agree. */
function spliceBetween<Item>(from: Item[], to: Item[]): Splice<Item> | null {
  const shorter = Math.min(from.length, to.length);
  let at = 0;
  while (at < shorter && from[at] === to[at]) at++;
  let tail = 0;
  while (tail < shorter - at && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const splice = { at, remove: from.length - at - tail, insert: to.slice(at, to.length - tail) };
  return splice.remove + splice.insert.length > 0 ? splice : null;
}

const valueFields = Object.keys(valueSchemas) as (keyof typeof valueSchemas)[];

/** What turns one state into the other. Empty if they are the same. */
export function patchBetween(from: CampaignState, to: CampaignState): Patch {
  const changed = valueFields.filter(
    (field) =>
      from[field] !== to[field] && JSON.stringify(from[field]) !== JSON.stringify(to[field]),
  );
  const imports = spliceBetween(from.imports, to.imports);
  const kept = spliceBetween(from.kept, to.kept);
  return {
    ...Object.fromEntries(changed.map((field) => [field, to[field]])),
    ...(imports && { imports }),
    ...(kept && { kept }),
  };
}

const spliced = <Item>(items: Item[], splice?: Splice<Item>) =>
  splice ? items.toSpliced(splice.at, splice.remove, ...splice.insert) : items;

export function patched(state: CampaignState, { imports, kept, ...values }: Patch): CampaignState {
  return {
    ...state,
    ...values,
    imports: spliced(state.imports, imports),
    kept: spliced(state.kept, kept),
  };
}
