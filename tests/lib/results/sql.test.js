import fc from "fast-check";
import Papa from "papaparse";
import initSqlJs from "sql.js";
import { expect, it } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { combineImports } from "../../../lib/results/imports.ts";
import { bytes, read } from "./support.js";

const { Database } = await initSqlJs();
const engine = await loadEngine();

const AS_OF = "2026-06-30";
const date = (day) => `2026-06-${String(day).padStart(2, "0")}`;
const day = fc.integer({ min: 1, max: 30 }).map(date);
const sometimes = (value) => fc.oneof({ arbitrary: fc.constant(""), weight: 2 }, value);
const rarely = fc.integer({ min: 0, max: 5 }).map((roll) => Number(roll === 0));
const email = fc
  .tuple(fc.nat(24), fc.nat(2))
  .map(([id, style]) => [`p${id}@x.test`, `P${id}@X.TEST`, ` p${id}@x.test `][style]);

const message = fc.record({
  email,
  persona: fc.constantFrom("CFO", "Ops"),
  variant: fc.constantFrom("A", 'B, "bold"', "C"),
  mailbox: fc.constantFrom("one@us.test", "two@us.test"),
  sent_at: fc.tuple(day, fc.integer({ min: 10, max: 12 })).map(([on, hour]) => `${on} ${hour}:00`),
  bounced: rarely,
  unsubscribed: rarely,
  replied_at: sometimes(day),
});
const booking = fc.record({ email, created: day, cancelled: rarely });
const sound = {
  email: "q@x.test",
  persona: "CFO",
  variant: "A",
  mailbox: "one@us.test",
  sent_at: "2026-06-01 10:00",
  bounced: 0,
  unsubscribed: 0,
  replied_at: "2026-06-02",
};
const campaign = fc.record({
  messages: fc
    .array(message, { minLength: 20, maxLength: 80, size: "max" })
    .map((all) => [sound, ...all]),
  bookings: fc.array(booking, { minLength: 1, maxLength: 15, size: "max" }),
});

// A booking may be dated a day early, as its tool may be in another time zone.
const PEOPLE = `
  CREATE VIEW people AS
  WITH ranked AS (
    SELECT LOWER(TRIM(email)) AS who, persona, variant, mailbox, DATE(sent_at) AS day, 1 - bounced AS reached,
           ROW_NUMBER() OVER (PARTITION BY LOWER(TRIM(email)) ORDER BY bounced, sent_at, rowid) AS nth
    FROM messages)
  SELECT persona || '|' || variant AS pair, mailbox, day, reached, day > DATE('${AS_OF}', '-7 days') AS pending,
         DATE(day, 'weekday 0', '-6 days') AS monday,
         (SELECT MAX(0, MIN(JULIANDAY(created)) - JULIANDAY(day)) FROM bookings
          WHERE LOWER(TRIM(email)) = who AND reached AND NOT cancelled AND created >= DATE(day, '-1 day')) AS to_meeting,
         (SELECT MIN(JULIANDAY(replied_at)) - JULIANDAY(day) FROM messages
          WHERE LOWER(TRIM(email)) = who AND reached AND replied_at >= day) AS to_reply,
         reached * (SELECT MAX(unsubscribed) FROM messages WHERE LOWER(TRIM(email)) = who) AS unsubscribed
  FROM ranked WHERE nth = 1;
  CREATE VIEW tried AS SELECT * FROM people WHERE pair IN (SELECT pair FROM people WHERE reached)`;

const OUTCOMES = "SUM(reached), COUNT(to_meeting), COUNT(to_reply), SUM(1 - reached)";
const across = (lists, labels) =>
  labels.map((label, at) => [label, ...lists.map((list) => list[at])]);
const outcomesOf = ({ reached, meetings, replies, undelivered }) => [
  reached,
  meetings,
  replies,
  undelivered,
];
const histogram = (counts = []) =>
  counts.flatMap((people, days) => (people > 0 ? [[days, people]] : []));

