import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { inRoot } from "../../tools/paths.ts";

const plan = (input, ...flags) =>
  spawnSync(process.execPath, [inRoot("dist/cli.js"), "plan", "-", ...flags], {
    encoding: "utf8",
    input,
  });

test("a question's answer of several columns is printed as flags that work", () => {
  const rows = ["1,A", "1,B", "2,A", "2,B"].map((labels) => `CFO,${labels},50,1`);
  const input = ["Persona,Phase,Variant,Sent,Booked", ...rows].join("\n");
  const [, flags] = /^ {2}(--column .*?) {3}\(/m.exec(plan(input).stderr);
  expect(flags).toBe("--column segment=Persona --column segment=Phase");
  const { segments } = JSON.parse(plan(input, "--json", ...flags.split(" ")).stdout);
  expect(segments.map(({ id }) => id)).toEqual(["CFO / 1", "CFO / 2"]);
});

test("--status says what a status counts as", () => {
  const input = "Email,Variant,Status\na@x.test,A,Hot\nb@x.test,A,Hot\nc@x.test,A,Booked";
  expect(plan(input, "--status", "Hot=meeting", "--status", "Booked=").stdout).toContain("2 of 3");
  expect(plan(input, "--status", "Hot=warm").stderr).toMatch(/meaning in --status/);
});
