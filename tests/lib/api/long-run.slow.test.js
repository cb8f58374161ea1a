import { expect, test, vi } from "vitest";
import { compileEngine, instantiateEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";

async function engineAndItsMemory() {
  const instantiate = vi.spyOn(WebAssembly, "instantiate");
  const engine = await instantiateEngine(await compileEngine());
  const { exports } = await instantiate.mock.results[0].value;
  instantiate.mockRestore();
  const memory = Object.values(exports).find((each) => each instanceof WebAssembly.Memory);
  return { engine, bytes: () => memory.buffer.byteLength };
}

test("10⁸ ticks leave memory flat, no NaN, and counts that add up", async () => {
  const { engine, bytes } = await engineAndItsMemory();
  const run = engine.simulate(campaigns[0]);
  const look = () => [run.snapshot(), run.inspect("CFO"), run.history("CFO"), run.drift()];
  const before = bytes();
  for (let stretch = 0; stretch < 1000; stretch++) {
    run.tick(100_000);
    look();
  }
  expect(bytes()).toBe(before);

  const notFinite = [];
  JSON.stringify(look(), (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) notFinite.push(key);
    return value;
  });
  expect(notFinite).toEqual([]);
  const { sends, exploits, explores, segments, regret } = run.snapshot();
  const cells = segments.flatMap(({ arms }) => arms);
  expect([sends, exploits + explores, cells.reduce((sum, cell) => sum + cell.sends, 0)]).toEqual([
    1e8, 1e8, 1e8,
  ]);
  // Thompson sampling's regret grows with the logarithm of the sends.
  expect(regret).toBeLessThan(1000);
});

test("disposed simulations give their memory back", async () => {
  const { engine, bytes } = await engineAndItsMemory();
  const before = bytes();
  for (let seed = 0; seed < 3000; seed++) {
    const run = engine.simulate(campaigns[0], { seed });
    run.tick(300);
    run.clone().dispose();
    run.dispose();
  }
  expect(bytes()).toBe(before);
});
