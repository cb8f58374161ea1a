import { describe, expect, it } from "vitest";
import { counts, file, read, refusal } from "./support.js";

const HEADER = "Arm,Sends,Meetings";
const cause = async (...lines) => (await refusal(file(...lines))).message;

describe("a table of totals that was pasted again", () => {
  const [a, b] = ["A,100,3", "B,120,7"];

  it.each([
    ["below itself", [a, b, a, b], "2 and 4"],
    ["with its header", [a, b, HEADER, a, b], "2 and 5"],
    ["twice, and sorted", [a, a, a, b, b, b], "2 and 3"],
    ["with equal rows of its own", [a, a, b, a, a, b], "2 and 3"],
    ["above one sum", [a, b, a, b, "All variants,440,20"], "2 and 4"],
  ])("is refused: %s", async (_, rows, lines) => {
    expect(await cause(HEADER, ...rows)).toContain(`Every row is repeated, as on lines ${lines}.`);
  });

  it("is added up if the user says so", async () => {
    const results = await read(file(HEADER, a, b, a, b), { repeats: "add" });
    expect(counts(results)).toEqual({ "All|A": "6/200", "All|B": "14/240" });
  });

  it("is not seen in a few equal rows, or in equal weeks", async () => {
    expect(counts(await read(file(HEADER, a, b, a)))["All|A"]).toBe("6/200");
    const weeks = file(`Week,${HEADER}`, `1,${a}`, `1,${b}`, `2,${a}`, `2,${b}`);
    expect(counts(await read(weeks))["All|A"]).toBe("6/200");
  });
});

describe("a count's header", () => {
  it.each([
    "Sends (k)",
    "Sent (000s)",
    "Sent ('000)",
    "Delivered (in thousands)",
    "Impressions (M)",
    "Sends (x1,000)",
  ])("is refused if it has a scale: %s", async (header) => {
    expect(await cause(`Arm,"${header}",Meetings`, "A,12,3", "B,14,7")).toContain(
      `"${header}" has a scale`,
    );
  });

  it("is refused for an outcome's scale too", async () => {
    expect(await cause("Arm,Sends,Clicks (K)", "A,90000,3", "B,80000,2")).toMatch(/has a scale/);
  });

  it("may have other asides, and stand beside a scaled column that is not counted", async () => {
    const source = file("Arm,Sends (M-F),Meetings (3m),Revenue (k)", "A,90,3,41", "B,80,2,57");
    expect(counts(await read(source))).toEqual({ "All|A": "3/90", "All|B": "2/80" });
  });
});

describe("steps in the names of arms", () => {
  const source = (first, second) => file(HEADER, `${first},100,3`, `${second},80,5`);

  it.each([
    ["A - Step 1", "A - Step 2"],
    ["A", "A (follow-up)"],
    ["V2 (initial)", "V2 (Follow-up 1)"],
    ["Step 1: ROI", "Step 2: ROI"],
    ["ROI - Email 1", "ROI - Email 2"],
    ["roi", "roi_fu1"],
  ])("are refused: %s, %s", async (first, second) => {
    expect((await refusal(source(first, second))).message).toContain(
      `"${first}" and "${second}" seem to be steps`,
    );
  });

  it.each([
    ["A - Step 2", "B - Step 2"],
    ["Email 1", "Email 2"],
    ["Offer", "Offer + reminder"],
    ["Reminder", "No reminder"],
  ])("are not seen in rivals: %s, %s", async (first, second) => {
    expect((await read(source(first, second))).rows).toHaveLength(2);
  });

  it("do no harm where each person counts under their first message", async () => {
    const lines = ["a@x.test,A,no", "a@x.test,A (follow-up),yes"];
    expect(counts(await read(file("Email,Variant,Booked", ...lines)))).toEqual({ "All|A": "1/1" });
  });
});

describe("an arm with only later steps", () => {
  it.each([
    ["1", "2"],
    ["0", "1"],
    ["Initial", "Follow-up"],
    ["", "Follow-up"],
  ])("is refused: %j, then %j", async (first, later) => {
    expect(await cause(`Step,${HEADER}`, `${first},A,100,3`, `${later},B,80,5`)).toContain(
      '"B" on line 3 has only later steps',
    );
  });

  it("is read where every arm begins at that step", async () => {
    const source = file(`Step,${HEADER}`, "2,A,100,3", "2,B,80,5", "3,B,70,1");
    expect(counts(await read(source))).toEqual({ "All|A": "3/100", "All|B": "6/80" });
  });
});
