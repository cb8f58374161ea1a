// What users call the fields that the engine and the stored formats name by path.

import type { Campaign } from "../../bindings/types/campaign.ts";

/** Fields that hold a share of 1, which users see as a percentage. */
const shares =
  /^(epsilon|testShare|floor|burnLimit)$|\.(pinned|share|factor)$|\.truth\..*\.(meeting|unsubscribe)$|\]\.meeting\./s;

export const isShare = (field: string): boolean => shares.test(field);

/** Where the field's own name, split into words, would not do. */
const words: Record<string, string> = {
  alpha: "α",
  beta: "β",
  armId: "arm",
  segmentId: "segment",
  claimId: "claim",
  epsilon: "share of random sends",
  testShare: "share of sends for the test",
  maxLive: "number of live arms",
  pinned: "pinned share",
  runs: "number of runs",
  sends: "number of sends",
  ticks: "number of ticks",
  meetings: "number of meetings",
  unsubscribes: "number of unsubscribes",
  pending: "number of pending people",
  arms: "list of arms",
  segments: "list of segments",
  claims: "list of claims",
  policies: "list of policies",
  rules: "list of rules",
  rows: "table of results",
  truth: "true rate",
  observed: "starting count",
  meeting: "rate",
  unsubscribe: "unsubscribe rate",
};

const spaced = (name: string) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
const wordsFor = (name: string) => (Object.hasOwn(words, name) && words[name]) || spaced(name);

/** `arms[1]` is “ROI proof” where the campaign says so, and otherwise arm 2. */
function partName(part: string, campaign?: Partial<Campaign>): string {
  const [, list, index] = /^(.*)\[(\d+)\]$/.exec(part) ?? [];
  if (!list) return `the ${wordsFor(part)}`;
  const name: unknown = list === "arms" && campaign?.arms?.[Number(index)]?.name;
  if (typeof name === "string" && name.trim()) return `“${name}”`;
  return `${spaced(list).replace(/ies$/, "y").replace(/s$/, "")} ${Number(index) + 1}`;
}

// A key of the user's own, such as a segment's id, may hold dots and brackets.
const keyed = [
  /^(?<owner>.*?\.(?:truth|observed))\.(?<key>.*?)(?:\.(?<member>meetings?|unsubscribes?|sends))?$/s,
  /^(?<owner>sends|.*?\]\.meeting)\.(?<key>.*)$/s,
];

/** `arms[1].truth.CFO.unsubscribe` gives "the unsubscribe rate of “ROI proof” for CFO". */
export function fieldName(field: string, campaign?: Partial<Campaign>): string {
  const {
    owner = field,
    key,
    member,
  } = keyed.map((it) => it.exec(field)).find(Boolean)?.groups ?? {};
  const parts = owner.replace(/^conditions\./, "").split(".");
  if (member) parts.splice(-1, 1, member);
  const names = parts.map((part) => partName(part, campaign)).reverse();
  return `${names.join(" of ")}${key === undefined ? "" : ` for ${key}`}`;
}
