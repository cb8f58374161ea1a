import { describe, expect, it } from "vitest";
import { loadEngine } from "../../../lib/index.ts";
import { answered, counts, file, read, refusal } from "./support.js";

describe("weeks with no dates", () => {
  it.each([
    ["Week", "51,52,1,2"],
    ["Week", "W30,W40,W53,W1,W9"],
    ["KW", "KW 51/2025,KW 52/2025,KW 1/2026"],
    ["Month", "Nov,Dec,Jan,Feb"],
    ["Month", "January,February,March,April"],
    ["Month", "11,12,1,2", "Month 11,Month 12,Month 1,Month 2"],
    ["Week", "1,2,12"],
    ["Week", "1,2,30"],
  ])("are planned in the order of time: %s %s", async (header, cells, names = cells) => {
    const lines = cells.split(",").flatMap((week) => [`${week},A,500,9`, `${week},B,500,7`]);
    const { rows } = await read(file(`${header},Arm,Sends,Meetings`, ...lines.reverse()));
    expect((await loadEngine()).plan(rows).trends.weeks.join()).toBe(names);
  });

  it("are refused where only a column of years could order them", async () => {
    const source = (...weeks) =>
      file("Year,Week,Arm,Sends,Meetings", ...weeks.map((week) => `${week},A,100,3`));
    expect(counts(await read(source("2025,52", "2026,1")))).toEqual({ "All|A": "6/200" });
    for (const later of ["2026,1", "2026,2"])
      expect((await refusal(source("2025,2", later))).message).toMatch(/Write the year/);
  });

  it("may hold running totals that go on past New Year", async () => {
    const lines = [51, 52, 1, 2].map((week, at) => `${week},A,${100 * (at + 1)},${at}`);
    expect(await answered(file("Week,Arm,Sends,Meetings", ...lines), "totals")).toEqual({
      running: { "All|A": "3/400" },
      separate: { "All|A": "6/1000" },
    });
  });
});

describe("steps that are named in words", () => {
  it.each([
    ["Step", "Initial", "Follow-up", "Break-up"],
    ["Step", "Initial email", "Follow-up 1", "Follow-up 2"],
    ["Step", "Email 1", "FU1", "FU2"],
    ["Email type", "First touch", "Second touch", "Reminder"],
    ["Stage", "Step 1", "Step 2", "Step 3"],
    ["Touch", "1", "2", "3"],
  ])("add outcomes but no people: %s %s", async (header, first, second, third) => {
    const lines = ["A", "B"].flatMap((arm) => [
      `${second},${arm},90,4`,
      `${first},${arm},100,2`,
      `${third},${arm},70,1`,
    ]);
    expect(counts(await read(file(`${header},Variant,Sent,Replied`, ...lines)))).toEqual({
      "All|A": "7/100",
      "All|B": "7/100",
    });
  });

  it("say which of a person's messages came first", async () => {
    const lines = ["Follow-up 1,Bump,a@x.test,yes", "Initial,A,a@x.test,no"];
    expect(counts(await read(file("Step,Template,Email,Replied", ...lines)))).toEqual({
      "All|A": "1/1",
    });
  });
});

describe("auto-replies and machines in totals", () => {
  it.each([
    "Replies,Auto replies",
    "Replied,Out of office",
    "Replies,Replies (auto)",
    "Clicks,Bot clicks",
  ])("are asked about: %s", async (headers) => {
    const source = file(`Arm,Sends,${headers}`, "A,100,9,7", "B,100,5,");
    expect(await answered(source, "automatic")).toEqual({
      included: { "All|A": "2/100", "All|B": "5/100" },
      separate: { "All|A": "9/100", "All|B": "5/100" },
    });
  });

  it("come off the replies beside the reward, and leave the reward alone", async () => {
    const source = file("Arm,Sends,Meetings,Replies,Auto replies", "A,100,2,9,6");
    const { rows } = await read(source, { automatic: "included" });
    expect(rows).toMatchObject([{ meetings: 2, replies: 3 }]);
  });

  it("cannot be among fewer replies", async () => {
    const source = file("Arm,Sends,Replies,Auto replies", "A,100,4,6", "B,100,5,1");
    expect(counts(await read(source))).toEqual({ "All|A": "4/100", "All|B": "5/100" });
    expect((await refusal(source, { automatic: "included" })).problems).toEqual([
      { line: 2, cause: '"Replies" is "4 less 6", and a count cannot be negative' },
    ]);
  });
});

describe("personalised subjects with no column of names", () => {
  const messages = (names, each) =>
    file(
      "Email,Subject,Booked",
      ...names.flatMap((name, at) => Array(each).fill(`p${at}@x.test,A thought for ${name},no`)),
    );

  it("are one arm, however often each person was followed up", async () => {
    const results = await read(messages(["Ada", "Bruno", "Chen", "Dara"], 3));
    expect(counts(results)).toEqual({ "All|A thought for …": "0/4" });
    expect(JSON.stringify(results)).not.toContain("Bruno");
  });

  it.each(["Ada Bruno", "Ada Ada Ada Bruno Bruno Bruno Chen"])(
    "are asked about where they are too few to tell: %s",
    async (names) => {
      const { template } = await answered(messages(names.split(" "), 1), "subjects");
      expect(template).toEqual({ "All|A thought for …": `0/${names.split(" ").length}` });
    },
  );
});
