import { gzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { button } from "../../../tools/drive.ts";
import { textOf, upload } from "../actions.js";
import { axeViolations, useSite } from "../harness.js";

const site = useSite();

const shows = (page, text) =>
  expect.poll(() => textOf(page.locator(".importer")), { timeout: 20_000 }).toMatch(text);

async function opened(file) {
  const page = await site.open("#/plan");
  await page.locator("[data-results]").setInputFiles(file);
  return page;
}

describe("correcting how a file is read", () => {
  it("counts the statuses that are ticked, and takes a second column for the segment", async () => {
    const statuses = ["Meeting booked", "Hot", "Out of office", "Interested"];
    const rows = statuses.map((status, at) => `p${at}@x.test,CFO,${"NS"[at % 2]},A,${status}`);
    const page = await opened(
      upload("leads.csv", ["Email,Persona,Area,Variant,Status", ...rows].join("\n")),
    );
    await shows(page, "4 sends, 1 meeting");
    await page.locator(".importer summary", { hasText: "Columns" }).click();
    expect(await page.getByLabel("Out of office: Automatic").isChecked()).toBe(true);

    const hot = page.getByLabel("Hot: Meeting");
    await hot.focus();
    await page.keyboard.press("Space");
    await shows(page, "4 sends, 2 meetings");
    expect(await hot.evaluate((box) => box === document.activeElement)).toBe(true);

    await page.getByLabel("Also divided by").selectOption("Area");
    await expect.poll(() => textOf(page.locator("main")), { timeout: 20_000 }).toContain("CFO / S");
    expect(await axeViolations(page)).toEqual([]);
  });

  it("asks whether a packed file holds running totals, and lets the answer be changed", async () => {
    const text = "Week,arm,sends,meetings\n1,A,100,1\n2,A,200,3\n3,A,300,6";
    const page = await opened(upload("weeks.csv.gz", gzipSync(Buffer.from(text))));
    await shows(page, "Are they running totals?");
    await button(page, "Yes, count only the latest").click();
    await shows(page, "300 sends, 6 meetings");
    await page.getByLabel("Counts that grow").selectOption("separate");
    await shows(page, "600 sends, 10 meetings");
  });
});
