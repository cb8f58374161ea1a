import { randomBytes } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadEngine, packRun, readRun, unpackRun } from "../../../lib/index.ts";
import { Session } from "../../../web/session/session.ts";
import {
  maxLinkLength,
  maxUnpackedBytes,
  packLink,
  unpackLink,
} from "../../../lib/formats/link.ts";
import { checkRun } from "../../../lib/formats/run.ts";
import { Timeline } from "../../../web/session/timeline.ts";
import { countsOf, eventful, fixture, outbound, snapshotOf } from "./runs.js";

const engine = await loadEngine();
const linkOf = (text, version = 1) => `${version}.${deflateSync(text).toString("base64url")}`;
const seeded = { seed: 4, numRuns: 300 };

describe("what version 1 wrote", () => {
  const expected = JSON.parse(fixture("v1-state.json"));
  const readers = {
    link: () => unpackRun(fixture("v1-link.txt")),
    file: () => readRun(new Blob([fixture("v1.run.json")])),
    "saved work": () => checkRun(JSON.parse(fixture("v1-saved-work.json")).value),
  };

  test.each(Object.keys(readers))("its %s replays to the same state", async (form) => {
    const run = await readers[form]();
    const snapshot = snapshotOf(engine, run);
    expect(run.interventions).toHaveLength(6);
    expect(countsOf(snapshot)).toEqual(run.totals);
    expect(snapshot).toMatchObject(expected);
  });
});

describe("a link", () => {
  test("is plain zlib and base64url, which other tools can read", async () => {
    const [version, body] = (await packRun(eventful)).split(".");
    expect(version).toBe("1");
    expect(body).toMatch(/^[\w-]+$/);
    expect(JSON.parse(inflateSync(Buffer.from(body, "base64url")))).toMatchObject(eventful);
  });

  test("gives back any value", () =>
    fc.assert(
      fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), async (value) => {
        const { value: unpacked } = await unpackLink(await packLink(1, value), 1);
        expect(JSON.stringify(unpacked)).toBe(JSON.stringify(value));
      }),
      seeded,
    ));

  test("opens with the punctuation of the sentence it stood in", async () => {
    const address = `https://example.org/app/#/simulate?run=${await packRun(eventful)}`;
    for (const ending of [".", ").", ">", "\n", "&utm_source=mail"]) {
      expect(await unpackRun(address + ending)).toMatchObject(eventful);
    }
  });

  test("that is cut off anywhere says so", async () => {
    const link = await packRun(eventful);
    for (let length = 0; length < link.length; length += length < link.length - 20 ? 7 : 1) {
      await expect(unpackRun(link.slice(0, length))).rejects.toThrow("cut off or damaged");
    }
  });

  test("with a changed character never opens as another run", async () => {
    const link = await packRun(eventful);
    const original = await unpackRun(link);
    const changes = [fc.nat(link.length - 1), fc.stringMatching(/^[\w%=+/ -]$/)];
    await fc.assert(
      fc.asyncProperty(...changes, async (at, character) => {
        const opened = await unpackRun(link.slice(0, at) + character + link.slice(at + 1)).catch(
          (error) => error,
        );
        if (opened instanceof Error) expect(opened.message).toMatch(/^This link/);
        else expect(opened).toEqual(original);
      }),
      seeded,
    );
  });

  test("from a newer release says so, whatever it holds", async () => {
    await expect(unpackRun("2.anything")).rejects.toThrow("version 2, which needs a newer");
    await expect(unpackRun("2.a~new*alphabet")).rejects.toThrow("version 2, which needs a newer");
  });

  test("may unpack to the limit, and no further", async () => {
    const textOf = (bytes) => `"${"a".repeat(bytes - 2)}"`;
    const { value } = await unpackLink(linkOf(textOf(maxUnpackedBytes)), 1);
    expect(value).toHaveLength(maxUnpackedBytes - 2);
    await expect(unpackLink(linkOf(textOf(maxUnpackedBytes + 1)), 1)).rejects.toThrow("too large");
  });

  test("that would unpack to 600 MB is refused without being unpacked", async () => {
    // Each block stands alone, so repeating one makes a valid stream for as far as it goes.
    const block = deflateSync(Buffer.alloc(1e6, " "), { finishFlush: 3 });
    const bomb = Buffer.concat([block, ...Array(599).fill(block.subarray(2))]);
    const link = `1.${bomb.toString("base64url")}`;
    // The process's own high-water mark may have been set by an earlier test, and would hide this.
    const used = [process.memoryUsage.rss()];
    const sampling = setInterval(() => used.push(process.memoryUsage.rss()), 1);
    expect(link.length).toBeLessThan(maxLinkLength);
    await expect(unpackRun(link)).rejects.toThrow("too large to open");
    clearInterval(sampling);
    expect(Math.max(...used, process.memoryUsage.rss()) - used[0]).toBeLessThan(150e6);
  });

  test("is made only if it is short enough to open", async () => {
    const noise = (length) => randomBytes(length).toString("base64").slice(0, length);
    const link = await packLink(1, noise(0.97 * maxLinkLength));
    expect((await unpackLink(link, 1)).value).toHaveLength(0.97 * maxLinkLength);
    await expect(packLink(1, noise(2 * maxLinkLength))).rejects.toThrow("too large for a link");
    await expect(unpackLink(`1.${"A".repeat(50e6)}`, 1)).rejects.toThrow("too large to open");
  });
});

