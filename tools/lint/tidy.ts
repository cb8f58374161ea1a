import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import which from "which";
import { configureNative } from "../build/native.ts";
import { configureWasm, wasmBuild } from "../build/wasm.ts";
import { inRoot } from "../paths.ts";
import { allOf, runAside, step } from "../run.ts";
import { findToolchain, type Toolchain } from "../setup/toolchain.ts";
import { Passes } from "./passes.ts";

interface Compilation {
  directory: string;
  command: string;
  file: string;
}

const database = inRoot(".build/tidy/compile_commands.json");

const compilationsIn = (folder: string) =>
  JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8")) as Compilation[];

/** The bindings compile only for the wasm, with the flags that Emscripten would give to Clang. */
function compilationsOf(sources: string[], toolchain: Toolchain): Compilation[] {
  const { env } = toolchain;
  const native = compilationsIn(configureNative("sanitized"));
  configureWasm(toolchain);
  const flags = execFileSync("em++", ["--cflags", "-fwasm-exceptions"], { env, encoding: "utf8" });
  const clang = `"${which.sync("clang++", { path: env.PATH })}" ${flags.trim()}`;
  const wasm = compilationsIn(wasmBuild).map((each) => ({
    ...each,
    command: each.command.replace(/^.*?em\+\+"?/, () => clang),
  }));
  return sources.map((source) => {
    const found = [...native, ...wasm].find(({ file }) => file === inRoot(source));
    if (!found) throw new Error(`No CMake target compiles ${source}.`);
    return found;
  });
}

/** For each source in the database, itself and every header that it reaches, the system's too. */
function includedFiles({ env }: Toolchain): Map<string, string[]> {
  const scan = [`--compilation-database=${database}`, "--format=make"];
  const rules = execFileSync("clang-scan-deps", scan, { env, encoding: "utf8", maxBuffer: 1e9 });
  const lists = rules
    .replaceAll("\\\n", " ")
    .trim()
    .split("\n")
    .map((rule) => rule.slice(rule.indexOf(": ") + 2).match(/(?:\\ |\S)+/g) ?? [])
    .map((files) => files.map((file) => file.replaceAll("\\ ", " ")));
  return new Map(lists.map((files) => [files[0] ?? "", files]));
}

/** Runs clang-tidy on each source that has not passed with the very same headers and settings. */
export async function tidy(sources: string[], settings: string[]): Promise<void> {
  const toolchain = findToolchain("test");
  const { env } = toolchain;
  const compilations = compilationsOf(sources, toolchain);
  mkdirSync(join(database, ".."), { recursive: true });
  writeFileSync(database, JSON.stringify(compilations));

  const version = execFileSync("clang-tidy", ["--version"], { env, encoding: "utf8" });
  const included = includedFiles(toolchain);
  const passes = new Passes();
  const queue = compilations
    .map(({ file, command }) => {
      const files = included.get(file);
      if (!files) throw new Error(`The headers of ${file} could not be listed.`);
      return { file, command: version + command, files: [...files, ...settings] };
    })
    .filter((inputs) => !passes.has(inputs));
  step(`clang-tidy: ${queue.length} of ${sources.length} files have changed`);

  const checks: Promise<void>[] = [];
  async function work(): Promise<void> {
    for (let inputs = queue.shift(); inputs; inputs = queue.shift()) {
      const passed = [inputs];
      const args = [inputs.file, "--quiet", `-p=${join(database, "..")}`];
      const check = runAside("clang-tidy", args, { env }).then(() => passes.add(passed));
      checks.push(check);
      await Promise.allSettled([check]);
    }
  }
  const lanes = Number(env.CMAKE_BUILD_PARALLEL_LEVEL) || availableParallelism();
  await Promise.all(Array.from({ length: lanes }, work));
  await allOf(checks);
}
