import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { densityScale, rateRange, towering } from "../../../web/ui/charts/belief-scales.ts";
import { labelHeight, placeLabels, spreadLabels } from "../../../web/ui/charts/labels.ts";
import { Session } from "../../../web/session/session.ts";
import { counted, percent, percentPair, probability } from "../../../lib/text/format.ts";
import { scenarios, startScenario, tryScenario } from "../../../web/session/scenarios/index.ts";
import { readNumber, readPercent, toPercentage } from "../../../web/ui/fields/numbers.ts";

const engine = await loadEngine();
const [outbound, , hillstrom] = campaigns;
const seeded = { seed: 11, numRuns: 200 };
const between = (min, max) => fc.double({ min, max, noNaN: true });

describe("numbers", () => {
  test("a rate keeps about three figures", () => {
    expect([47 / 248, 0.0125, 0.003, 0.000042, 0.099999, 0, null].map(percent)).toEqual([
      "19.0%",
      "1.25%",
      "0.30%",
      "0.0042%",
      "10.0%",
      "0%",
      "–",
    ]);
  });

  test("nothing uncertain is rounded to 0% or 100%", () => {
    fc.assert(
      fc.property(between(1e-300, 1 - 1e-15), (value) => {
        expect(probability(value)).not.toMatch(/^(0\.0|100\.0)%/);
        expect(percent(value)).not.toMatch(/^(0|100)(\.0+)?%/);
      }),
      seeded,
    );
  });

  test("a burn just over the limit does not read as equal to it", () => {
    expect(percentPair(0.005004, 0.005)).toEqual(["0.5004%", "0.5000%"]);
  });

  test("reward words are counted", () => {
    expect([
      counted(1, "visit"),
      counted(1200, "reply"),
      counted(2, "veto"),
      counted(0, "demo"),
    ]).toEqual(["1 visit", "1,200 replies", "2 vetoes", "0 demos"]);
  });
});

describe("typed numbers", () => {
  test.each([
    ["1,200", 1200],
    ["1,234,567.5", 1234567.5],
    ["1 200", 1200],
    ["1\u202f200", 1200],
    ["1’200", 1200],
    ["1.234,5", 1234.5],
    ["1.200", 1.2],
    ["1,5", 1.5],
    ["0,125", 0.125],
    ["−3", -3],
    ["１２", 12],
  ])("%s is %d", (typed, number) => {
    expect(readNumber(typed)).toBe(number);
  });

  test("a point parts thousands in a number that must be whole", () => {
    expect(["1.000", "12.500", "1.5"].map((typed) => readNumber(typed, true))).toEqual([
      1000, 12500, 1.5,
    ]);
  });

  test("a percentage has no rounding error", () => {
    const typed = ["0.7", "0,7", " 0.7 % ", ".7", "7e-1", "0,700"];
    expect(typed.map(readPercent)).toEqual(typed.map(() => 0.007));
    expect([0.007, 0.211486, 0.29, 1, 0].map(toPercentage)).toEqual([0.7, 21.1486, 29, 100, 0]);
  });

  test("text that is not one number is never guessed at", () => {
    for (const typed of ["", " ", "1,2,3", "1,200,30", "0x10", "Infinity", "1 2", "ten"]) {
      expect(readNumber(typed), typed).toBeNaN();
    }
    expect(["", "%", "1,2,3", "1e999"].map(readPercent)).toEqual(Array(4).fill(NaN));
  });
});

describe("labels", () => {
  const bounds = { left: 0, right: 400, top: 0, bottom: 200 };
  const label = fc.record({
    x: between(-50, 450),
    y: between(-50, 250),
    width: between(10, 200),
    slide: between(0, 100),
    rise: fc.constant(Infinity),
  });

  test("placed labels stay inside and apart, and six always fit", () => {
    fc.assert(
      fc.property(fc.array(label, { minLength: 1, maxLength: 6 }), (labels) => {
        const placed = placeLabels(labels, bounds);
        expect(placed).toHaveLength(labels.length);
        placed.forEach((a, at) => {
          expect(a.x >= 0 && a.x + a.width <= 400.001 && a.y >= 0 && a.y <= 200).toBe(true);
          for (const b of placed.slice(at + 1)) {
            const beside = a.x + a.width <= b.x || b.x + b.width <= a.x;
            expect(beside || Math.abs(a.y - b.y) > labelHeight - 0.1).toBe(true);
          }
        });
      }),
      seeded,
    );
  });

  test("a column of labels spreads without changing order", () => {
    const crowded = [199, 200, 198, 3].map((y, id) => ({ y, id }));
    expect(spreadLabels(crowded, 0, 200)).toEqual([
      { id: 3, y: 3 },
      { id: 2, y: 168 },
      { id: 0, y: 184 },
      { id: 1, y: 200 },
    ]);
  });
});

