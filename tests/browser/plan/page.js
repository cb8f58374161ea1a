import { button } from "../../../tools/drive.ts";
import { downloadBy, upload } from "../actions.js";
import { parseCsv, totalsFile } from "../../lib/plan/samples.js";

export const importFiles = (page, files) => page.setInputFiles("input[data-results]", files);

/** Opens the Plan page on lines of totals, and waits for their plan. */
export async function openPlan(site, lines, options) {
  const page = await site.open("#/plan", options);
  await importFiles(page, upload("results.csv", totalsFile(lines)));
  await page.waitForSelector(".plan-split");
  return page;
}

/** Presses a button, and reads the CSV that it downloads. */
export async function downloaded(page, name) {
  return parseCsv((await downloadBy(page, button(page, name))).text);
}

export const downloadedPlan = (page) => downloaded(page, "Download the plan (CSV)");

/** The sends on show for each arm of a segment. */
export function shownSplit(page, segment) {
  return page
    .locator(`.plan-split[data-segment="${segment}"] tbody tr`)
    .evaluateAll((lines) =>
      Object.fromEntries(
        lines.map((line) => [
          line.dataset.arm,
          Number(line.cells[1].innerText.replaceAll(",", "")),
        ]),
      ),
    );
}

/** The cells of the table with this caption, by row. */
export function cellsOf(page, caption) {
  return page
    .getByRole("group", { name: caption, exact: true })
    .locator("tbody tr")
    .evaluateAll((lines) => lines.map(({ cells }) => [...cells].map((it) => it.innerText.trim())));
}

/** Lines of totals in which arm 0 is best, and far enough ahead to win in every tenth segment. */
export function manySegments(segments, arms, name = (text) => text) {
  return Array.from({ length: segments * arms }, (_, at) => {
    const [segment, arm] = [Math.floor(at / arms), at % arms];
    const sends = segment % 10 === 0 ? 20_000 : 200;
    const rate = (arm === 0 ? 0.03 : 0.02) + ((at * 7) % 5) * 0.001;
    return [name(`Segment ${segment}`), name(`Arm ${arm}`), sends, Math.round(sends * rate), 0];
  });
}
