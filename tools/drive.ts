// Works the dashboard as a user does, for the tests, the benchmark and the screenshot.
import type { Locator, Page } from "playwright-core";
import { launchChromium } from "./browser.ts";
import { inRoot } from "./paths.ts";
import { serve } from "../lib/node/static-server.ts";

/** Serves the built site, and starts a Chromium to open it in. */
export async function launchSite() {
  const server = await serve(inRoot("dist/site"));
  const browser = await launchChromium();
  return {
    browser,
    url: server.url,
    close: async () => {
      await browser.close();
      server.close();
    },
  };
}

/** Opens the built site at the size of a laptop's screen. */
export async function openSite(options: { deviceScaleFactor?: number } = {}) {
  const { browser, url, close } = await launchSite();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  await page.goto(url);
  return { page, close };
}

export function button(within: Page | Locator, name: string | RegExp) {
  return within.getByRole("button", { name, exact: true });
}

/** A button among the controls. Advice further down the page may offer one of the same name. */
export function control(page: Page, name: string | RegExp) {
  return button(page.locator('[data-panel="controls"]'), name);
}

/** Picks a file with the campaign's JSON, or with the given text. */
export async function pickCampaign(page: Page, content: object | string, name = "campaign.json") {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open campaign…").click();
  const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  await (await chooser).setFiles({ name, mimeType: "application/json", buffer });
}

export async function openCampaign(page: Page, campaign: { name: string }) {
  await pickCampaign(page, campaign);
  await page.getByRole("heading", { level: 1, name: campaign.name, exact: true }).waitFor();
}

/** Presses Fast-forward many times within one frame. */
export async function fastForward(page: Page, times = 1) {
  await control(page, "Fast-forward").evaluate((element: HTMLElement, presses) => {
    for (let press = 0; press < presses; press++) element.click();
  }, times);
}
