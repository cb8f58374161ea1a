// The reward, the earlier outcomes beside it, and the columns that say when a machine did it.
import { isMissing, plainFlag } from "../cells.ts";
import { Question, ResultsError } from "../errors.ts";
import { AUTO_REPLY, HARM, MACHINE, ONCE_EACH, outcomeOf, TIMED } from "../headers.ts";
import { preferring } from "../preferring.ts";
import type { Profile } from "../profile.ts";
import type { Statuses } from "../statuses.ts";
import { outcomes } from "../types.ts";
import { plainWords } from "../words.ts";
import { lowest, namesIn, type Guess } from "./guess.ts";

export interface OutcomeColumns {
  /** When a yes happened, where a column of its own says so. */
  meetingDate: Profile[];
  replyDate: Profile[];
  /** A yes says that a machine did it. In totals, these count how often one did. */
  automatic: Profile[];
  /** Columns that say so in some other way. */
  machineHints: { column: Profile; isAutomatic: (cell: string) => boolean }[];
}

const HINTS: [name: RegExp, isAutomatic: (cell: string) => boolean][] = [
  [/^(?:reply|response) subject$/, (cell) => AUTO_REPLY.test(plainWords(cell.slice(0, 40)))],
  [/^human(?: open| click| reply)?$/, (cell) => !isMissing(cell) && plainFlag(cell) === false],
];

const isHarm = ({ name }: Profile) => HARM.test(name);
const isAutomatic = ({ name }: Profile) => AUTO_REPLY.test(name) || MACHINE.test(name);
const kindOf = (column: Profile) =>
  column.ranks.positiveReplies === undefined ? outcomeOf(column.header) : "positive";
/** "Meeting date" is when it is held, which says nothing of how soon the person answered. */
const isWhenHeld = ({ name }: Profile) =>
  /^(?:meeting|demo|appointment) (?:at|on|date|time|date time)$/.test(name);

export function guessOutcomes(
  guess: Guess,
  statuses: Statuses,
  hasBookings: boolean,
): OutcomeColumns {
  const automatic = guess.reserve(guess.free.filter(isAutomatic));
  const meetingDate = guessReward(guess, statuses, hasBookings);
  const [reward] = guess.columns.meetings;
  const rewarded = reward && kindOf(reward);
  const isSoonerThanReplies = ["click", "open", "visit"].includes(rewarded ?? "");
  const replyDate =
    isSoonerThanReplies || rewarded === "reply" ? [] : guessEarlier(guess, "replies");
  if (!isSoonerThanReplies && rewarded !== "positive") guessEarlier(guess, "positiveReplies");

  // Outside a log, a row is a person, whose real reply must outlive a machine's open.
  const inflatesOutcome = ({ name }: Profile) => {
    const about = /open|click/.exec(name)?.[0];
    if (AUTO_REPLY.test(name) || /repl|respon/.test(name)) return !isSoonerThanReplies;
    return about ? about === (guess.settings.outcome ?? rewarded) : isSoonerThanReplies;
  };
  if (guess.kind !== "totals") {
    const machineHints = HINTS.flatMap(([name, isAutomatic]) =>
      guess.free
        .filter(
          (column) =>
            name.test(column.name) && (guess.kind === "events" || inflatesOutcome(column)),
        )
        .map((column) => ({ column, isAutomatic })),
    );
    const flags = automatic.filter((column) => column.holdsFlags || column.isEmpty);
    return {
      meetingDate,
      replyDate,
      machineHints,
      automatic: guess.kind === "events" ? flags : flags.filter(inflatesOutcome),
    };
  }
  const counts = automatic.filter(
    (column) => column.exceeds(0) && !column.isRate && inflatesOutcome(column),
  );
  return { meetingDate, replyDate, automatic: toSubtract(guess, counts), machineHints: [] };
}

/** Totals do not say whether their auto-replies are among their replies, unless they are too many to be. */
function toSubtract(guess: Guess, automatic: Profile[]): Profile[] {
  const { meetings, replies } = guess.columns;
  const isImitable = (column: Profile) => ["reply", "click", "open"].includes(kindOf(column) ?? "");
  const whole = meetings.find(isImitable) ?? replies[0];
  const parts = preferring(automatic, ({ name }) => ONCE_EACH.test(name));
  const choice = guess.settings.automatic;
  if (!whole || parts.length === 0 || choice === "separate") return [];
  const [these, those] = [namesIn(parts), namesIn([whole])];
  if (choice === "included") {
    guess.notes.push(`${these} did not count among ${those}.`);
    return parts;
  }
  const most = whole.counts;
  if (!parts.some(({ counts }) => counts.some((count, row) => count > (most[row] ?? NaN))))
    guess.doubts.set(
      "replies",
      new Question(`Does ${those} include ${these}?`, "automatic", [
        { value: "included", label: "Yes, take them off" },
        { value: "separate", label: "No, they are counted apart" },
      ]),
    );
  return [];
}

