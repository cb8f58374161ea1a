import { plainFlag } from "./cells.ts";
import type { Outcome } from "./types.ts";
import { plainWords } from "./words.ts";

/** What an event's or a status's name says about a message. */
export type Happening =
  Outcome | "sent" | "delivered" | "bounce" | "unsent" | "unsubscribe" | "other";

const UNSENT =
  /^(?:(?:not|never)(?: yet)? (?:sent|contacted|started)|unsent|scheduled|queued|pending|draft|skipped|suppressed)$/;

/** "No reply", "meeting not yet booked", "didn't open": what a status says has not happened. */
const DENIED =
  /\b(?:(?:meeting|demo|appointment|reply) )?(?:not?|never|\w+n t|without|awaiting|waiting|pending|to be)(?: (?:yet|a|an|for|on|been))* (?:(?:meeting|demo|appointment)s?(?: booked)?|(?:book|schedul|repl|respon|click|open|conver|purchas|order|bounc|unsub)\w*|set|held|received|opt(?:ed)? ?out|sign(?:ed)? ?up)\b/g;

/** A noun alone, or beside a word that says it took place: "Meeting held", but not "Meeting requested". */
function tookPlace(nouns: string, verbs: string): RegExp {
  const filler =
    "e ?mails?|message|link|url|first|new|intro|discovery|sales|positive|negative|\\d+";
  const done =
    "scheduled|set|confirmed|held|completed?|done|attended|accepted|no show|received|placed|created";
  return new RegExp(
    `\\b(?:${verbs})\\b|^(?:(?:${filler}) )*(?:${nouns})(?: (?:${filler}))*$|\\b(?:${nouns}) (?:${done})\\b|\\b(?:${done}) (?:a )?(?:${nouns})\\b`,
  );
}

// The first match wins, so "meeting cancelled" is met before "meeting".
const HAPPENINGS: [Happening, RegExp][] = [
  [
    "other",
    /^(?:not?|never) (?!deliver|show|.*(?:unsub|\bopt))|cancel(?!.*unsub)|resubscribe|\bbooked (?:elsewhere|with (?:a )?competitor)|\bauto(?!.*unsub)|out of office/,
  ],
  [
    "bounce",
    /bounce|^(?:drop(?:ped)?|blocked|failed|rejected|invalid|undeliver\w+|not delivered|(?:e ?mail|message|send(?:ing)?|delivery) (?:fail(?:ed|ure)|error)|failed to (?:send|deliver))$/,
  ],
  ["unsubscribe", /unsub|\bopt(?:ed)? ?out/],
  ["meeting", tookPlace("meeting|booking|demo|appointment", "booked")],
  [
    "conversion",
    tookPlace("conversion|purchase|order|sign ?up", "converted|purchased|ordered|signed ?up"),
  ],
  ["reply", tookPlace("reply", "replied|responded")],
  ["click", tookPlace("click", "clicked")],
  ["open", tookPlace("open", "opened")],
  ["delivered", /\b(?:deliver(?:ed|y)|received)$/],
  ["sent", /\b(?:sent|send|processed|contacted)$/],
  [
    "other",
    /spam|complain|\b(?:declined|requested|proposed|invited?)\b|^(?:deferred|active|subscribed|finished|completed|paused|unopened|interested)$/,
  ],
];

export function happeningOf(text: string): Happening | undefined {
  // In capitals, "emailsSent" has nothing to part its words.
  const words = plainWords(text.slice(0, 100)).replace(/^(e?mails?|meeting)(?=\w{4})/, "$1 ");
  if (UNSENT.test(words)) return "unsent";
  const affirmed = words.replace(DENIED, "").replace(/ +/g, " ").trim();
  const found = HAPPENINGS.find(([, pattern]) => pattern.test(affirmed))?.[0];
  return found ?? (affirmed === words ? undefined : "other");
}

/** The question that a column of yes and no answers. */
export type Flag = "sends" | "bounces" | "unsubscribes" | "cancelled" | Outcome;

const OWN_WORDS: Partial<Record<Flag, { yes: RegExp; no: RegExp }>> = {
  meeting: { yes: /^(?:scheduled|confirmed|completed|held|attended|no show)$/, no: /^declined$/ },
  bounces: { yes: /^(?:hard|soft)$/, no: /^ok$/ },
  cancelled: {
    yes: /^(?:cancell?ed|rescheduled|declined|rejected)\b/,
    no: /^(?:scheduled|confirmed|accepted|held|attended|no show|upcoming|past)$/,
  },
};

/** As `plainFlag`, or by a status such as "Booked" or "Not sent". */
export function flagOf(cell: string, flag: Flag): boolean | undefined {
  const plain = plainFlag(cell);
  if (plain !== undefined) return plain;
  const words = plainWords(cell);
  if (OWN_WORDS[flag]?.yes.test(words)) return true;
  if (OWN_WORDS[flag]?.no.test(words)) return false;
  const happening = happeningOf(cell);
  if (!happening) return undefined;
  if (flag === "sends") return happening !== "unsent" && happening !== "bounce";
  return flag === happening || flag === `${happening}s`;
}
