import type { Session } from "./session.ts";

/**
 * `heading`: the title. `campaign`: buttons beside it. `toolbar`: buttons at the top right.
 * `timeline`: the line under the controls. `hints` and `notices`: above and below the curves.
 */
export type SlotName = "heading" | "campaign" | "toolbar" | "timeline" | "hints" | "notices";

/** Draws into a host of its own, and returns what undoes anything it started. */
export type SlotContent = (host: HTMLElement, session: Session) => () => void;

export type Slots = Partial<Record<SlotName, SlotContent[]>>;
