import { plural } from "../text/format.ts";
import { outcomes, roles, type Outcome, type Reward, type Role } from "./types.ts";
import { plainWords } from "./words.ts";

/** Matches a whole name against any of the alternatives. */
const anyOf = (...names: string[]) => new RegExp(`^(?:${names.join("|")})$`);

const WHEN = "(?: (?:at|on|date|time|date time|timestamp))";
const MAIL = "(?:(?:e ?mails?|messages?) )?";

export const DELIVERED = anyOf(
  `${MAIL}(?:successful(?:ly)? )?deliver(?:ed|ies|y)${WHEN}?|(?:people )?reached|zugestellt`,
);
/** A column of the words that were sent: there, capitals and punctuation may be what is tested. */
export const COPY = anyOf("(?:e ?mail )?subject(?: line)?|headline|title|copy|betreff");
/** A column that is filled only for mail that bounced. */
export const BOUNCE_CAUSE = anyOf("bounce (?:type|reason|category)");
/** A column that is filled only for mail that was never sent. */
export const UNSENT_CAUSE = anyOf("(?:not sent|unsent|skip(?:ped)?) reason|reason not sent");
export const EVENT_LOG = anyOf("(?:event|activity|action)(?: type| name)?|type");

const OUTCOME_NAMES: Record<Outcome | "visit", string> = {
  meeting:
    "(?:booked )?(?:meetings?|demos?|appointments?)(?: booked| scheduled| set| status)?|calls? booked|booked|bookings?|termine?",
  conversion:
    "conversions?|converted|(?:placed )?orders?|purchase[sd]?|sign ?ups?|signed up|success(?:es)?|rewards?",
  reply: "(?:positive )?repl(?:y|ies|ied)|respon(?:ses?|ded)|antworten",
  click: "(?:links? )?click(?:s|ed)?(?: links?)?|klicks",
  visit: "visit(?:s|ed)?",
  open: "open(?:s|ed)?",
};
const outcomePattern = (names: string) => anyOf(`(?:unique )?${MAIL}(?:${names})${WHEN}?`);
const OUTCOME_PATTERNS = [...outcomes, "visit" as const].map(
  (outcome) => [outcome, outcomePattern(OUTCOME_NAMES[outcome])] as const,
);

/** The names that each role goes by, in ranks. Columns of one rank are equally good candidates. */
const SYNONYMS: Record<Role, RegExp[]> = {
  arm: [
    anyOf(
      "(?:(?:e ?mail|message|copy|test|ab|a b|marketing campaign) )?(?:arm|variante?|variation|version|template|angle|treatment|creative|vorlage)(?: name| label)?",
    ),
    anyOf("(?:arm|variant|variation|template) id"),
    anyOf(
      COPY.source,
      "(?:marketing )?(?:campaign|sequence|cadence|kampagne)(?: name| title)?|(?:e ?mail|message) name",
    ),
  ],
  segment: [
    anyOf(
      "(?:(?:customer|target|buyer|user|market) )?(?:segment|persona|audience|cohort|zielgruppe)(?: name)?",
    ),
    anyOf("list(?: name)?|liste|(?:\\w+ )?(?:test|experiment) id|experiment(?: name)?"),
  ],
  sends: [
    DELIVERED,
    anyOf(
      `${MAIL}(?:sent|sends?)(?: to)?|e ?mails|recipients|contacted|impressions|exposures|trials|visitors|gesendet|versendet|empfänger`,
    ),
    anyOf(`${MAIL}(?:sent|send)${WHEN}|date sent|people|contacts|prospects|users|n`),
  ],
  meetings: [
    outcomePattern(OUTCOME_NAMES.meeting),
    anyOf(...OUTCOME_PATTERNS.map(([, name]) => name.source)),
  ],
  unsubscribes: [
    outcomePattern("unsub(?:s|scribe[sd]?|scriptions?)?|opt(?:ed)? ?outs?|abmeldungen|abgemeldet"),
    /^(?!.*\b(?:link|url|reason|group|id|list)\b).*\b(?:unsub|opt(?:ed)? ?out)/,
  ],
  person: [
    anyOf(
      "(?:(?:to|recipient|contact|lead|prospect|invitee|attendee|subscriber|customer|work) )?e ?mail(?: address| id| adresse)?|recipient|to|address",
    ),
    anyOf("(?:person|contact|lead|prospect|recipient|subscriber|customer|user|visitor) ?id|person"),
  ],
  date: [
    anyOf(
      `(?:first )?${MAIL}(?:sent|send|contacted|reached)${WHEN}?|(?:date|time) sent|versanddatum`,
    ),
    anyOf("(?:event )?(?:date|time|date ?time|timestamp)|processed|day|datum"),
    anyOf(DELIVERED.source, "week(?: of| start(?:ing)?| beginning| commencing)?"),
  ],
  bounces: [
    outcomePattern("bounce[sd]?|not delivered|undeliver(?:ed|able)"),
    outcomePattern("(?:hard|soft) ?bounce[sd]?"),
  ],
  event: [EVENT_LOG, anyOf("(?:(?:e ?mail|lead|delivery|contact) )?(?:status|outcome|result)")],
};

export const isRate = (header: string): boolean =>
  /%|\b(?:rates?|ratio|percent(?:age)?|pct|ctr|cvr|per)\b|quote$/.test(
    header.includes("%") ? "%" : plainWords(header),
  );

/** A header without its asides and step number: "Sent At (PST)" and "sentAt2" are both "sent at". */
export function coreName(header: string): string {
  return plainWords(header.normalize("NFKC").replace(/\([^()]*\)/g, " "))
    .replace(/(?:\bstep ?)?\d+/g, " ")
    .replace(
      /^(?:number of|no of|num|total|cumulative|sum of|is|has|was|n) | (?:count|total|flag|to date|so far)$/g,
      "",
    )
    .replace(/ +/g, " ")
    .trim();
}

/** For each role that a header may have, how well it fits: 0 is best. */
export function ranksOf(header: string): Partial<Record<Role, number>> {
  const ranks: Partial<Record<Role, number>> = {};
  if (header.length > 100 || isRate(header)) return ranks;
  const name = coreName(header);
  for (const role of roles) {
    const rank = SYNONYMS[role].findIndex((pattern) => pattern.test(name));
    if (rank >= 0) ranks[role] = rank;
  }
  return ranks;
}

/** The columns whose names fit a role best. More than one means that the header cannot decide. */
export function findColumn(header: string[], role: Role): number[] {
  const ranks = header.map((name) => ranksOf(name)[role] ?? Infinity);
  const best = Math.min(...ranks);
  return ranks.flatMap((rank, column) => (rank === best && rank < Infinity ? [column] : []));
}

export function outcomeOf(header: string): Outcome | "visit" | undefined {
  const name = coreName(header);
  return OUTCOME_PATTERNS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The singular and plural of a word for the reward, given either. */
export function rewardCalled(word: string): Reward {
  const name = word.trim().toLowerCase();
  if (/[^aeiou]ies$/.test(name)) return { one: `${name.slice(0, -3)}y`, many: name };
  if (/(?:ss|sh|ch|x)es$/.test(name)) return { one: name.slice(0, -2), many: name };
  if (/[^su]s$/.test(name)) return { one: name.slice(0, -1), many: name };
  return { one: name, many: plural(name) };
}

export function rewardOf(header: string): Reward {
  const name = coreName(header);
  // A past tense such as "renewed" has no plural.
  return rewardCalled(
    outcomeOf(header) ?? (name === "" || /ed\b/.test(name) ? "conversion" : name),
  );
}
