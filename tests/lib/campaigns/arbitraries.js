import fc from "fast-check";
import { conditionsFor } from "../lab/arbitraries.js";

const awkward = ["__proto__", "constructor", "a.b", "segment-2", "<img src=x>", "مدير", "12"];
const filled = fc.oneof(
  fc.constantFrom(...awkward),
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 8 }).filter((text) => text.trim() !== ""),
);
const text = fc.string({ unit: "grapheme", maxLength: 12 });
const ids = (minLength) => fc.uniqueArray(filled, { minLength, maxLength: 3 });
const between = (min, max) => fc.double({ min, max, noNaN: true });
const some = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys });

const rates = some({ meeting: between(0, 0.6), unsubscribe: between(0, 0.4) }, "meeting");
const counts = fc
  .tuple(fc.nat(1000), fc.nat(1000), fc.integer({ min: 1, max: 1000 }))
  .map(([meetings, unsubscribes, misses]) => ({
    sends: meetings + unsubscribes + misses,
    meetings,
    unsubscribes,
  }));

function byId(keys, value) {
  const values = fc.tuple(...keys.map(() => value));
  return values.map((all) => Object.fromEntries(keys.map((key, at) => [key, all[at]])));
}

/** Any valid campaign, with or without each optional field. */
export const anyCampaign = fc
  .tuple(ids(1), ids(0), ids(1))
  .chain(([segments, claims, arms]) => {
    const each = (list, fields, ...required) =>
      fc.tuple(...list.map((id) => some({ id: fc.constant(id), ...fields }, "id", ...required)));
    const status = fc.constantFrom("verified", "unverified", "refuted");
    const armFields = {
      name: filled,
      copy: text,
      claims: fc.subarray(claims),
      truth: byId(segments, rates),
      observed: fc.subarray(segments).chain((seen) => byId(seen, counts)),
    };
    const named = (list) => list.map((id) => ({ id }));
    return some(
      {
        version: fc.constant(1),
        name: text,
        description: text,
        reward: filled,
        segments: each(segments, { weight: between(0.001, 1e9) }),
        claims: each(claims, { text: filled, status, evidence: text }, "text"),
        arms: each(arms, armFields, "name", "truth"),
        prior: fc.record({ alpha: between(0.01, 1e9), beta: between(0.01, 1e9) }),
        unsubscribeWeight: between(0, 100),
        conditions: conditionsFor({ arms: named(arms), segments: named(segments) }),
      },
      "segments",
      "claims",
      "arms",
    );
  })
  .map((campaign) => JSON.parse(JSON.stringify(campaign)));

/** The path of every value inside some JSON. */
export function pathsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

/** A copy with one value replaced, or left out if `value` is undefined. */
export function replaced(json, path, value) {
  const copy = structuredClone(json);
  const owner = path.slice(0, -1).reduce((inner, key) => inner[key], copy);
  owner[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(copy));
}
