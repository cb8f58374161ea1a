import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sum } from "d3-array";
import { afterAll, describe, expect, test } from "vitest";
import { loadEngine } from "../../bindings/engine.ts";
import { inRoot } from "../../tools/paths.ts";
import * as samples from "../lib/plan/samples.js";

const { countBy, parseCsv, plannedCounts, totalsFile } = samples;

const folder = mkdtempSync(join(tmpdir(), "plan-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

const run = (args, input) =>
  spawnSync(process.execPath, [inRoot("dist/cli.js"), "plan", ...args], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    input,
  });

function planned(...args) {
  const { status, stdout, stderr } = run([...args, "--json", "--quiet"]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout);
}

const byArm = ({ arms }, field) => Object.fromEntries(arms.map((arm) => [arm.id, arm[field]]));
const outreach = file("outreach.csv", totalsFile(samples.outreach));

describe("output", () => {
  test("a plan that uses no results says why, even when quiet", () => {
    const oneDay = file(
      "day.csv",
      "date,arm,sends,meetings\n2026-10-05,a,900,9\n2026-10-05,b,900,30",
    );
    utimesSync(join(folder, oneDay), new Date("2026-10-06"), new Date("2026-10-06"));
    expect(run([oneDay, "--csv", "--quiet"]).stderr).toMatch(/Everyone is pending.*--as-of/);
    expect(run([oneDay, "--csv", "--as-of", "2026-10-20"]).stderr).not.toMatch(/pending/);
  });

  test("the table leads with what to send, and the receipt goes to stderr", () => {
    const { status, stdout, stderr } = run([outreach, "--sends", "500"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Next week, send only Proof to CFO, and mostly Price to Founder\./);
    expect(stdout).toContain("Proof is the winner");
    expect(stdout).toMatch(/500 +100% +180 of 6,000 +3\.00% .* Proof\n/);
    expect(stdout).toMatch(/Warning: Story is held in every segment.*21 of 800 \(2\.6\d%\) in CFO/);
    expect(stderr).toContain("6 rows read, 6 counted.");
  });

  test("JSON and CSV both hold the engine's plan", async () => {
    const rows = samples.outreach.map(([segment, arm, sends, meetings, unsubscribes]) => ({
      ...{ segment, arm, sends, meetings, unsubscribes },
    }));
    const options = { sends: { CFO: 777, Founder: 333 }, goal: "answer", floor: 0.05 };
    const expected = (await loadEngine()).plan(rows, options);
    const args = [outreach, "--sends", "CFO=777,Founder=333", "--goal", "answer", "--floor", "5%"];
    expect(planned(...args)).toMatchObject(expected);
    expect(parseCsv(run([...args, "--format", "csv"]).stdout).map(({ sends }) => +sends)).toEqual(
      expected.segments.flatMap(({ arms }) => arms.map(({ sends }) => sends)),
    );
  });

  test("reads standard input, and uses the file's word for the reward", () => {
    const { stdout } = run(["-"], "Variant,Sent,Replies\nA,900,40\nB,900,22\n");
    expect(stdout).toContain("replies per 1,000 sends");
    expect(stdout).toContain("Unsubscribes are unknown");
    expect(stdout).not.toMatch(/meeting/i);
  });

  test("names stay text in a terminal, in JSON and in a spreadsheet", () => {
    const awkward = file("awkward.csv", totalsFile(samples.awkwardNames));
    const obeyed = /[^\P{Cc}\n]|\u202e/u;
    expect(run([awkward]).stdout).not.toMatch(obeyed);
    expect(run([awkward, "--archive", "none"]).stderr).not.toMatch(obeyed);
    const json = run([awkward, "--json", "--sends", "__proto__=7"]).stdout;
    expect(json).not.toMatch(obeyed);
    expect(JSON.parse(json).segments.map(({ sends }) => sends)).toEqual([0, 7]);
    expect(parseCsv(run([awkward, "--csv"]).stdout)[0].arm).toBe(`'=HYPERLINK("x")`);
  });

  test("says so when every arm is held, and warns of a reversal", () => {
    const held = run([file("burning.csv", totalsFile(samples.burning))]).stdout;
    expect(held).toMatch(/^Send nothing next week: every arm is held/);
    const { stderr } = run([file("paradox.csv", totalsFile(samples.paradox)), "--csv"]);
    expect(stderr).toMatch(/Short looks better in total \(7\.25% against 2\.45%\), but Long/);
  });

  test("--help lists the options", () => {
    const { status, stdout } = run(["--help"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/--sends[^]*--bookings/);
  });
});

describe("options", () => {
  test("pin, archive, release and add", () => {
    const flags = ["--pin", "Price=25%", "--archive", "Proof", "--release", "Story"];
    const [cfo] = planned(outreach, ...flags, "--add", "Fresh").segments;
    expect(byArm(cfo, "sends")).toMatchObject({ Proof: 0, Price: 250 });
    expect(byArm(cfo, "status")).toMatchObject({ Story: "active", Fresh: "active" });
    expect(sum(cfo.arms, ({ sends }) => sends)).toBe(1000);
  });

  test("a file of rules brings the Gate", () => {
    const claims = [{ id: "saves", text: "Saves 22%", status: "refuted" }];
    const rules = file(
      "rules.json",
      JSON.stringify({ claims, rules: [{ arm: "Proof", claims: ["saves"] }] }),
    );
    const statusWith = (...flags) =>
      byArm(planned(outreach, "--rules", rules, ...flags).segments[0], "status");
    expect(statusWith().Proof).toBe("vetoed");
    expect(statusWith("--no-gate").Proof).toBe("active");
  });

  test("a question lists its answers as flags, and an answer settles it", () => {
    const twoOutcomes = file("two.csv", "Arm,Sends,Replies,Clicks\nA,100,4,9\nB,100,2,7\n");
    const { status, stdout, stderr } = run([twoOutcomes]);
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toContain("--column meetings=Clicks");
    const { rows } = planned(twoOutcomes, "--column", "meetings=Clicks");
    expect(rows.map(({ meetings }) => meetings)).toEqual([9, 7]);
  });

  test.each([
    [[], /Name a file/],
    [["absent.csv"], /Cannot read absent\.csv: no such file/],
    [["."], /Cannot read \.: .*directory/],
    [[file("wrong.csv", "arm,sends,meetings\nA,5,9\n")], /wrong\.csv: [^]*Line 2/],
    [[outreach, "--colour"], /--colour/],
    [[outreach, "--sends", "1.5"], /--sends needs a whole number/],
    [[outreach, "--sends", "CEO=5"], /no segment "CEO".*"CFO", "Founder"/],
    [[outreach, "--burn-limit", "0.5"], /Write 0\.5%, or 50%/],
    [[outreach, "--goal", "fun"], /--goal must be one of meetings, answer/],
    [[outreach, "--as-of", "soon"], /--as-of must be a real date/],
    [
      [outreach, "--pin", "Proof=70%", "--pin", "Price=70%"],
      /pins in segment "CFO" add up to 140%/,
    ],
    [[outreach, "--json", "--csv"], /both json and csv/],
    [
      [outreach, "--rules", file("typo.json", '{"rules":[{"arm":"Prof","archived":true}]}')],
      /Prof/,
    ],
  ])("%j is refused on stderr", (args, message) => {
    const { status, stdout, stderr } = run(args);
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(message);
  });
});

describe("--assign", () => {
  const args = [outreach, "--sends", "100"];
  const list = file("list.csv", samples.prospectList(100));

  test("gives each person one arm, in the plan's numbers, with their other columns", () => {
    const { stdout, stderr } = run([...args, "--assign", list]);
    const people = parseCsv(stdout);
    expect(countBy(people, (it) => `${it.Persona.replace(" cfo ", "CFO")} ${it.arm}`)).toEqual(
      plannedCounts(parseCsv(run([...args, "--csv"]).stdout)),
    );
    expect(people.slice(0, 2).map(({ Note }) => Note)).toEqual(["'=1+1", "001"]);
    expect(stderr).toContain("Left out 1 row because the person is listed earlier (line 202).");
    expect(stderr).toContain("the segment is not in the plan (line 204)");
  });

  test("is repeated by its seed", () => {
    const withSeed = (seed) => run([...args, "--assign", list, "--seed", seed]).stdout;
    const first = withSeed("0");
    expect(withSeed("0")).toBe(first);
    expect(withSeed("2")).not.toBe(first);
  });

  test("asks for the segment of a list that has none", () => {
    const bare = [...args, "--assign", file("bare.csv", "Email,arm\na@example.com,left\n")];
    expect(run(bare).stderr).toContain("--assign-segment");
    expect(run([...bare, "--assign-segment", "CFO"]).stdout).toBe(
      "Email,arm,arm 2\r\na@example.com,left,Proof\r\n",
    );
  });
});

describe("files as tools save them", () => {
  test("messages with bookings", () => {
    const messages =
      "Template,To Email,Sent\nA,ann@x.test,true\nA,ann@x.test,true\nA,di@x.test,true\nB,bob@x.test,true\nB,cy@x.test,true";
    const bookings = "Invitee Email,Canceled\nANN@x.test,false\nbob@x.test,true";
    const { rows } = planned(
      file("messages.csv", messages),
      "--bookings",
      file("bookings.csv", bookings),
    );
    expect([sum(rows, (it) => it.sends), sum(rows, (it) => it.meetings)]).toEqual([4, 1]);
  });

  test("a German spreadsheet gives the same plan as the plain file", () => {
    const german = samples.outreach.map((line) =>
      line.map((cell) => cell.toLocaleString("de")).join(";"),
    );
    const text = ["\ufeffsegment;arm;sends;meetings;unsubscribes", ...german].join("\r\n");
    const plain = run([outreach, "--csv"]).stdout;
    expect(parseCsv(plain)).toHaveLength(6);
    expect(run(["-", "--csv", "--decimal-mark", ","], text).stdout).toBe(plain);
  });
});
