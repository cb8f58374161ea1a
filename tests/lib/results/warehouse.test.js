import { readFileSync } from "node:fs";
import Papa from "papaparse";
import initSqlJs from "sql.js";
import { expect, it } from "vitest";
import { campaignExport } from "../../../tools/bench/exports.ts";
import { inRoot } from "../../../tools/paths.ts";
import { brief, bytes, read } from "./support.js";

it("the manual's GROUP BY, run on SQLite, gives the counts that the messages do", async () => {
  const [, query] = /```sql\n(.*?)```/s.exec(readFileSync(inRoot("docs/results.md"), "utf8"));
  const { messages, bookings } = campaignExport(3000);
  const database = new (await initSqlJs()).Database();
  for (const [table, source] of Object.entries({ messages, bookings })) {
    const [header, ...rows] = Papa.parse(await source.text(), {
      dynamicTyping: (column) => column !== 4,
      skipEmptyLines: true,
    }).data;
    database.run(`CREATE TABLE ${table} (${header.join()})`);
    const insert = database.prepare(
      `INSERT INTO ${table} VALUES (${header.map(() => "?").join()})`,
    );
    for (const row of rows) insert.run(row);
  }
  const [{ columns, values }] = database.exec(query);
  database.close();

  const direct = await read(messages, { bookings });
  const totals = await read(bytes(Papa.unparse([columns, ...values])), { asOf: direct.asOf });
  // The query has no column for bounces.
  expect(direct.rows.map(({ weeks }) => weeks)).toEqual(totals.rows.map(({ weeks }) => weeks));
  expect(brief(direct)).toEqual(brief(totals));
  for (const field of ["meetings", "unsubscribes", "pending"])
    expect(direct.rows.some((row) => row[field] > 0)).toBe(true);
});
