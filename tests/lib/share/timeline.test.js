import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { loadEngine, packRun, unpackRun } from "../../../lib/index.ts";
import { Session } from "../../../web/session/session.ts";
import { Timeline } from "../../../web/session/timeline.ts";
import { csvCell, toCsv } from "../../../lib/formats/csv.ts";
import "../../../web/app/provide-jobs.ts";
import { runJob } from "../../../web/platform/workers/pool.ts";
import { eventful, newcomer, outbound, snapshotOf } from "./runs.js";

const engine = await loadEngine();

const armId = fc.constantFrom(...outbound.arms.map(({ id }) => id));
const command = fc.oneof(
  fc.record({ ticks: fc.nat(400) }),
  fc.record({ kind: fc.constant("gate"), on: fc.boolean() }),
  fc.record({ kind: fc.constantFrom("archive", "restore"), armId }),
  fc.record({ kind: fc.constant("inject") }),
  fc.record({ rewind: fc.double({ min: 0, max: 1, noNaN: true }) }),
);

async function opened(record) {
  const session = new Session(engine, outbound);
  const timeline = Timeline.of(session);
  await timeline.open(await unpackRun(await packRun(record)), {});
  return { session, timeline };
}

describe("a timeline", () => {
  test("saved after any commands opens to the same state, with the same future", () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.array(command, { maxLength: 15 }), async (seed, commands) => {
        const session = new Session(engine, outbound, { seed });
        const timeline = Timeline.of(session);
        for (const [at, { ticks, rewind, ...action }] of commands.entries()) {
          if (ticks !== undefined) session.tick(ticks);
          else if (rewind !== undefined)
            await timeline.seek(Math.floor(rewind * timeline.record.ticks));
          else session.act({ ...action, arm: { ...newcomer, id: `new-${at}`, name: `New ${at}` } });
        }
        const shared = await opened(timeline.shown());
        const reloaded = await opened(timeline.saved());
        expect(shared.session.snapshot()).toEqual(session.snapshot());
        expect(reloaded.session.snapshot()).toEqual(session.snapshot());
        for (const each of [session, reloaded.session]) each.tick(2000);
        expect(reloaded.session.snapshot()).toEqual(session.snapshot());
        for (const each of [session, shared.session, reloaded.session]) each.dispose();
      }),
      { seed: 4, numRuns: 150 },
    ));

  test("goes back and forth to the states that the run had", async () => {
    const { session, timeline } = await opened(eventful);
    for (const tick of [899, 900, 0, 2999, 401, 3000]) {
      await timeline.seek(tick);
      expect(session.snapshot()).toEqual(snapshotOf(engine, eventful, tick));
      expect(timeline.record.ticks).toBe(3000);
    }
    await expect(timeline.seek(3001)).rejects.toThrow("from 0 to 3000");
  });

  test("drops what came later once someone steps in", async () => {
    const { session, timeline } = await opened(eventful);
    await timeline.seek(500);
    session.act({ kind: "gate", on: true });
    expect(timeline.record.ticks).toBe(500);
    expect(timeline.record.interventions.map(({ tick }) => tick)).toEqual([0, 400, 500]);
  });

  test("leaves the run as it was when a replay is cancelled", async () => {
    const { session, timeline } = await opened(eventful);
    const cancel = new AbortController();
    const long = await unpackRun(await packRun({ ...eventful, ticks: 4e9 }));
    const onProgress = (tick) => tick > 1e5 && cancel.abort();
    await expect(timeline.open(long, { signal: cancel.signal, onProgress })).rejects.toThrow(
      "abort",
    );
    expect(session.snapshot()).toEqual(snapshotOf(engine, eventful));
  });
});

describe("the decision log", () => {
  const rowsOf = async (input) =>
    Papa.parse(await (await runJob("decisionLog", input)).text(), {
      header: true,
      skipEmptyLines: true,
    }).data;

  test("lists each decision as a run stepped one tick at a time shows it", async () => {
    const run = engine.simulate(outbound, eventful);
    const stepped = Array.from({ length: eventful.ticks }, () => {
      run.tick();
      const [{ tick, segment, arm, choice, draw, outcome }] = run.decisions({ limit: 1 });
      return { tick: String(tick), segment, arm, choice, draw: String(draw), outcome };
    });
    const rows = await rowsOf({ record: eventful });
    expect(rows).toMatchObject(stepped);
    expect(rows.find(({ arm }) => arm === "new").arm_name).toBe(`'${newcomer.name}`);
    expect(await rowsOf({ record: eventful, after: 2500 })).toMatchObject(stepped.slice(2500));
  });

  test("has no row for a tick on which nothing could be sent", async () => {
    const interventions = outbound.arms.map(({ id }) => ({ tick: 5, kind: "archive", armId: id }));
    expect(await rowsOf({ record: { ...eventful, interventions } })).toHaveLength(5);
  });
});

describe("CSV", () => {
  test.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1"])("keeps %j text", (cell) => {
    expect(Papa.parse(csvCell(cell), { delimiter: "," }).data).toEqual([[`'${cell}`]]);
  });

  test("leaves numbers as numbers", () => {
    expect(toCsv([[-1.5, "-2", null, 0]])).toBe("-1.5,-2,,0\r\n");
  });

  test("gives back any text, with at most an apostrophe in front", () =>
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'a=+-@",;\t\r\n é') }), (cell) => {
        const options = { delimiter: ",", newline: "\r\n" };
        const [[first, read, last]] = Papa.parse(toCsv([["a", cell, "z"]]), options).data;
        expect([first, read.replace(/^'/, ""), last]).toEqual(["a", cell, "z"]);
        // A handle is safe as it is.
        expect(read).not.toMatch(/^(?!@a+$)\s*[=+\-@]/);
      }),
      { seed: 4, numRuns: 1000 },
    ));
});