/** Each query, and the same lines from a row. */
const VIEWS = [
  [
    `SELECT pair, SUM(reached AND NOT pending), SUM(to_meeting NOT NULL AND NOT pending), SUM(reached AND pending),
            SUM(unsubscribed), COUNT(to_reply), SUM(1 - reached) FROM tried GROUP BY 1`,
    (row) => [
      [row.sends, row.meetings, row.pending, row.unsubscribes, row.replies, row.undelivered],
    ],
  ],
  [
    "SELECT pair, monday, COUNT(*), COUNT(to_meeting) FROM tried WHERE reached AND NOT pending GROUP BY 1, 2",
    ({ weeks }) => weeks.map(({ start, sends, meetings }) => [start, sends, meetings]),
  ],
  [
    `SELECT pair, day, ${OUTCOMES} FROM tried GROUP BY 1, 2`,
    ({ cohorts }) =>
      across(
        outcomesOf(cohorts),
        cohorts.age.map((age) => date(Number(cohorts.asOf.slice(8)) - age)),
      ),
  ],
  [
    `SELECT pair, mailbox, monday, ${OUTCOMES} FROM tried GROUP BY 1, 2, 3`,
    ({ mailboxes }) =>
      mailboxes.flatMap((box) =>
        across(outcomesOf(box), box.weeks).map((line) => [box.id, ...line]),
      ),
  ],
  [
    "SELECT pair, to_meeting, COUNT(*) FROM tried WHERE to_meeting NOT NULL GROUP BY 1, 2",
    ({ delays }) => histogram(delays?.meetings),
  ],
  [
    "SELECT pair, to_reply, COUNT(*) FROM tried WHERE to_reply NOT NULL GROUP BY 1, 2",
    ({ delays }) => histogram(delays?.replies),
  ],
];

function countedBySql(tables) {
  const database = new Database();
  for (const [name, rows] of Object.entries(tables)) {
    const columns = Object.keys(rows[0]);
    database.run(`CREATE TABLE ${name} (${columns.join()})`);
    for (const row of rows)
      database.run(
        `INSERT INTO ${name} VALUES (${columns.map(() => "?").join()})`,
        columns.map((column) => row[column]),
      );
  }
  database.run(PEOPLE);
  const views = VIEWS.map(([query]) => (database.exec(query)[0]?.values ?? []).map(String).sort());
  database.close();
  return views;
}

const viewsOf = (rows) =>
  VIEWS.map(([, linesOf]) =>
    rows
      .flatMap((row) => linesOf(row).map((line) => String([`${row.segment}|${row.arm}`, ...line])))
      .sort(),
  );

const readMessages = (messages, bookings) =>
  read(bytes(Papa.unparse(messages)), {
    bookings: bytes(Papa.unparse(bookings)),
    asOf: AS_OF,
    keepPeople: true,
  });

it("counts what plain SQL does: totals, weeks, cohorts, mailboxes and delays", async () => {
  await fc.assert(
    fc.asyncProperty(campaign, async ({ messages, bookings }) => {
      const { rows } = await readMessages(messages, bookings);
      expect(viewsOf(rows)).toEqual(countedBySql({ messages, bookings }));
    }),
    { seed: 3, numRuns: 60 },
  );
});

it("adds overlapping exports up to what SQL counts in all their rows together", async () => {
  const delivered = campaign.map((all) => ({
    ...all,
    messages: all.messages.map((it) => ({ ...it, bounced: 0 })),
  }));
  await fc.assert(
    fc.asyncProperty(delivered, async ({ messages, bookings }) => {
      const middle = messages.length >> 1;
      const exports = [
        await readMessages(messages.slice(0, middle + 5), bookings.slice(0, 1)),
        await readMessages([sound, ...messages.slice(middle - 5)], bookings),
      ];
      expect(viewsOf(combineImports(engine, exports).rows)).toEqual(
        countedBySql({ messages, bookings }),
      );
    }),
    { seed: 4, numRuns: 40 },
  );
});
