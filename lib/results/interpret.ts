// What a file's columns and words mean, in the terms that the engine's counter takes.
import type {
  Amendment,
  CountSpec,
  Meaning,
  TotalsRow,
  Vocabulary,
} from "../../bindings/types/counting.ts";
import { isAddress } from "./cells.ts";
import { choicesOf, Question, ResultsError } from "./errors.ts";
import { flagOf, happeningOf, type Flag } from "./flags.ts";
import {
  BOUNCE_CAUSE,
  COPY,
  coreName,
  outcomeOf,
  rewardCalled,
  rewardOf,
  UNSENT_CAUSE,
} from "./headers.ts";
import { labelOf, notData } from "./labels.ts";
import type { Layout } from "./layout.ts";
import { overlapsIn } from "./overlaps.ts";
import type { Profile } from "./profile.ts";
import type { Sheet } from "./sheet.ts";
import { outcomes, type ReadSettings, type ResultRow, type Reward } from "./types.ts";
import { listed, quoted } from "./words.ts";

export interface Interpretation {
  spec: CountSpec;
  vocabulary: Vocabulary;
  checkTotals(rows: TotalsRow[]): Amendment[];
  /** `status` is the event or status that is the reward, if the file has no better source of one. */
  reward(seen: Meaning[], hasBookings: boolean): { status: Meaning | null; reward: Reward };
  checkRows(rows: ResultRow[]): void;
  notes(): string[];
}

const indexes = (columns: Profile[]) => columns.map(({ index }) => index);

function specOf(
  sheet: Sheet,
  { kind, columns, step, snapshot }: Layout,
  settings: ReadSettings,
): CountSpec {
  const outcome = outcomeOf(columns.meetings[0]?.header ?? "");
  const isCause = ({ name }: Profile) => kind !== "totals" && BOUNCE_CAUSE.test(name);
  const where = (test: (header: string) => boolean) =>
    sheet.header.flatMap((header, at) => (test(header) ? [at] : []));
  const used = new Set(indexes(Object.values(columns).flat()));
  const free = (at: number) => !used.has(at);
  return {
    kind,
    columns: {
      arm: indexes(columns.arm),
      segment: indexes(columns.segment),
      parts: where((header) => /^(?:subject|body|cta)$/.test(coreName(header)))
        .filter(free)
        .slice(0, 8)
        .map((column) => ({ name: sheet.header[column] ?? "", column })),
      person: columns.person[0]?.index,
      date: indexes(columns.date),
      step: step?.index,
      snapshot: snapshot?.index,
      sends: indexes(columns.sends),
      bounces: indexes(columns.bounces.filter((column) => !isCause(column))),
      bounceCause: indexes(columns.bounces.filter(isCause)),
      unsentCause: where((header) => UNSENT_CAUSE.test(coreName(header))),
      meetings: indexes(columns.meetings),
      replies: where((header) => outcomeOf(header) === "reply" && !/positive|%/i.test(header))
        .filter(free)
        .slice(0, 1),
      unsubscribes: indexes(columns.unsubscribes),
      status: indexes(columns.event),
    },
    rewardColumn: outcome && outcome !== "visit" ? outcome : "meeting",
    addresses: columns.person[0]?.holdsAddresses ?? false,
    repeats: settings.repeats,
    dateOrder: settings.dateOrder,
    decimalMark: settings.decimalMark,
  };
}

function rewardedStatus(
  { columns }: Layout,
  settings: ReadSettings,
  seen: Meaning[],
  hasBookings: boolean,
): Meaning | null {
  if (columns.event.length === 0) return null;
  if (settings.outcome) return settings.outcome;
  if (columns.meetings.length > 0) return null;
  const present = outcomes.filter((outcome) => seen.includes(outcome));
  if (hasBookings || present.includes("meeting")) return "meeting";
  if (present[0] && present.length === 1) return present[0];
  const prompt =
    present.length > 0
      ? "The file has no meetings but several other outcomes. Add the file of bookings, or choose the outcome to count."
      : "No event or status is a meeting, reply, click or conversion. Add the file of bookings.";
  throw new Question(prompt, "outcome", choicesOf(present));
}

export function interpret(sheet: Sheet, layout: Layout, settings: ReadSettings): Interpretation {
  const { columns } = layout;
  const spec = specOf(sheet, layout, settings);
  const unknownStatuses = new Set<string>();
  const flagIn = (column: number): Flag =>
    (["sends", "bounces", "unsubscribes"] as const).find((role) =>
      indexes(columns[role]).includes(column),
    ) ??
    outcomes.find((outcome) => outcome === outcomeOf(sheet.header[column] ?? "")) ??
    "meeting";
  return {
    spec,
    vocabulary: {
      label(role, [cell], [column]) {
        if (cell === undefined)
          return {
            ...labelOf(settings[role === "arm" ? "arm" : "segment"] ?? "", true),
            suspect: false,
          };
        const header = sheet.header[column ?? 0] ?? "";
        return labelOf(cell, role === "part" || COPY.test(coreName(header)), header);
      },
      status(cell) {
        const happening = happeningOf(cell);
        if (!happening && cell.trim() !== "" && unknownStatuses.size < 10 && !isAddress(cell))
          unknownStatuses.add(quoted(cell.trim()));
        return happening && happening !== "other" ? [happening] : [];
      },
      flag: (cell, column) => flagOf(cell, flagIn(column)) ?? null,
      notData: (cells, segment, arm) =>
        notData(
          sheet.header,
          cells,
          columns.segment.length > 0 ? segment : undefined,
          columns.arm.length > 0 ? arm : undefined,
        ),
    },
    checkTotals: overlapsIn,
    reward(seen, hasBookings) {
      const status = rewardedStatus(layout, settings, seen, hasBookings);
      const header = columns.meetings[0]?.header;
      return {
        status,
        reward: header && !status ? rewardOf(header) : rewardCalled(status ?? "meeting"),
      };
    },
    checkRows(rows) {
      // One row for each arm, and nothing to say how many were sent, is totals with a column missing.
      const isBare =
        columns.sends.length + columns.person.length === 0 && settings.columns?.sends === undefined;
      if (isBare && rows.every(({ sends, pending }) => sends + pending === 1))
        throw new ResultsError(
          "Each arm has one row, but no column holds the number of sends. Add one.",
        );
    },
    notes: () =>
      unknownStatuses.size > 0
        ? [
            `These events or statuses were not taken for any outcome: ${listed([...unknownStatuses])}.`,
          ]
        : [],
  };
}
