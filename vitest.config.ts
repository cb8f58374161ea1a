import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js"],
    // One more than the cores, because a browser test spends much of its time waiting.
    maxWorkers: availableParallelism() + 1,
    // Generous, so that a busy machine makes a test slow and not red.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
    reporters: ["verbose"],
    server: { deps: { external: [/\.build\/engine/] } },
  },
});
