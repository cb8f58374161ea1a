// A made-up campaign, lived through as a user would: plan, send, export and import, eight times.
import { randomLcg, randomLogNormal } from "d3-random";
import { utcDay, utcMonday } from "d3-time";
import type { Engine } from "../../bindings/engine.ts";
import { toCsv } from "../formats/csv.ts";
import { readResults } from "../results/index.ts";
import { newCampaign, perform, type PlanCampaign } from "./campaign/campaign.ts";
import * as commands from "./campaign/commands.ts";
import { toKeep } from "./history.ts";
import { indexRows, requestFor } from "./request.ts";

const weeks = 8;
const segments = [
  { id: "Finance leads", sends: 900, rate: 0.016 },
  { id: "Operations leads", sends: 800, rate: 0.012 },
  { id: "Founders", sends: 500, rate: 0.019 },
  { id: "IT managers", sends: 600, rate: 0.008 },
];
const subjects = new Map([
  ["Your month-end close", 1.35],
  ["Quick question", 1.05],
  ["Last chance", 0.75],
]);
/** The goal is a clear answer at first, and then the most meetings. */
const earningFromWeek = 5;
const bodies = new Map([
  ["Savings estimate", 1.25],
  ["Customer story", 0.8],
]);
/** One segment is unlike the rest. */
const exception = { segment: "IT managers", body: "Customer story", lift: 2.6 };
const control = "Quick question / Customer story";
const mailboxes = ["Ana", "Ben", "Chloe", "Dev", "Emma"];
/** What goes wrong: an arm burns the list, a mailbox dies, and one split is not followed. */
const burner = "Last chance / Savings estimate";
const deadMailbox = { id: "Dev", fromWeek: 5 };
const unfollowed = { segment: "Finance leads", week: 7 };

const header = [
  ...["Email", "Persona", "Variant", "Subject", "Body", "Mailbox"],
  ...["Sent At", "Replied At", "Meeting Booked At", "Unsubscribed"],
];

/** Days count from the first Monday. */
interface Person {
  cells: string[];
  days: [sent: number, replied: number, booked: number];
  unsubscribed: boolean;
}

function sender(seed: number) {
  const random = randomLcg(seed);
  const delay = randomLogNormal.source(random);
  const [toReply, toMeeting] = [delay(Math.log(2), 0.7), delay(Math.log(3), 0.6)];
  let serial = 0;
  return (segment: (typeof segments)[number], arm: string, week: number): Person => {
    const [subject = "", body = ""] = arm.split(" / ");
    const mailbox = mailboxes[Math.floor(random() * mailboxes.length)] ?? "";
    const delivery = mailbox === deadMailbox.id && week >= deadMailbox.fromWeek ? 0.03 : 1;
    const liking = segment.id === exception.segment && body === exception.body ? exception.lift : 1;
    const lift = (subjects.get(subject) ?? 1) * (bodies.get(body) ?? 1) * liking;
    const rate = segment.rate * lift * delivery;
    const sent = 7 * week + Math.floor(random() * 5);
    const luck = random();
    const replied = luck < 4 * rate ? sent + Math.floor(toReply()) : Infinity;
    const booked = luck < rate ? replied + Math.floor(toMeeting()) : Infinity;
    return {
      cells: [`person${++serial}@example.com`, segment.id, arm, subject, body, mailbox],
      days: [sent, replied, booked],
      unsubscribed: 1 - luck < (arm === burner ? 0.03 : 0.002) * delivery,
    };
  };
}

/** Ends on the Sunday before `today`, and yields the share that is done. */
export async function* exampleCampaign(
  { today }: { today: string },
  engine: Engine,
): AsyncGenerator<number, PlanCampaign> {
  const start = utcMonday.offset(utcMonday.floor(new Date(today)), -weeks);
  const moments = Array.from({ length: 7 * weeks }, (_, day) =>
    utcDay.offset(start, day).toISOString(),
  );
  const dates = moments.map((moment) => moment.slice(0, 10));
  let campaign = { ...newCampaign("Example: month-end outbound"), example: true };
  const act = (command: commands.Command, day: number) =>
    (campaign = perform(campaign, command, moments[day] ?? ""));

  const arms = commands.armsFromParts([
    ["Subject", [...subjects.keys()]],
    ["Body", [...bodies.keys()]],
  ]);
  const setUp = [
    commands.addArms(
      arms,
      segments.map(({ id }) => id),
    ),
    commands.set("roughRate", 0.012),
    commands.set("goal", "answer"),
    commands.pin(control, 0.1),
    ...segments.map(({ id, sends }) => commands.setSends(id, sends)),
  ];
  act(commands.together("Set up week zero", setUp), 0);

  const send = sender(2);
  const people: Person[] = [];
  for (let week = 0; week < weeks; week++) {
    const [monday, sunday] = [7 * week, 7 * week + 6];
    if (week === earningFromWeek) act(commands.set("goal", "meetings"), monday);
    const { imports, settings } = campaign.state;
    const { rows, options } = requestFor(imports[0]?.rows ?? [], settings);
    const plan = engine.plan(rows, options);
    act(commands.keepPlan(toKeep(plan, indexRows(rows), dates[monday] ?? "")), monday);

    for (const segment of segments) {
      const planned = plan.segments.find(({ id }) => id === segment.id)?.arms ?? [];
      const active = planned.filter(({ status }) => status === "active");
      const even = segment.id === unfollowed.segment && week === unfollowed.week;
      for (const { id, sends } of active) {
        const amount = even ? segment.sends / active.length : sends;
        for (let sent = 0; sent < amount; sent++) people.push(send(segment, id, week));
      }
    }

    const lines = people.map(({ cells, days, unsubscribed }) => [
      ...cells,
      ...days.map((day) => (day <= sunday ? dates[day] : "")),
      unsubscribed ? "yes" : "no",
    ]);
    const file = new TextEncoder().encode(toCsv([header, ...lines]));
    const results = await readResults(file, { asOf: dates[sunday] });
    const entry = { ...results, name: `week-${week + 1}.csv`, importedAt: moments[sunday] ?? "" };
    act(commands.importResults({ ...entry, mode: "replace" }, imports), sunday);
    yield (week + 1) / weeks;
  }
  return campaign;
}
