import type { PlannedArm, PlannedSegment } from "../../../../bindings/types/plan.ts";
import type { AppContext } from "../../../session/context.ts";
import { armName, type ArmLook } from "../../../ui/arms.ts";
import type { Phrase } from "../../../../lib/plan/phrase.ts";
import type { Settings } from "../../../../lib/plan/settings.ts";
import type { Standing } from "../../../../lib/plan/wording.ts";
import type { Planned, Planning } from "../planning.ts";

/** What is on show. None of it changes the plan, and none is saved. */
export interface Showing {
  segment: string | null;
  /** Whether a pin, an archiving or a new arm is for every segment, or only the one on show. */
  everywhere: boolean;
  verdict: Standing | null;
  search: string;
  overviewPage: number;
  armsPage: number;
  /** The kept plan that is open, by position. Null opens the latest. */
  kept: number | null;
}

/** All that a part of the view draws from and acts on. */
export interface Screen extends Planned {
  app: AppContext;
  planning: Planning;
  settings: Settings;
  showing: Showing;
  /** The segment whose evidence is on show. */
  segment: PlannedSegment;
  show: (changes: Partial<Showing>) => void;
  /** Prints the memo. */
  print: () => void;
  /** Does something for the user, and tells them if it fails. */
  attempt: (action: () => unknown) => void;
  /** Changes the settings, and tells the user if they give no plan. */
  change: (changes: Partial<Settings>) => void;
}

/** More segments than this get an overview in place of a split each. */
export const segmentsSideBySide = 8;

/** As many arms as there are pairs of a colour and a dash. */
const distinctLooks = 36;

/** An arm looks the same in every segment, unless there are too many for that to help. */
export function lookOf({ arms }: Planned, name: string, within?: PlannedSegment): ArmLook {
  const local = within && arms.size > distinctLooks;
  const index = local ? within.arms.findIndex(({ id }) => id === name) : arms.get(name);
  return { name, index: index ?? 0 };
}

/** A name may be a whole headline, or more. The arm's card has all of it. */
const shorten = (name: string) => name.replace(/^(.{120}).{2,}/su, "$1…");

/** A sentence with its arms in their colours. */
export function say(planned: Planned, words: Phrase, within?: PlannedSegment) {
  return words.map((part) =>
    typeof part === "string"
      ? part
      : armName({ ...lookOf(planned, part.arm, within), name: shorten(part.arm) }),
  );
}

/** The arms with the most sends first, and those that cannot be sent last. */
export function bySends({ arms }: PlannedSegment): PlannedArm[] {
  const rank = (arm: PlannedArm) => (arm.status === "active" ? arm.share : -1);
  return arms.toSorted((a, b) => b.sends - a.sends || rank(b) - rank(a));
}

/** An arm as the dashboard's charts and panels take it: `sends` are those already made. */
export function shownArm(planned: Planned, segment: PlannedSegment, arm: PlannedArm) {
  const row = planned.rows.get(segment.id)?.get(arm.id);
  return {
    ...arm,
    ...lookOf(planned, arm.id, segment),
    planned: arm.sends,
    sends: row?.sends ?? 0,
    meetings: row?.meetings ?? 0,
    pending: row?.pending ?? 0,
    /** Added by hand, so the results do not have it. */
    added: row === undefined,
  };
}

export type ShownArm = ReturnType<typeof shownArm>;

/** Says what was done, with a button that takes it back. */
export function offerUndo(app: AppContext, text: string, undo: () => void): void {
  const run = () => {
    undo();
    takeDown();
  };
  const takeDown = app.notify({ key: "plan", text, actions: [{ label: "Undo", run }] });
}
