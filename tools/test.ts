// npm test runs everything. With --quick, it is npm run check: the linters but clang-tidy, and the
// tests that need no browser, no native build and little time.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { parseArgs } from "node:util";
import { buildAll } from "./build/all.ts";
import { buildForTests } from "./build/native.ts";
import { buildWasm } from "./build/wasm.ts";
import { inRoot, root } from "./paths.ts";
import { allOf, main, runAside, step } from "./run.ts";
import { findBrowser, findWebKit } from "./setup/browsers.ts";
import { findMkdocs } from "./setup/mkdocs.ts";
import { findToolchain } from "./setup/toolchain.ts";

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

const lint = (...args: string[]) =>
  runAside(inRoot("node_modules/.bin/tsx"), ["tools/lint.ts", ...args]);

async function vitest(...args: string[]): Promise<void> {
  const options = { cwd: root, stdio: "inherit" } as const;
  const child = spawn(inRoot("node_modules/.bin/vitest"), ["run", ...args], options);
  await once(child, "close");
  if (child.exitCode !== 0) throw new Error("vitest failed.");
}

/** The other work is reported after the tests, whose output is shown as it comes. */
async function together(tests: Promise<void>, others: Promise<string>[]): Promise<void> {
  for (const outcome of await Promise.allSettled([tests, ...others])) {
    if (outcome.status === "fulfilled" && outcome.value) console.log(outcome.value);
  }
  await allOf([tests, ...others]);
}

async function checkQuickly(): Promise<void> {
  await buildWasm();
  step("Quick tests, with the linters beside them");
  await together(vitest("tests/lib/", "--exclude=**/*.slow.test.js"), [lint("--no-tidy")]);
}

async function testEverything(): Promise<void> {
  const { env } = findToolchain("test");
  await findBrowser("chromium");
  await findBrowser("firefox");
  if (process.platform === "linux") findWebKit();
  findMkdocs();
  await buildAll();
  step("Compiling the engine under ASan and UBSan");
  const ctest = ["--test-dir", buildForTests(), "--output-on-failure", "--no-tests=error"];

  step("API and browser tests, with the native tests and the linters beside them");
  const tests = vitest();
  // What starts from here on takes only the time that the browsers leave.
  setPriority(constants.priority.PRIORITY_LOW);
  await together(tests, [lint(), runAside("ctest", ctest, { env })]);
}

await main(quick ? checkQuickly : testEverything);
