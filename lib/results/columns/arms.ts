// The arm and its parts, the segment, and the sending mailbox.
import { ResultsError } from "../errors.ts";
import { CAMPAIGN, GROUP, SUBJECT, SUBSEGMENT, TEST } from "../headers.ts";
import { preferring } from "../preferring.ts";
import { isArmName, type Profile } from "../profile.ts";
import { quoted } from "../words.ts";
import { choiceOf, lowest, namesIn, ROLE_WORDS, type Guess } from "./guess.ts";

/** As many as the counter takes. */
const MOST_PARTS = 8;
/** With more values than this, a second column would leave too few people in each segment. */
const MOST_SUBSEGMENTS = 6;
/** Fewer rows than this cannot show that a column's values do not repeat. */
const FEWEST_TO_JUDGE = 4;

/** Whether a column has a value for each person, as an id or a personalised text does. */
const isPersonal = (guess: Guess, column: Profile) =>
  guess.kind !== "totals" && column.isNearlyUnique && column.values.length >= FEWEST_TO_JUDGE;

/** How likely a column is to be the arm, by its name and its values. The lower, the likelier. */
const Likelihood = {
  named: 0,
  id: 1,
  byValues: 2,
  namedAlone: 3,
  text: 4,
  personalText: 5,
  weak: 6,
};

function likelihoodOf(guess: Guess, column: Profile): number | undefined {
  const { name, ranks } = column;
  if (column.isEmpty) return ranks.arm === undefined ? undefined : Likelihood.weak + 1 + ranks.arm;
  if (ranks.arm === 0 || ranks.arm === 1) {
    if (column.varies) return ranks.arm === 0 ? Likelihood.named : Likelihood.id;
    return Likelihood.namedAlone + ranks.arm / 2;
  }
  const inWords = column.values.some((value) => value.length > 1);
  if (ranks.arm === undefined && ranks.parts === undefined && column.holdsArmNames) {
    if (inWords || GROUP.test(name)) return Likelihood.byValues;
    // Bare letters may be grades or tiers.
    if (ranks.segment === undefined) return Likelihood.weak;
  }
  // Beside a recipient, "Title" is their job.
  if (name === "title" && !guess.lacks("person")) return undefined;
  if (ranks.arm !== undefined || (ranks.parts !== undefined && !isPersonal(guess, column))) {
    if (!column.varies) return ranks.arm === undefined ? undefined : Likelihood.weak;
    return isPersonal(guess, column) ? Likelihood.personalText : Likelihood.text;
  }
  const isGrouping = column.holdsCodes || (column.holdsLabels && !isPersonal(guess, column));
  const isFree = ranks.segment === undefined && column.varies;
  return GROUP.test(name) && isFree && isGrouping ? Likelihood.weak : undefined;
}

export function guessArm(guess: Guess, hasSteps: boolean): void {
  if (guess.given.has("arm")) return;
  const likelihoods = new Map(guess.free.map((column) => [column, likelihoodOf(guess, column)]));
  const best = lowest(guess.free, (column) => likelihoods.get(column));
  const parts = distinctlyNamed(best.filter(({ ranks }) => ranks.parts !== undefined));
  const [subject] = parts;
  const rivals = best.filter((column) => !parts.includes(column));
  // A title is a name for the team's own use. A campaign with one text of its own is that text.
  const isSameArm = (rival: Profile) =>
    rival.name === "title" ||
    (!hasSteps && parts.length > 1) ||
    (subject !== undefined && rival.determines(subject) && subject.determines(rival));
  const [campaign, another] = rivals;
  const namesTheParts =
    campaign &&
    !another &&
    campaign.name !== "title" &&
    parts.length > 1 &&
    parts.every((part) => campaign.determines(part));
  if (namesTheParts) guess.take("arm", [campaign]);
  else if (subject && rivals.every(isSameArm)) guess.take("arm", parts.slice(0, MOST_PARTS));
  else guess.pick("arm", best);
  guess.notePassedOver(
    "arm",
    guess
      .named("arm")
      .filter(
        (column) => likelihoods.get(column) !== undefined && column.ranks.parts === undefined,
      ),
  );

  const [arm] = guess.columns.arm;
  if (arm && (arm.ranks.arm ?? arm.ranks.parts) === undefined)
    guess.notes.push(`${quoted(arm.header)} was taken as the arm, by its values.`);
  if (guess.lacks("arm")) askForArm(guess);
}

/** Columns that repeat for each step are one part, and it is the first step's. */
const distinctlyNamed = (columns: Profile[]) =>
  columns.filter((column) => columns.find(({ name }) => name === column.name) === column);

function askForArm(guess: Guess): void {
  const labels = guess.free.filter(
    (column) => column.holdsLabels && column.ranks.date === undefined,
  );
  const unnamed = labels.filter(({ ranks }) => ranks.segment === undefined);
  if (guess.kind === "totals" && unnamed.length === 1) {
    guess.take("arm", unnamed);
    return;
  }
  const isSpokenFor = ({ ranks }: Profile) =>
    (ranks.meetings ?? ranks.sends ?? ranks.bounces ?? ranks.unsubscribes) !== undefined;
  const candidates = guess.free.filter((column) =>
    guess.kind === "totals"
      ? labels.includes(column) || (column.holdsNumbers && !column.isRate && !isSpokenFor(column))
      : (labels.includes(column) || (column.holdsCodes && !isSpokenFor(column))) &&
        !(isPersonal(guess, column) && column.values.length === column.cells.length),
  );
  const prompt = `No column is named like an arm, variant or template. Choose ${ROLE_WORDS.arm}, or name one for the whole file.`;
  guess.ask("arm", prompt, candidates);
}

