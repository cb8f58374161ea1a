import type { ResultRow } from "../../../bindings/types/plan.ts";
import { spellingsOf } from "../../results/imports.ts";
import { labelKey } from "../../results/labels.ts";
import type { CampaignState } from "./state.ts";

/** Gives a name as `names` spell it, or unchanged if they do not have it. The first spelling wins. */
export function spellingAmong(names: Iterable<string>): (name: string) => string {
  const exact = new Set(names);
  let byKey: Map<string, string> | undefined;
  return (name) => {
    if (exact.has(name)) return name;
    byKey ??= new Map([...exact].reverse().map((known) => [labelKey(known), known]));
    return byKey.get(labelKey(name)) ?? name;
  };
}

/** Equal for one arm in one segment, however they are spelt. */
export const cellKey = ({ segment, arm }: { segment: string; arm: string }): string =>
  `${labelKey(segment)}\n${labelKey(arm)}`;

/** Equal for arms with the same levels, whatever the parts are called. Empty without parts. */
export const partsKey = ({ parts = {} }: Pick<ResultRow, "parts">): string =>
  Object.values(parts).map(labelKey).sort().join("\n");

/**
 * Spells the names in rules, volumes and kept plans as the results now do, so that a veto on
 * "ROI proof" holds for "ROI Proof". An arm that was named by its parts is known by them.
 */
export function respelt(state: CampaignState): CampaignState {
  const { imports, settings } = state;
  // As they are spelt once the imports have been added together.
  const spellings = spellingsOf(imports);
  const [segmentsAs, armsAs] = [spellings.segments, spellings.arms].map(
    (names) => new Map(Object.entries(names)),
  );
  const rows = imports
    .flatMap((entry) => entry.rows)
    .map(({ segment, arm, parts }) => ({
      segment: segmentsAs?.get(segment) ?? segment,
      arm: armsAs?.get(arm) ?? arm,
      parts,
    }));
  const segmentName = spellingAmong(rows.map(({ segment }) => segment));
  const arms = new Set(rows.map(({ arm }) => arm));
  const spelling = spellingAmong(arms);

  const built = settings.added.filter(({ arm, parts }) => parts && !arms.has(spelling(arm)));
  const byParts = new Map(built.length > 0 ? rows.map((row) => [partsKey(row), row.arm]) : []);
  const sentAs = new Map(built.map((added) => [added.arm, byParts.get(partsKey(added))]));

  function renamed<Item extends { arm: string; segment?: string }>(item: Item): Item {
    const arm = sentAs.get(item.arm) ?? spelling(item.arm);
    const segment = item.segment === undefined ? undefined : segmentName(item.segment);
    if (arm === item.arm && segment === item.segment) return item;
    return { ...item, arm, ...(segment !== undefined && { segment }) };
  }

  return {
    ...state,
    settings: {
      ...settings,
      sends: settings.sends.map(([segment, sends]) => [segmentName(segment), sends]),
      rules: settings.rules.map(renamed),
      added: settings.added.map(renamed),
    },
    kept: state.kept.map((plan) => {
      const lines = plan.lines.map(renamed);
      return lines.every((line, at) => line === plan.lines[at]) ? plan : { ...plan, lines };
    }),
  };
}
