// npm run fuzz -- [SECONDS] [results]. Runs libFuzzer under ASan and UBSan, on the simulator and the
// planner or on the reading of results.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { buildNative } from "./build/native.ts";
import { main, run } from "./run.ts";

await main(() => {
  const target = process.argv[3] === "results" ? "results_fuzzer" : "engine_fuzzer";
  const folder = buildNative("fuzzing", target);
  const corpus = join(folder, "corpus", target);
  mkdirSync(corpus, { recursive: true });
  const seconds = process.argv[2] ?? "120";
  run(join(folder, "tests/engine", target), [
    corpus,
    `-max_total_time=${seconds}`,
    "-max_len=512",
    "-len_control=0",
    "-timeout=20",
    `-artifact_prefix=${folder}/`,
  ]);
});
