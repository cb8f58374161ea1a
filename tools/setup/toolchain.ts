import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import which from "which";
import { condaEnvironment } from "./conda.ts";

const PACKAGES = [
  "emscripten=4.0.9",
  "libboost-headers=1.91",
  "eigen=5",
  "xxhash=0.8",
  "cmake",
  "ninja",
  "gtest",
  "clang-tools=21",
  "compiler-rt=21",
  "actionlint",
];

/** Each program that a purpose needs, and what its `--version` must say. */
const BUILD = { emcc: /\) [4-9]\.\d+\.\d+/, cmake: /./, ninja: /./ };
const NEEDS = {
  build: BUILD,
  test: {
    ...BUILD,
    "clang++": /./,
    "clang-format": /version 21\./,
    "clang-tidy": /version 21\./,
    actionlint: /./,
  },
};

export interface Toolchain {
  /** For the toolchain's own programs only: a conda environment brings a Node of its own. */
  env: NodeJS.ProcessEnv;
  /** Holds `include/boost`. */
  prefix: string;
}

function reports(program: string, version: RegExp): boolean {
  const { status, stdout } = spawnSync(program, ["--version"], { encoding: "utf8" });
  return status === 0 && version.test(stdout);
}

function prefixOnPath(programs: Record<string, RegExp>): string | undefined {
  if (!Object.entries(programs).every(([program, version]) => reports(program, version))) return;
  const besideEmcc = dirname(dirname(which.sync("emcc")));
  // The bindings read field names through this header, which came with Boost 1.84.
  return [process.env.BOOST_ROOT, besideEmcc, "/opt/homebrew", "/usr/local", "/usr"].find(
    (prefix) => prefix && existsSync(join(prefix, "include/boost/pfr/core_name.hpp")),
  );
}

/** The toolchain on the PATH if it is complete, or else a cached one from conda-forge. */
export function findToolchain(purpose: keyof typeof NEEDS): Toolchain {
  const onPath = prefixOnPath(NEEDS[purpose]);
  if (onPath) return { env: process.env, prefix: onPath };

  const forTests = purpose === "test" ? ", Google Test, Clang 21 with its tools, actionlint" : "";
  const prefix = condaEnvironment(
    "toolchain",
    PACKAGES,
    `Emscripten 4, CMake, Ninja${forTests} and the headers of Boost 1.84 or later`,
  );
  // Apart, because conda-forge's Emscripten pins a Binaryen too old to link at -O2 and above.
  const binaryen = condaEnvironment("binaryen", ["binaryen=121"], "Emscripten 4");
  const PATH = [join(prefix, "bin"), process.env.PATH].join(delimiter);
  return { env: { ...process.env, PATH, EM_BINARYEN_ROOT: binaryen }, prefix };
}