export function guessParts(guess: Guess, hasSteps: boolean): void {
  const { arm } = guess.columns;
  const isPart = ({ ranks }: Profile) => ranks.parts !== undefined;
  const mostLevels = arm.reduce(
    (product, { values }) => product * values.length,
    hasSteps ? 10 : 1,
  );
  const people = guess.columns.person[0]?.values.length ?? guess.sheet.sample.length;
  // A text with more versions than there are arms is personalised, and may hold people's names.
  const keepsToArms = (column: Profile) =>
    guess.kind === "totals" ||
    (column.values.length <= mostLevels && column.values.length < people);
  const beside = guess.named("parts").filter((column) => !column.isEmpty && keepsToArms(column));
  const parts = distinctlyNamed([...arm.filter(isPart), ...beside]);
  if (arm.length > 0 && (beside.length > 0 || parts.length > 1))
    guess.take("parts", parts.slice(0, MOST_PARTS));
}

export function guessSegment(guess: Guess): void {
  const named = guess.named("segment");
  const best = preferring(guess.best("segment", named), (column) => column.varies);
  const [first] = best;
  const divides = (column: Profile) =>
    first !== undefined &&
    column !== first &&
    column.values.length <= MOST_SUBSEGMENTS &&
    !column.cells.includes("") &&
    !first.determines(column) &&
    !column.determines(first);
  // Totals show by their rows whether a second column divides them.
  const isSecond = (column: Profile) =>
    best.includes(column) ||
    (guess.kind !== "totals" &&
      first?.ranks.segment === 0 &&
      SUBSEGMENT.test(column.name) &&
      column.holdsLabels);
  const seconds = guess.free.filter((column) => isSecond(column) && divides(column));
  if (
    first &&
    seconds.length === 1 &&
    best.length <= 2 &&
    best.every((column) => column === first || seconds.includes(column))
  ) {
    guess.take("segment", [first, ...seconds]);
    if (!guess.given.has("segment"))
      guess.notes.push(`${namesIn(guess.columns.segment)} together make the segment.`);
  } else if (best.length > 1) {
    const prompt = `More than one column could be the segment: ${namesIn(best)}. Which is it?`;
    guess.ask("segment", prompt, best, [choiceOf(best), choiceOf([], "None of these")]);
  } else guess.take("segment", best);
  guess.notePassedOver("segment", named);
  if (guess.kind !== "totals") askAboutTests(guess);
}

/** Variant A of one test has nothing to do with variant A of another. */
function askAboutTests(guess: Guess): void {
  const [arm] = guess.columns.arm;
  if (!arm || guess.doubts.has("segment") || guess.given.has("segment")) return;
  const subject = guess.all.find(({ name }) => SUBJECT.test(name));
  const isGeneric = arm.values.every((value) => isArmName(value) || /^\d+$/.test(value));
  if (!isGeneric || (subject && !subject.isEmpty && arm.determines(subject))) return;
  const { segment } = guess.columns;
  const tests = guess.free.filter(
    (column) =>
      TEST.test(column.name) &&
      !isPersonal(guess, column) &&
      !arm.determines(column) &&
      !column.determines(arm) &&
      !segment.some((other) => other.determines(column)),
  );
  const [test] = preferring(tests, ({ name }) => CAMPAIGN.test(name));
  if (!test) return;
  const prompt = `${quoted(arm.values[0] ?? "")} is an arm under more than one ${quoted(test.header)}. Is each a test of its own?`;
  guess.ask(
    "segment",
    prompt,
    [],
    [
      choiceOf([...segment, test], "Yes, keep them apart"),
      choiceOf(segment, "No, they are the same arms"),
    ],
  );
}

export function guessMailbox(guess: Guess): void {
  const [chosen] = guess.columns.mailbox;
  const holdsProspects = (column: Profile) =>
    column.holdsAddresses &&
    column.ranks.mailbox === undefined &&
    guess.kind !== "totals" &&
    (column.ranks.person !== undefined || isPersonal(guess, column));
  if (chosen && holdsProspects(chosen)) {
    const cause = `${quoted(chosen.header)} cannot be the mailbox: it seems to hold recipients, whose addresses are never kept.`;
    guess.doubts.set("mailbox", new ResultsError(cause));
  }
  // In a file that has replies too, "From" also holds prospects, whose addresses are never kept.
  const people = new Set(guess.columns.person[0]?.values);
  const candidates = guess
    .named("mailbox")
    .filter(
      (column) =>
        column.values.length > 1 &&
        !column.holdsFlags &&
        !(guess.kind === "totals" && column.holdsNumbers && !column.holdsCodes) &&
        !column.values.some((value) => people.has(value)) &&
        (column.name.includes("box") ||
          (!isPersonal(guess, column) &&
            (people.size === 0 || column.values.length < people.size))),
    );
  guess.take("mailbox", preferring(candidates, (column) => column.holdsAddresses).slice(0, 1));
}
