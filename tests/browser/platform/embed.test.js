import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { campaigns, loadEngine } from "../../../lib/index.ts";
import { site as built } from "../../../tools/build/site.ts";
import { inRoot } from "../../../tools/paths.ts";
import { serve } from "../../../lib/node/static-server.ts";
import { scenarios } from "../../../web/session/scenarios/index.ts";
import { examplesIn } from "../../release/examples.js";
import { eventful, newcomer, outbound, snapshotOf } from "../../lib/share/runs.js";
import { paused } from "../actions.js";
import { axeViolations, useSite } from "../harness.js";
import { button, routeOf } from "./page.js";

const host = mkdtempSync(join(tmpdir(), "banditscope-embed-"));
cpSync(built, join(host, "banditscope"), { recursive: true });
writeFileSync(join(host, "campaign.json"), JSON.stringify(campaigns[1]));
afterAll(() => rmSync(host, { recursive: true }));

const site = useSite(host);
const engine = await loadEngine();
const script = `<script defer src="/banditscope/embed.js"></script>`;
let pages = 0;

/** Counts what the page does with WebAssembly and with frames. */
function watchPage() {
  window.seen = { compiled: 0, memories: [], frames: 0 };
  const { compile, instantiate } = WebAssembly;
  WebAssembly.compile = (bytes) => (window.seen.compiled++, compile(bytes));
  WebAssembly.instantiate = async (...input) => {
    const instance = await instantiate(...input);
    window.seen.memories.push(Object.values(instance.exports).find((each) => each.buffer));
    return instance;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => (window.seen.frames++, request(draw));
  window.frames20 = async () => {
    for (let frame = 0; frame < 20; frame++) await new Promise(request);
  };
}

/** Someone else's page, once all its elements have started or failed. */
async function hostPage(
  body,
  { head = script, origin = site.url, charset = "utf-8", ...options } = {},
) {
  const name = `page-${++pages}.html`;
  writeFileSync(
    join(host, name),
    `<!doctype html><html lang="en"><meta charset="${charset}"><title>Docs</title><link rel="icon" href="/banditscope/icon.svg">${head}<main><h1>Docs</h1>${body}</main>`,
  );
  const page = await (await site.newContext(options)).newPage();
  await page.addInitScript(watchPage);
  await page.goto(origin + name);
  await page.evaluate(() =>
    Promise.allSettled([...document.querySelectorAll("bandit-scope")].map((each) => each.ready)),
  );
  return page;
}

const scopeOf = (page) => page.locator("bandit-scope").first();
const snapshotIn = (page) =>
  scopeOf(page).evaluate(async (scope) => (await scope.ready, scope.snapshot()));
const ticksIn = async (page) => (await snapshotIn(page)).ticks;
const panelsIn = (page) =>
  page.locator("[data-panel]").evaluateAll((all) => all.map((each) => each.dataset.panel));

describe("attributes", () => {
  const [, , scenario] = scenarios;
  const inline = JSON.stringify(campaigns[1]).replaceAll("'", "&#39;");

  test.each([
    ["nothing", "", { campaign: outbound, ticks: 0 }],
    [
      "a shipped campaign",
      `campaign="cold-email" seed="0" ticks="700"`,
      { campaign: campaigns[1], seed: 0, ticks: 700 },
    ],
    ["a file", `campaign="campaign.json" ticks="50"`, { campaign: campaigns[1], ticks: 50 }],
    ["JSON", `campaign='${inline}' ticks="9"`, { campaign: campaigns[1], ticks: 9 }],
    ["a scenario", `scenario="${scenario.id}" seed="8"`, { ...scenario, seed: 8 }],
  ])("give the run from %s", async (_, attributes, record) => {
    const page = await hostPage(`<bandit-scope panels="pulse" ${attributes}></bandit-scope>`);
    expect(await snapshotIn(page)).toEqual(snapshotOf(engine, record));
  });

  test("are followed as they change, and a bad one is named in place", async () => {
    const page = await hostPage(
      `<bandit-scope panels="matrix, beliefs" ticks="10"></bandit-scope>`,
    );
    const set = (...pair) =>
      scopeOf(page).evaluate((scope, each) => scope.setAttribute(...each), pair);
    expect(await panelsIn(page)).toEqual(["beliefs", "matrix"]);
    await scopeOf(page).evaluate((scope) => scope.tick(5));
    await set("panels", "arms");
    expect([await panelsIn(page), await ticksIn(page)]).toEqual([["arms"], 15]);

    for (const [name, bad, good, message] of [
      ["panels", "curvs", "pulse", /one of controls, .* not "curvs"/],
      ["seed", "-1", "3", /seed must be a whole number/],
      ["theme", "blue", "dark", /theme must be one of/],
      ["segment", "CEO", "CFO", /no segment called "CEO"/],
      ["campaign", "<b>x", "outbound-demo", /campaign must be one of .*"<b>x"/],
    ]) {
      await set(name, bad);
      expect(await page.getByRole("alert").innerText()).toMatch(message);
      await set(name, good);
      await page.getByRole("alert").waitFor({ state: "detached" });
    }
    expect(await snapshotIn(page)).toEqual(snapshotOf(engine, { campaign: outbound, seed: 3 }, 10));
  });

  test("choose the theme, which by default is the host page's", async () => {
    const elements = ["", "theme=light", "theme=auto"].map(
      (theme) => `<bandit-scope panels="pulse" ${theme}></bandit-scope>`,
    );
    const page = await hostPage(elements.join(""), {
      head: `${script}<style>main { color-scheme: dark }</style>`,
    });
    const isDark = (all) =>
      all.map((each) => parseInt(getComputedStyle(each).backgroundColor.slice(4)) < 128);
    expect(await page.locator(".embedded").evaluateAll(isDark)).toEqual([true, false, false]);
  });

  test("autoplay offers a pause, and gives way to reduced motion", async () => {
    const body = `<bandit-scope autoplay panels="beliefs"></bandit-scope>`;
    const page = await hostPage(body);
    await expect.poll(() => ticksIn(page)).toBeGreaterThan(0);
    await button(page, "Pause").click();
    for (const each of [page, await hostPage(body, paused)]) {
      expect(await scopeOf(each).evaluate((scope) => scope.playing)).toBe(false);
    }
  });
});

test("the host page drives it by methods, and hears of it by events", async () => {
  const page = await hostPage(`<bandit-scope panels="controls"></bandit-scope>`);
  const heard = await scopeOf(page).evaluate(
    async (scope, { campaign, arm }) => {
      const events = [];
      for (const type of ["ready", "tick", "intervention", "error"]) {
        document.addEventListener(`bandit-${type}`, ({ detail }) =>
          events.push([type, detail.ticks ?? detail.kind ?? "message"]),
        );
      }
      await scope.load({ ...campaign, arms: [] }).catch(() => undefined);
      await scope.load(campaign, { seed: 5 });
      scope.tick(100);
      scope.setGate(false);
      scope.setGate(false);
      scope.inject(arm);
      scope.archive(arm.id);
      scope.tick(100);
      await scope.rewind(150);
      return events;
    },
    { campaign: outbound, arm: newcomer },
  );
  const acts = ["gate", "inject", "archive"].map((kind) => ["intervention", kind]);
  expect(heard).toEqual([
    ["error", "message"],
    ["ready", 0],
    ["tick", 100],
    ...acts,
    ["tick", 200],
    ["tick", 150],
  ]);
  const record = await scopeOf(page).evaluate((scope) => scope.record());
  expect(record).toMatchObject({ seed: 5, ticks: 150 });
  expect(await snapshotIn(page)).toEqual(snapshotOf(engine, record));
});

describe("as a guest", () => {
  test("it neither takes styles nor gives them", async () => {
    const body = `<button class="primary">Host</button><p class="notice fine">Host</p><bandit-scope ticks="300"></bandit-scope>`;
    const loud = `<style>html { font-size: 40px } main * { color: red !important; font: italic 30px/3 cursive !important;
      letter-spacing: 4px; text-transform: uppercase; text-align: right; white-space: pre; cursor: wait; fill: red }
      svg, button:not(.primary), table, h2 { display: none !important }</style>`;
    const looks = async (page, selector) => {
      await page.evaluate(() => window.frames20());
      return page.locator(selector).evaluateAll((all) =>
        all.map((each) => {
          const style = getComputedStyle(each);
          const names =
            "color fill font letterSpacing textTransform textAlign whiteSpace cursor display width padding";
          return names
            .split(" ")
            .map((name) => style[name])
            .join();
        }),
      );
    };
    const plain = await hostPage(body, paused);
    const inside = ".embedded :is(h2, p, button, td, svg, input)";
    expect(await looks(await hostPage(body, { head: script + loud, ...paused }), inside)).toEqual(
      await looks(plain, inside),
    );
    const outside = "body, main > :not(bandit-scope)";
    expect(await looks(plain, outside)).toEqual(
      await looks(await hostPage(body, { head: "" }), outside),
    );
    expect(await axeViolations(plain)).toEqual([]);
  });

  test("it keeps to a strict policy, and leaves the address, the storage and the keys alone", async () => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'">`;
    const page = await hostPage(`<bandit-scope></bandit-scope>`, {
      head: policy + script + script,
    });
    const before = await page.evaluate(() => [location.href, history.length]);
    await page.evaluate(() => {
      window.keys = [];
      addEventListener("keydown", (event) =>
        setTimeout(() => window.keys.push(!event.defaultPrevented)),
      );
    });
    await button(page, "Fast-forward").click();
    await page.getByRole("switch", { name: "Gate" }).click();
    await page.keyboard.type("psf/");
    await button(page, "Inject an arm").click();
    await button(page.getByRole("dialog"), "Close").click();
    expect(await ticksIn(page)).toBe(1000);
    const after = await page.evaluate(async () => ({
      place: [location.href, history.length],
      keys: window.keys,
      stored: [
        localStorage,
        sessionStorage,
        document.cookie,
        await indexedDB.databases(),
        await caches.keys(),
      ].map(({ length }) => length),
    }));
    expect(after).toEqual({
      place: before,
      keys: [true, true, true, true],
      stored: [0, 0, 0, 0, 0],
    });
  });

  test("it says so where the host's policy refuses WebAssembly", async () => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`;
    const page = await hostPage(`<bandit-scope></bandit-scope>`, { head: policy + script });
    expect(await page.getByRole("alert").innerText()).toMatch(/banditscope:.*WebAssembly/);
  });

  test("ten share one wasm module", async () => {
    const page = await hostPage(`<bandit-scope panels="beliefs"></bandit-scope>`.repeat(10), {
      head: script + script,
    });
    expect(await panelsIn(page)).toHaveLength(10);
    expect(await page.evaluate(() => [window.seen.compiled, window.seen.memories.length])).toEqual([
      1, 1,
    ]);
  });

  test("one that is off screen rests, and goes on when it is seen", async () => {
    const page = await hostPage(
      `<div style="height: 3000px"></div><bandit-scope autoplay pace="1000"></bandit-scope>`,
    );
    const framesAsked = () =>
      page.evaluate(async () => {
        window.seen.frames = 0;
        await window.frames20();
        return window.seen.frames;
      });
    await expect.poll(framesAsked).toBe(0);
    const resting = await ticksIn(page);
    expect([await framesAsked(), await ticksIn(page)]).toEqual([0, resting]);
    await scopeOf(page).scrollIntoViewIfNeeded();
    await expect.poll(() => ticksIn(page)).toBeGreaterThan(resting);
  });

  test("one that is moved keeps its run, and one that is removed frees its memory", async () => {
    const page = await hostPage(`<bandit-scope panels="pulse"></bandit-scope>`);
    await scopeOf(page).evaluate((scope) => (scope.tick(7), document.body.append(scope)));
    expect(await ticksIn(page)).toBe(7);

    const sizes = await page.evaluate(async (campaign) => {
      const copy = "x".repeat(20_000);
      const arms = Array.from({ length: 30 }, (_, at) => ({
        ...campaign.arms[0],
        id: `${at}`,
        name: `${at}`,
        copy,
      }));
      const bytes = [];
      // Held, so that nothing is freed by the garbage collector.
      window.removed = [];
      for (let round = 0; round < 40; round++) {
        const scope = document.body.appendChild(document.createElement("bandit-scope"));
        scope.setAttribute("panels", "pulse");
        await scope.load({ ...campaign, arms });
        scope.remove();
        window.removed.push(scope);
        bytes.push(window.seen.memories[0].buffer.byteLength);
      }
      return bytes;
    }, outbound);
    expect(sizes.at(-1)).toBe(sizes[2]);

    await page.evaluate(async () => {
      const whole = Object.assign(document.createElement("div"), {
        innerHTML: "<bandit-scope autoplay></bandit-scope>",
      });
      document.body.prepend(whole);
      await whole.firstChild.ready;
      await window.frames20();
      window.removed = [...window.removed, whole.firstChild].map((scope) => new WeakRef(scope));
      whole.remove();
    });
    const alive = async () => {
      await page.requestGC();
      return page.evaluate(() => window.removed.filter((reference) => reference.deref()).length);
    };
    await expect.poll(alive).toBe(0);
  });
});

test.each(["Script tag and element", "Iframe"])(
  "the Embed button's snippet (%s) shows the same run on another origin",
  async (form) => {
    const app = await site.open(`banditscope/${await routeOf(eventful)}`);
    await button(app, "Embed").click();
    await app.getByRole("checkbox", { name: "Stream", exact: true }).uncheck();
    await app.getByRole("combobox", { name: "Form" }).selectOption({ label: form });
    const snippet = await app.getByRole("textbox", { name: "Snippet" }).inputValue();

    const elsewhere = await serve(host);
    const page = await hostPage(snippet, { head: "", origin: elsewhere.url });
    const shown = form === "Iframe" ? page.frameLocator("iframe") : page;
    await shown.locator(".dashboard").waitFor();
    elsewhere.close();
    expect(await snapshotIn(shown)).toEqual(snapshotOf(engine, eventful));
    expect(await panelsIn(shown)).toEqual(
      (await panelsIn(app)).filter((name) => name !== "stream"),
    );
  },
);

test("its text is right on a page in another encoding, and its wasm has no planner", async () => {
  const code = readFileSync(join(built, "embed.js"), "utf8");
  expect(code.match(/[\u0080-\uffff]/g)).toBeNull();
  expect(code.length).toBeLessThan(600_000);
  const body = `<bandit-scope ticks="300" panels="arms diagnostics posterior"></bandit-scope>`;
  const texts = [];
  for (const charset of ["utf-8", "windows-1252"]) {
    const page = await hostPage(body, { charset, ...paused });
    await page.evaluate(() => window.frames20());
    texts.push(await page.locator(".embedded").textContent());
  }
  expect(texts[0]).toMatch(/[αβ]/);
  expect(texts[1]).toBe(texts[0]);
});

test("an iframe is as light or dark as the page around it, whatever the reader's system", async () => {
  const elsewhere = await serve(host);
  onTestFinished(elsewhere.close);
  const frames = [
    [site.url, "", "normal", false],
    [site.url, "", "dark", true],
    [elsewhere.url, "", "normal", false],
    [elsewhere.url, "&theme=auto", "normal", true],
  ];
  const markup = frames.map(
    ([origin, more, scheme]) =>
      `<iframe style="color-scheme: ${scheme}" src="${origin}banditscope/embed.html#panels=pulse${more}"></iframe>`,
  );
  const page = await hostPage(markup.join(""), { head: "", colorScheme: "dark" });
  const isDark = (frame) =>
    frame
      .contentFrame()
      .locator(".embedded")
      .evaluate((each) => parseInt(getComputedStyle(each).backgroundColor.slice(4)) < 128);
  expect(await Promise.all((await page.locator("iframe").all()).map(isDark))).toEqual(
    frames.map((frame) => frame.at(-1)),
  );
});

test("the HTML in the manual works", async () => {
  const examples = examplesIn(readFileSync(inRoot("docs/embedding.md"), "utf8")).filter(
    ({ language }) => language === "html",
  );
  expect(examples.length).toBeGreaterThan(1);
  for (const { code } of examples) {
    const page = await hostPage(code, { head: "" });
    await (code.includes("<iframe") ? page.frameLocator("iframe") : page)
      .locator("[data-panel]")
      .first()
      .waitFor();
    for (const each of await page.locator("main > button").all()) await each.click();
  }
});