/** Of columns for one outcome, those that say whether it happened and those that say only when. */
function whetherAndWhen(guess: Guess, columns: Profile[]): [Profile[], Profile[]] {
  if (new Set(columns.map(kindOf)).size > 1) return [columns, []];
  const isTimed = ({ name }: Profile) => TIMED.test(name);
  const whether = preferring(
    preferring(columns, (column) => !isTimed(column)),
    (column) => !isWhenHeld(column),
  );
  const when = columns.filter(
    (column) =>
      !whether.includes(column) &&
      isTimed(column) &&
      !isWhenHeld(column) &&
      (column.holdsDates || column.isEmpty),
  );
  return [whether, guess.kind === "totals" ? [] : when];
}

/** People who clicked are wanted, not clicks. */
function onceEach(columns: Profile[]): Profile[] {
  const isOnceEach = ({ name }: Profile) => ONCE_EACH.test(name);
  return columns.filter(
    (column) =>
      isOnceEach(column) ||
      !columns.some((other) => isOnceEach(other) && kindOf(other) === kindOf(column)),
  );
}

function guessReward(guess: Guess, statuses: Statuses, hasBookings: boolean): Profile[] {
  const sampled = guess.columns.event.flatMap((column) =>
    column.values.flatMap((cell) => statuses.meaningsOf(cell, column) ?? []),
  );
  const hasMeetings = hasBookings || sampled.includes("meeting");
  const isChosen = guess.columns.event.length > 0 && guess.settings.outcome !== undefined;
  const named = guess
    .named("meetings")
    .filter(({ ranks }) => ranks.meetings === 0 || !(hasMeetings || guess.kind === "events"))
    .filter((column) => !isChosen || kindOf(column) === guess.settings.outcome);

  const [chosen] = guess.columns.meetings;
  if (chosen) {
    const harms = guess.columns.meetings.filter(isHarm);
    if (harms.length > 0) guess.doubts.set("meetings", harmRefusal(harms));
    const same = named.filter((column) => kindOf(column) === kindOf(chosen));
    return guess.reserve(
      whetherAndWhen(guess, [chosen, ...same])[1].filter((column) => column !== chosen),
    );
  }

  const [whether, when] = whetherAndWhen(
    guess,
    onceEach(lowest(named, ({ ranks }) => ranks.meetings)),
  );
  guess.pick("meetings", whether);
  guess.reserve(when);
  guess.notePassedOver(
    "meetings",
    named.filter(({ ranks }) => (ranks.replies ?? ranks.positiveReplies) === undefined),
  );
  const elsewhere =
    hasMeetings ||
    isChosen ||
    sampled.some(
      (meaning) => meaning === "positiveReply" || outcomes.some((one) => one === meaning),
    ) ||
    guess.columns.event.some((column) => guess.given.has("event") || column.holdsHappenings);
  if (guess.lacks("meetings") && !elsewhere) askForReward(guess);
  return guess.given.has("meetings") ? [] : when;
}

/** An earlier outcome is a help and no need, so a column that does not fit is passed over. */
function guessEarlier(guess: Guess, role: "replies" | "positiveReplies"): Profile[] {
  const fits = (column: Profile) =>
    column.isEmpty ||
    column.holdsNumbers ||
    (guess.kind !== "totals" && (column.holdsFlags || column.holdsHappenings));
  const [whether, when] = whetherAndWhen(guess, onceEach(guess.named(role).filter(fits)));
  guess.take(role, guess.kind === "totals" ? whether.slice(0, 1) : whether);
  return guess.columns[role].length > 0 ? guess.reserve(when) : [];
}

const harmRefusal = (columns: Profile[]) =>
  new ResultsError(
    `${namesIn(columns)} cannot be the outcome to count: fewer is better there, so the worst arm would win. Add or choose a column of something that you want more of, such as those who stayed.`,
  );

function askForReward(guess: Guess): void {
  const fitting = guess.free.filter(
    (column) =>
      !column.isRate &&
      !column.isId &&
      column.ranks.sends === undefined &&
      (guess.kind === "totals" ? column.holdsNumbers : column.holdsFlags || column.isEmpty),
  );
  const candidates = fitting.filter((column) => !isHarm(column));
  const rates = guess.free.filter((column) => column.isRate && !isHarm(column));
  const harms = [
    ...fitting.filter(isHarm),
    ...guess.columns.bounces,
    ...guess.columns.unsubscribes,
  ];
  const canJoin = !guess.lacks("person");
  if (candidates.length === 0 && rates.length > 0) {
    const cause = `${namesIn(rates)} ${rates.length > 1 ? "are rates" : "is a rate"}, and a rate without its counts cannot say how sure to be`;
    const summary = "Nothing was imported. The file needs counts of sends and of meetings.";
    guess.doubts.set(
      "meetings",
      new ResultsError(summary, [{ line: guess.sheet.headerLine, cause }]),
    );
  } else if (candidates.length === 0 && harms.length > 0 && !canJoin)
    guess.doubts.set("meetings", harmRefusal(harms));
  else {
    const remedy = canJoin ? "Add the file of bookings, or choose" : "Add one, or choose";
    const passedOver = fitting.filter(isHarm);
    const aside =
      passedOver.length > 0 ? ` It cannot be ${namesIn(passedOver)}, where fewer is better.` : "";
    const prompt = `No column is named like meetings, replies, clicks or conversions. ${remedy} the column of the outcome.${aside}`;
    guess.doubts.set("meetings", guess.question("meetings", prompt, candidates));
  }
}
