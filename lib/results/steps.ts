// The steps of a sequence, where they are named in words.
import { plainWords } from "./words.ts";

const MAIL = "(?: (?:e ?mail|mail|message|touch|send|outreach|contact))?";
const FIRST = `(?:initial|first|1st|opener|opening|intro|original|cold)${MAIL}`;
const OPENER = new RegExp(`^${FIRST}$`);
const LATER = "follow ?ups?|fu|bump|reminder|nudge|chaser|break ?up|re ?send";
const FOLLOW_UP = new RegExp(
  `\\b(?:${LATER})\\d*\\b|^(?:second|third|fourth|fifth|final|last)${MAIL}$`,
);

export const isNumberedStep = (cell: string): boolean =>
  /^(?:step|touch) ?\d+$/.test(plainWords(cell));

/** Whether a step's name says that it follows the first message. Undefined if it says neither. */
export function isFollowUp(cell: string): boolean | undefined {
  const words = plainWords(cell.slice(0, 100));
  if (FOLLOW_UP.test(words)) return true;
  return OPENER.test(words) ? false : undefined;
}

const LATER_STEP = new RegExp(`\\b(?:(?:step|touch) ?\\d+|(?:${LATER})${MAIL}(?: ?\\d+)?)\\b`);
const FIRST_STEP = new RegExp(`\\b${FIRST}$`);

/** An arm's name without its step, and that step if it is a numbered or a later one. */
export function splitStep(arm: string): { stem: string; step: string } {
  // "Offer + reminder" is a treatment, and "Email 2" is a step only where it is set off from a name.
  const words = plainWords(arm.replace(/[+&]/, " and ").replace(/[-–(:|] ?email/i, " step"));
  const step = LATER_STEP.exec(words)?.[0] ?? "";
  return { stem: plainWords(words.replace(step || FIRST_STEP, "")), step };
}
