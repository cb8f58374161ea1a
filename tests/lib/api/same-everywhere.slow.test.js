import { createHash } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { nativeEngine } from "../../../tools/drive-native.ts";
import { runInBrowser } from "../../../tools/in-browser.ts";
import { inRoot } from "../../../tools/paths.ts";
import decisions from "./decisions-job.js";

const segments = [
  { id: "x", weight: 3 },
  { id: "y", weight: 1 },
];
const arms = Array.from({ length: 12 }, (_, i) => ({
  id: `a${i}`,
  name: "Arm",
  truth: { x: { meeting: 0.1 + i / 200, unsubscribe: 0.01 }, y: { meeting: 0.03 - i / 1000 } },
}));
const input = [{ version: 1, name: "", segments, arms }, 0, 500_000, 20_000];

let inNode;
beforeAll(async () => {
  inNode = await decisions(...input);
});

// Links and saved work replay from a seed. If this changes, they open as different runs.
test("the random stream is the released one", () => {
  expect(createHash("sha256").update(inNode.join("\n")).digest("hex").slice(0, 16)).toBe(
    "fbbe0608240f6d1e",
  );
});

test("one seed gives the same decisions natively as in Node", { timeout: 900_000 }, () => {
  expect(nativeEngine("sanitized").decisions(...input)).toEqual(inNode);
});

test.for(["Chromium", "Firefox"])(
  "one seed gives the same decisions in %s as in Node",
  async (browser) => {
    expect(await runInBrowser(browser, inRoot("tests/lib/api/decisions-job.js"), ...input)).toEqual(
      inNode,
    );
  },
);
