import type { Browser } from "playwright-core";
import { loadEngine } from "../../../bindings/engine.ts";
import { count } from "../../../lib/text/format.ts";
import { nativeEngine } from "../../drive-native.ts";
import { launchSite } from "../../drive.ts";
import { randomCampaign, several, type Shape } from "../inputs.ts";
import { randomRows } from "../jobs/plans.ts";
import { median, timeInTurn, type Row } from "../measure.ts";
import * as peer from "../peers/d3-study.ts";

const native = nativeEngine();
const policies = ["even", "ucb1", "thompson"] as const;

const CASES: (Shape & { sends: number; runs: number })[] = [
  { arms: 5, sends: 1000, runs: 100 },
  { arms: 5, sends: 10_000, runs: 10 },
  { arms: 5, sends: 100_000, runs: 2 },
  { arms: 3, sends: 10_000, runs: 10 },
  { arms: 50, sends: 10_000, runs: 2 },
  { arms: 6, segments: 4, rates: [0.01, 0.03], sends: 10_000, runs: 10 },
  { arms: 200, segments: 200, rates: [0.01, 0.03], sends: 100, runs: 50 },
];

async function* onOneThread(): AsyncIterable<Row> {
  const engine = await loadEngine();
  for (const each of CASES) {
    const { arms, segments, sends, runs } = each;
    const campaigns = several((seed) => randomCampaign(each, seed));
    let seed = 0;
    // The peer's cost does not depend on the rates, so one campaign is a fair sample of it.
    const [ours, theirs] = timeInTurn(
      () => campaigns.map((one) => engine.study(one, { policies, sends, runs, seed: seed++ })),
      () => peer.study(randomCampaign(each, seed++), { policies, sends, runs }),
    );
    const row = {
      job: "Study of even, UCB1 and Thompson",
      size: `${arms} arms, ${count(runs)} runs of ${count(sends)} sends`,
    };
    yield { ...row, through: "native", seconds: native.timeStudy(campaigns, sends, runs) };
    yield {
      ...row,
      through: "Node",
      seconds: ours / campaigns.length,
      peer: { name: "d3-random", seconds: theirs },
      target: 5,
      note: segments ? `${segments} segments at 1–3%` : undefined,
    };
  }
}

async function* onResults(): AsyncIterable<Row> {
  const engine = await loadEngine();
  for (const [segments, arms] of [
    [1, 2],
    [4, 6],
    [12, 20],
  ] as const) {
    const rows = randomRows({ segments, arms }, 5);
    const options = { fillSends: true, weeks: 12, runs: 5 };
    const [seconds, plans] = timeInTurn(
      () => engine.studyResults(rows, options),
      () => engine.plan(rows, { fillSends: true }),
    );
    yield {
      job: "Study of results, for each run",
      size: `${segments} segments, ${arms} arms, 12 weeks`,
      through: "Node",
      seconds: seconds / options.runs,
      peer: { name: "12 calls of plan", seconds: plans * options.weeks },
    };
  }
}

/** From the link under Plan to a headline with a range. */
async function firstAnswer(browser: Browser, url: string): Promise<Row> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(new URL("#/plan", url).href);
  await page.getByRole("button", { name: "Try an example" }).click();
  const link = page.locator('a[href="#/lab?from=plan"]').first();
  await link.waitFor();
  const began = performance.now();
  await link.click();
  await page.getByText("In 8 runs of 10, the").first().waitFor();
  const seconds = (performance.now() - began) / 1000;
  await page.close();
  return {
    job: "The Lab's first answer on results",
    through: "page",
    size: "Plan's example",
    seconds,
    note: "target: 3 s",
  };
}

/** Runs in the page: a new seed starts the study again. Times it, and the longest frame. */
async function studyAgain(field: HTMLInputElement) {
  const began = performance.now();
  field.value = String(Number(field.value) + 1);
  for (const type of ["input", "blur"]) field.dispatchEvent(new Event(type));
  let longestFrame = 0;
  let last = began;
  while (document.querySelector(".lab progress:not([hidden])")) {
    await new Promise(requestAnimationFrame);
    longestFrame = Math.max(longestFrame, performance.now() - last);
    last = performance.now();
  }
  return { seconds: (last - began) / 1000, longestFrame };
}

async function inTheLab(browser: Browser, url: string, workers: number) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(
    `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${workers} })`,
  );
  await page.goto(new URL("#/lab", url).href);
  await page.getByText("1,000 runs of each policy").waitFor({ timeout: 120_000 });
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    rounds.push(await page.getByLabel("Seed").evaluate(studyAgain));
  }
  await page.close();
  const longestFrame = Math.max(...rounds.map((round) => round.longestFrame));
  return {
    job: `The Lab on ${workers === 1 ? "one worker" : "two workers"}`,
    through: "page",
    size: "5 policies, 1,000 runs of 10,000 sends",
    seconds: median(rounds.map(({ seconds }) => seconds)),
    note: `longest frame ${longestFrame.toFixed(0)} ms`,
  } satisfies Row;
}

export default async function* studies(): AsyncIterable<Row> {
  yield* onOneThread();
  yield* onResults();
  const { browser, url, close } = await launchSite();
  try {
    yield await firstAnswer(browser, url);
    const one = await inTheLab(browser, url, 1);
    yield one;
    const two = await inTheLab(browser, url, 2);
    yield { ...two, peer: { name: "one worker", seconds: one.seconds }, target: 1.7 };
  } finally {
    await close();
  }
}
