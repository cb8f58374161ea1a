import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { inRoot } from "../../../tools/paths.ts";
import { findMkdocs } from "../../../tools/setup/mkdocs.ts";
import { examplesIn } from "../../release/examples.js";
import { useSite } from "../harness.js";
import { button } from "./page.js";

const project = mkdtempSync(join(tmpdir(), "banditscope-mkdocs-"));
mkdirSync(join(project, "site"));
const site = useSite(join(project, "site"));
afterAll(() => rmSync(project, { recursive: true }));

// The site is the one that the manual describes.
beforeAll(() => {
  mkdirSync(join(project, "docs"));
  cpSync(inRoot("dist/site/embed.js"), join(project, "docs/embed.js"));
  writeFileSync(join(project, "docs/index.md"), "# Home\n\nNo bandit here.\n");
  for (const { title, code } of examplesIn(readFileSync(inRoot("docs/embedding.md"), "utf8"))) {
    if (title) writeFileSync(join(project, title), code.replace("https://example.org/", site.url));
  }
  execFileSync(findMkdocs(), ["build", "--strict", "--quiet"], { cwd: project, stdio: "pipe" });
});

test("in MkDocs Material, the element lives through instant navigation", async () => {
  const page = await site.open("", { colorScheme: "dark" });
  const goTo = (name) => page.locator(".md-nav--primary").getByRole("link", { name }).click();
  const scope = page.locator("bandit-scope");
  const ticks = () => scope.evaluate(async (each) => (await each.ready, each.snapshot().ticks));
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => (window.neverReloaded = true));

  for (const arrive of [() => goTo("Bandits"), () => page.goBack()]) {
    await arrive();
    const first = await ticks();
    await expect.poll(ticks).toBeGreaterThan(first);
    await button(scope, "Pause").click();
    const left = await scope.elementHandle();
    await goTo("Home");
    await page.getByText("No bandit here.").waitFor();
    await expect(left.evaluate((each) => each.snapshot())).rejects.toThrow("has no run");
  }
  expect(await page.evaluate(() => window.neverReloaded)).toBe(true);

  await goTo("Bandits");
  await button(scope, "Pause").click();
  const background = await page
    .locator(".embedded")
    .evaluate((each) => getComputedStyle(each).backgroundColor);
  expect(parseInt(background.slice(4))).toBeLessThan(128);
  await page.keyboard.press("s");
  await expect.poll(() => page.evaluate(() => document.activeElement.name)).toBe("query");
});
