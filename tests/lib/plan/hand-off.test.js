import { describe, expect, it } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { csvCell } from "../../../lib/formats/csv.ts";
import { assignList, filesByArm } from "../../../lib/plan/prospects.ts";
import { readTable } from "../../../lib/results/index.ts";
import { file, read } from "../results/support.js";

const engine = await loadEngine();
const arms = (sends) =>
  Object.entries(sends).map(([id, count]) => ({ id, sends: count, share: 0.5 }));
const split = {
  segments: [
    { id: "CFO", arms: arms({ A: 1, B: 1 }) },
    { id: "Ops", arms: arms({ A: 0, B: 0 }) },
  ],
};

const assign = async (lines, history) =>
  assignList(
    engine,
    split,
    await readTable(file(...lines)),
    { person: 0, segment: 1, seed: 1 },
    history,
  );
const reasons = ({ leftOut }) =>
  Object.fromEntries(leftOut.slice(1).map((cells) => [cells[0], cells.at(-1)]));

const results = await read(
  file(
    "Email,Persona,Variant,Subject,Body,Sent,Bounced,Booked,Unsubscribed",
    "left@x.test,CFO,A,Hello,Short,yes,no,no,yes",
    "zoë@x.test,CFO,B,News,Long,yes,no,yes,no",
    "gone@x.test,CFO,B,News,Long,yes,yes,no,no",
    "waiting@x.test,CFO,B,News,Long,no,no,no,no",
    "asked@x.test,CFO,B,News,Long,no,no,no,yes",
  ),
  { keepPeople: true },
);

describe("a list of prospects", () => {
  it("loses whoever must not be mailed, each with the reason", async () => {
    const ids = [
      "Left <LEFT@x.test>",
      "ZOE\u0308@x.test",
      "gone@x.test",
      "asked@x.test",
      "waiting@x.test",
      "new@x.test",
      "NEW@x.test",
      "ann@x",
      "tbd",
      "n/a",
    ];
    const list = await assign(
      ["Email,Persona", ...ids.map((id) => `${id},CFO`), "ops@x.test,Ops"],
      { imports: [results] },
    );
    expect(list.assigned.slice(1).map(([id]) => id)).toEqual(["waiting@x.test", "new@x.test"]);
    expect(reasons(list)).toEqual({
      "Left <LEFT@x.test>": "the person has unsubscribed",
      "asked@x.test": "the person has unsubscribed",
      "ZOE\u0308@x.test": "the person has been reached already",
      "gone@x.test": "earlier mail did not reach the person",
      "NEW@x.test": "the person is listed earlier",
      "ann@x": "the address is not a real one",
      tbd: "the address is not a real one",
      "n/a": "there is no address",
      "ops@x.test": "the segment has no sends in this plan",
    });
    expect(list.notes).toContain(
      "Left out 2 rows because the person has unsubscribed (lines 2, 5).",
    );
  });

  it("keeps ids that differ only by case", async () => {
    const list = await assign(["Lead ID,Persona", "00Q5g00000abcD,CFO", "00Q5g00000abcd,CFO"]);
    expect(list.assigned).toHaveLength(3);
  });

  it("says so when the results cannot tell who was reached", async () => {
    const { notes } = await assign(["Email,Persona", "new@x.test,CFO"], {
      imports: [{ people: null }],
    });
    expect(notes.join()).toMatch(/do not say who was reached/);
  });

  it("gains a column for each part, under a name that is free", async () => {
    const { assigned } = await assign(
      ["Email,Persona,subject", "a@x.test,CFO,x", "b@x.test,CFO,x"],
      { rows: results.rows },
    );
    expect(assigned[0].slice(3)).toEqual(["arm", "Body", "Subject 2"]);
    expect(
      assigned
        .slice(1)
        .map((cells) => cells.slice(3).join())
        .sort(),
    ).toEqual(["A,Short,Hello", "B,Long,News"]);
  });

  it("is cut into a file for each arm, under names that differ", () => {
    const assigned = [
      ["id", "arm"],
      ["1", "ROI / proof"],
      ["2", "roi proof?"],
      ["3", "ROI / proof"],
      ["4", "../🙂"],
    ];
    expect(
      filesByArm({ assigned, armColumn: 1 }).map(({ fileName, rows }) => [fileName, rows.length]),
    ).toEqual([
      ["arm-roi-proof.csv", 3],
      ["arm-roi-proof-2.csv", 2],
      ["arm.csv", 2],
    ]);
  });
});

describe("a cell of the list", () => {
  it.each([
    "+1 415 555 1001",
    "+44 (0)20 7946-0018",
    "+1.415.555.1001 x204",
    "@ann_lee",
    "@ann.lee99",
    "-3.5",
  ])("comes back unchanged: %s", (cell) => {
    expect(csvCell(cell)).toBe(cell);
  });

  it.each([
    "=1+1",
    "+1+A1",
    "+SUM(1)",
    "-2+3+cmd|' /C calc'!A0",
    "@SUM(A1:A9)",
    "@A1",
    "@cmd|x",
    "+1 415&A1",
    " =A1",
    "＝A1",
  ])("is made safe: %s", (cell) => {
    expect(csvCell(cell)).toBe(`'${cell}`);
  });
});
