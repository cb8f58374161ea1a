// The steps of a sequence, where they are named in words.
import { plainWords } from "./words.ts";

const MAIL = "(?: (?:e ?mail|mail|message|touch|send|outreach|contact))?";
const OPENER = new RegExp(`^(?:initial|first|1st|opener|opening|intro|original|cold)${MAIL}$`);
const FOLLOW_UP = new RegExp(
  `\\b(?:follow ?ups?|fu|bump|reminder|nudge|chaser|break ?up|re ?send)\\d*\\b|^(?:second|third|fourth|fifth|final|last)${MAIL}$`,
);

export const isNumberedStep = (cell: string): boolean =>
  /^(?:step|touch) ?\d+$/.test(plainWords(cell));

/** Whether a step's name says that it follows the first message. Undefined if it says neither. */
export function isFollowUp(cell: string): boolean | undefined {
  const words = plainWords(cell.slice(0, 100));
  if (FOLLOW_UP.test(words)) return true;
  return OPENER.test(words) ? false : undefined;
}