describe("the belief chart's scales", () => {
  const spreads = (...shapes) =>
    engine.compare(shapes.map(([alpha, beta]) => ({ alpha, beta }))).arms;
  const gapOnScreen = (arms) => {
    const [from, to] = rateRange(arms, []);
    return (arms[1].mean - arms[0].mean) / (to - from);
  };

  test("1.2% against 1.5% is as far apart as 20% against 30%", () => {
    expect(gapOnScreen(spreads([120, 9880], [150, 9850]))).toBeGreaterThan(0.2);
    expect(gapOnScreen(spreads([30, 120], [45, 105]))).toBeGreaterThan(0.2);
  });

  test("a newcomer does not squash settled low rates into a corner", () => {
    expect(rateRange(spreads([120, 9880], [150, 9850], [1, 1]), [])[1]).toBeLessThan(0.06);
  });

  test("a settled arm far above the rest stays in view", () => {
    expect(rateRange(spreads([10, 990], [12, 988], [500, 500]), [])[1]).toBeGreaterThan(0.53);
  });

  test("the density is linear until a spike towers, and then the rest keep some height", () => {
    const height = (peaks) => densityScale(Math.max(...peaks), towering(peaks), 0, 1).y(peaks[0]);
    expect(height([10, 10, 20])).toBeCloseTo(0.5, 5);
    expect(height([10, 10, 5000])).toBeGreaterThan(0.15);
  });
});

describe("a session", () => {
  test("the pace and the frame rate change nothing but the timing", () => {
    fc.assert(
      fc.property(
        fc.constantFrom(1, 20, 20000),
        fc.array(between(0, 0.25), { maxLength: 20 }),
        (pace, frames) => {
          const session = new Session(engine, outbound);
          session.setView({ playing: true, pace });
          for (const seconds of frames) session.advance(seconds);
          const { ticks } = session.totals();
          expect(Math.abs(ticks - pace * frames.reduce((a, b) => a + b, 0))).toBeLessThan(1.001);
          const atOnce = engine.simulate(outbound);
          atOnce.tick(ticks);
          expect(session.totals()).toEqual(atOnce.totals());
          atOnce.dispose();
          session.dispose();
        },
      ),
      { ...seeded, numRuns: 30 },
    );
  });

  test("a refused command leaves the run and its undo as they were", () => {
    const session = new Session(engine, outbound);
    session.fastForward();
    expect(() => session.setSeed(-1)).toThrow(/seed/);
    expect(() => session.load({ ...hillstrom, arms: [] })).toThrow(/arms/);
    expect(() => session.setView({ segment: "Web" })).toThrow(/no segment/);
    expect([session.totals().ticks, session.undoable]).toEqual([1000, null]);
  });

  test("undo goes back through ten runs, and older ones are freed", () => {
    const session = new Session(engine, outbound, { seed: 0 });
    const first = session.simulation;
    for (let seed = 1; seed <= 11; seed++) {
      session.tick(1);
      session.setSeed(seed);
    }
    while (session.undoable) session.undo();
    expect(session.record().seed).toBe(1);
    expect(() => first.totals()).toThrow(/disposed/);
  });

  test("stepping the seed and touring the scenarios leave the user's run one undo away", () => {
    const session = new Session(engine, outbound);
    session.fastForward();
    session.setView({ playing: true });
    for (let seed = 2; seed < 30; seed++) {
      session.setSeed(seed);
      session.advance(0.25);
    }
    for (const scenario of scenarios) {
      startScenario(session, scenario);
      tryScenario(session, scenario);
      session.reset();
    }
    session.undo();
    expect([session.record().seed, session.totals().ticks, session.undoable]).toEqual([
      1,
      1000,
      null,
    ]);
  });

  test("a run that has been watched for a while is kept", () => {
    const session = new Session(engine, outbound);
    session.setSeed(2);
    session.setView({ playing: true });
    for (let frame = 0; frame < 60; frame++) session.advance(0.25);
    session.reset();
    expect(session.undoable.record).toMatchObject({ seed: 2, ticks: 300 });
  });

  test("an arm that a replay injects appears in the campaign when its tick comes", () => {
    const arm = { ...outbound.arms[0], id: "new", name: "New" };
    const session = new Session(engine, outbound, {
      interventions: [{ kind: "inject", arm, tick: 50 }],
    });
    expect(session.campaign.arms).toHaveLength(5);
    session.tick(60);
    expect(session.campaign.arms.at(-1).name).toBe("New");
  });
});
