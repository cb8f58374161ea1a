// Each file is written from its answer, so that the reader is compared with no second reader.
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { brief, bytes, file, leftOut, read, refusal } from "./support.js";

const times = (count, item) => Array.from({ length: count }, (_, at) => item(at));
const csv = (rows, options) => bytes(Papa.unparse(rows, options));
const shuffled = (rows) => rows.map((_, at) => rows[(at * 7919) % rows.length]);
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const pairs = ["Clinics", "Schools"].flatMap((segment) =>
  ["Long", "Plain", "Short"].map((arm) => ({ segment, arm })),
);

describe("files with known answers", () => {
  it("reads totals, plain or as a German spreadsheet saves them", async () => {
    const totals = pairs.map((pair, at) => ({
      ...pair,
      sends: 870 + 113 * at,
      meetings: 9 + 2 * at,
      unsubscribes: at,
    }));
    const { rows } = await read(csv(totals));
    expect(rows).toMatchObject(totals);
    const german = totals.map((row) => ({ ...row, sends: row.sends.toLocaleString("de") }));
    const saved = bytes(`\ufeff${Papa.unparse(german, { delimiter: ";" })}\r\n;;;;\r\n`);
    expect((await read(saved)).rows).toEqual(rows);
  });

  it("refuses impossible totals by their lines", async () => {
    const source = file("arm,sends,meetings", "A,50,2", "B,50,51", "C,-50,2", "D,many,2");
    expect((await refusal(source)).problems.map(({ line }) => line)).toEqual([3, 4, 5]);
  });

  it("joins up to three messages a person to bookings", async () => {
    const messages = [];
    const bookings = [{ "Invitee Email": "nobody@x.test", Canceled: false }];
    pairs.forEach(({ segment, arm }, pair) => {
      const send = (who, day, more) =>
        messages.push({
          Persona: segment,
          Template: arm,
          Email: `${who}.${pair}@x.test`,
          "Sent At": `2025-03-${day}`,
          Sent: true,
          Bounce: false,
          Unsubscribe: false,
          ...more,
        });
      const book = (who, Canceled) =>
        bookings.push({ "Invitee Email": `${who}.${pair}@X.test`, Canceled });
      for (let who = 0; who < 30; who++)
        for (let step = 0; step <= who % 3; step++)
          send(who, 10 + 3 * step, { Unsubscribe: who === 29 && step === 2 });
      for (let who = 0; who <= pair; who++) {
        send(`late${who}`, 28);
        book(who, false);
      }
      send("unsent", 10, { Sent: false, "Sent At": "" });
      send("bounced", 10, { Bounce: true });
      book(20, true);
    });
    const join = (options) =>
      read(csv(shuffled(messages)), { bookings: csv(bookings), ...options });

    const results = await join({ windowDays: 0 });
    expect(brief(results)).toEqual(
      pairs.map(({ segment, arm }, at) => `${segment}|${arm} ${31 + at}/${1 + at}/1`),
    );
    expect(leftOut(results.receipt)).toMatchObject({ "never sent": 6, bounced: 6 });
    expect(leftOut(results.receipt.bookings)).toEqual({
      cancelled: 6,
      "matching nobody who was reached": 1,
    });
    const { rows } = await join({ asOf: "2025-03-31" });
    expect(rows.map(({ pending }) => pending)).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it.each([
    ["visit", 40],
    ["conversion", 5],
  ])("reads each %s of unnamed people, whose arm is called segment", async (meetings, least) => {
    const people = pairs.flatMap(({ segment, arm }, pair) =>
      times(500 + pair, (at) => ({
        channel: segment,
        segment: arm,
        visit: Number(at < 40 + pair),
        conversion: Number(at < 5 + pair),
      })),
    );
    const columns = { arm: "segment", segment: "channel", meetings };
    expect((await read(csv(shuffled(people)), { columns })).rows).toMatchObject(
      pairs.map((pair, at) => ({ ...pair, sends: 500 + at, meetings: least + at })),
    );
  });

  it("reads an archive of tests whose headlines repeat and hold any text", async () => {
    const archive = times(1200, (at) => ({
      test_id: `t${Math.floor(at / 4)}`,
      headline: `Story ${Math.floor(at / 4)}, <b>"take ${(at % 4) % 3}"</b>\nof three`,
      impressions: 3000 + ((at * 37) % 101),
      clicks: 20 + ((at * 11) % 29),
    }));
    const { rows } = await read(csv(archive));
    expect(new Set(rows.map(({ segment }) => segment)).size).toBe(300);
    expect([rows.length, sum(rows, "sends"), sum(rows, "meetings")]).toEqual([
      900,
      sum(archive, "impressions"),
      sum(archive, "clicks"),
    ]);
    expect((await read(csv(archive), { repeats: "separate" })).rows).toHaveLength(1200);
  });
});