describe("a run", () => {
  const whole = JSON.parse(fixture("v1.run.json"));

  async function open(json) {
    const session = new Session(engine, outbound);
    try {
      return await Timeline.of(session).open(checkRun(json), {});
    } catch (error) {
      expect(session.record()).toMatchObject({ ticks: 0, seed: 1, interventions: [] });
      throw error;
    } finally {
      session.dispose();
    }
  }

  test.each([
    [{ ticks: -1 }, "ticks must be a whole number"],
    [{ ticks: 1e15 }, "ticks must be at most"],
    [{ seed: undefined }, "seed is missing"],
    [{ view: { method: "guess" } }, "view.method must be exact or monte-carlo"],
    [{ interventions: [{ tick: 1, kind: "archive", armId: "?" }] }, "interventions[0].armId"],
    [{ campaign: { ...whole.campaign, arms: [] } }, "arms"],
    [{ campaign: { ...whole.campaign, version: 2 } }, "version"],
    [{ version: 2 }, "version 2, which needs a newer"],
    [{ format: "other" }, "not a banditscope run"],
  ])("is refused with its fault named: case %#", async (change, message) => {
    await expect(open({ ...whole, ...change })).rejects.toThrow(message);
  });

  test("whose totals do not match its replay is told apart", async () => {
    expect(await open(whole)).toBe(true);
    expect(await open({ ...whole, seed: whole.seed + 1 })).toBe(false);
  });

  test("with any one value replaced opens, or is refused in words", () => {
    const pathsOf = (value, path = []) => [
      path,
      ...(value instanceof Object
        ? Object.keys(value).flatMap((key) => pathsOf(value[key], [...path, key]))
        : []),
    ];
    const shallow = pathsOf(whole).filter((path) => path.length > 0 && path.length < 4);
    const odd = fc.oneof(
      fc.constantFrom(undefined, null, -1, 0.5, 1e300, "", "__proto__", [], {}),
      fc.jsonValue({ maxDepth: 2 }).filter((value) => !(value > 1e5 && value < 1e10)),
    );
    return fc.assert(
      fc.asyncProperty(fc.constantFrom(...shallow), odd, async (path, value) => {
        const run = structuredClone(whole);
        path.slice(0, -1).reduce((part, key) => part[key], run)[path.at(-1)] = value;
        const outcome = await open(run).catch((error) => error.message);
        expect(String(outcome)).toMatch(/^(true$|false$|This run |This is not a banditscope run)/);
      }),
      { ...seeded, numRuns: 1000 },
    );
  });

  test("nested a million deep is refused or opened, without a crash", async () => {
    const deep = "[".repeat(1e6) + "]".repeat(1e6);
    const text = JSON.stringify({ ...whole, interventions: "here" }).replace('"here"', deep);
    await expect(open(await unpackRun(linkOf(text)))).rejects.toThrow("interventions[0]");
  });

  test("file opens with a byte order mark, and is refused when cut off or huge", async () => {
    const text = fixture("v1.run.json");
    expect(await readRun(new Blob(["\ufeff", text]))).toEqual(whole);
    await expect(readRun(new Blob([text.slice(0, 500)]))).rejects.toThrow("not valid JSON");
    await expect(readRun(new Uint8Array(33e6))).rejects.toThrow("at most 32 MB");
  });
});
