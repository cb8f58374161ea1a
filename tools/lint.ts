// npm run lint -- [--fix] [--tidy] [FILES]. With no files, everything is checked.
import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs, promisify } from "node:util";
import { configureNative } from "./build/native.ts";
import { configureWasm, wasmBuild } from "./build/wasm.ts";
import { inRoot, root } from "./paths.ts";
import { main, run, step } from "./run.ts";
import { findToolchain } from "./setup/toolchain.ts";

const { values, positionals } = parseArgs({
  options: { fix: { type: "boolean", default: false }, tidy: { type: "boolean", default: false } },
  allowPositionals: true,
});
const everything = positionals.length === 0;

const files = execFileSync(
  "git",
  ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...positionals],
  { cwd: root, encoding: "utf8" },
)
  .split("\0")
  .filter((file) => file && existsSync(inRoot(file)));

function check(title: string, pattern: RegExp, program: string, args: string[]): void {
  const matching = files.filter((file) => pattern.test(file));
  if (matching.length === 0) return;
  step(title);
  const packaged = inRoot("node_modules/.bin", program);
  if (existsSync(packaged)) run(packaged, [...args, ...matching]);
  else run(program, [...args, ...matching], { env: findToolchain("test").env });
}

async function tidy(): Promise<void> {
  step("clang-tidy");
  const toolchain = findToolchain("test");
  const { env } = toolchain;
  const nativeArgs = ["-p", configureNative("release")];
  configureWasm(toolchain);
  const wasmFlags = execFileSync("em++", ["--cflags", "-fwasm-exceptions"], {
    env,
    encoding: "utf8",
  })
    .trim()
    .split(" ");
  const wasmArgs = ["-p", wasmBuild, ...wasmFlags.map((flag) => `--extra-arg=${flag}`)];

  const queue = files.filter((file) => file.endsWith(".cpp") && !file.startsWith("examples/"));
  const failed: string[] = [];
  async function work(): Promise<void> {
    for (let file = queue.shift(); file; file = queue.shift()) {
      const args = file.startsWith("bindings/") ? wasmArgs : nativeArgs;
      try {
        await promisify(execFile)("clang-tidy", ["--quiet", ...args, file], {
          cwd: root,
          env,
          maxBuffer: 1e8,
        });
      } catch (error) {
        const { stdout, stderr } = error as { stdout: string; stderr: string };
        console.error(stdout || stderr);
        failed.push(file);
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new Error(`clang-tidy failed on ${failed.join(", ")}.`);
}

await main(async () => {
  const { fix } = values;
  check("clang-format", /\.[ch]pp$/, "clang-format", fix ? ["-i"] : ["--dry-run", "--Werror"]);
  check("Prettier", /\.(m?js|ts|css|html|json|md|yml)$/, "prettier", [
    fix ? "--write" : "--check",
    "--log-level=warn",
  ]);
  check("ESLint", /\.(m?js|ts)$/, "eslint", ["--max-warnings=0", ...(fix ? ["--fix"] : [])]);
  check("actionlint", /^\.github\/workflows\//, "actionlint", []);
  if (everything) {
    step("Layers");
    run(inRoot("node_modules/.bin/depcruise"), ["bindings", "lib", "cli", "web", "tools"]);
    step("tsc");
    run(inRoot("node_modules/.bin/tsc"), []);
  }
  if (everything || values.tidy) await tidy();
});
