import { expect } from "vitest";
import { randomCampaign } from "../../../tools/bench/inputs.ts";

export const panel = (page, name) => page.locator(`[data-panel="${name}"]`);
export const card = (page, armId) => page.locator(`.card[data-arm="${armId}"]`);

/** An expectation, retried, on an element's text with its white space tidied. */
export const text = (locator) =>
  expect.poll(async () => (await locator.textContent()).replace(/\s+/g, " ").trim());

export const stat = (page, label) =>
  page.locator(".stat", { has: page.locator("dt", { hasText: label }) }).locator(".stat-value");

export async function cellsOf(rows) {
  return rows.evaluateAll((elements) =>
    elements.map((row) => [...row.cells].map((cell) => cell.textContent.trim())),
  );
}

/** Waits until the panels that are off screen have caught up with a paused run. */
export async function settle(page) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 15; frame++) await new Promise(requestAnimationFrame);
  });
}

/** A campaign whose arms and segments have the given names. */
export function campaignNamed(armNames, segmentIds) {
  const { arms } = randomCampaign({ arms: armNames.length }, 5);
  return {
    version: 1,
    name: armNames[0],
    segments: segmentIds.map((id) => ({ id, weight: 1 })),
    arms: arms.map((arm, at) => ({
      id: arm.id,
      name: armNames[at],
      truth: Object.fromEntries(segmentIds.map((id) => [id, arm.truth.s0])),
    })),
  };
}
