// npx tsx tools/screenshot.ts. Makes the README's pictures from the built page.
import { buildAll } from "./build/all.ts";
import { button, control, fastForward, openSite } from "./drive.ts";
import { inRoot } from "./paths.ts";
import { main } from "./run.ts";

/** By now there is a leader, and the curves still overlap. */
const fastForwards = 2;

await main(async () => {
  await buildAll();
  const { page, close } = await openSite({ deviceScaleFactor: 2 });
  try {
    await control(page, "Pause").click();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await button(page, "Dismiss the hints").click();
    await control(page, "Reset").click();
    await control(page, "Dismiss").click();
    await fastForward(page, fastForwards);

    // The picture shows the rarer kind of decision, in the first segment.
    const headline = page.locator(".headline");
    const note = page.locator(".margin-note");
    do {
      await page.keyboard.press("s");
      await page.evaluate("new Promise(requestAnimationFrame)");
    } while (!/for CFO.*explores/s.test((await headline.innerText()) + (await note.innerText())));

    await page.evaluate("document.activeElement.blur(); scrollTo(0, 0)");
    await page.mouse.move(0, 0);
    const { y = 0, height = 900 } = (await page.locator(".beliefs").boundingBox()) ?? {};
    const path = inRoot("docs/screenshot.png");
    await page.screenshot({ path, clip: { x: 0, y: 0, width: 1440, height: y + height + 8 } });

    await page.getByRole("link", { name: "Plan", exact: true }).click();
    await button(page, "Try an example").click();
    await page.locator(".plan-body[aria-busy=false]").waitFor();
    await page.mouse.move(0, 0);
    await page.screenshot({ path: inRoot("docs/plan.png") });
    console.log("Wrote docs/screenshot.png and docs/plan.png.");
  } finally {
    await close();
  }
});
