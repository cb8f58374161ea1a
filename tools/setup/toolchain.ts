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
    "clang-scan-deps": /./,
    actionlint: /./,
  },
};

/** Each library, by a header that it has had since the oldest version that will do. */
const LIBRARIES = {
  BOOST: { header: "boost/pfr/core_name.hpp", entry: "boost" },
  EIGEN: { header: "eigen3/Eigen/src/Core/Reshaped.h", entry: "eigen3/Eigen" },
  XXHASH: { header: "xxhash.h", entry: "xxhash.h" },
};

export interface Toolchain {
  /** For the toolchain's own programs only: a conda environment brings a Node of its own. */
  env: NodeJS.ProcessEnv;
  /** Where CMake is to look for libraries. */
  prefixes: string[];
  /** For each library, the folder or file that an `#include` names first. */
  libraries: Record<string, string>;
}

function reports(program: string, version: RegExp): boolean {
  const { status, stdout } = spawnSync(program, ["--version"], { encoding: "utf8" });
  return status === 0 && version.test(stdout);
}

/** Each library is taken from the first prefix that has it. Undefined if one is missing. */
function toolchainIn(prefixes: string[], env: NodeJS.ProcessEnv): Toolchain | undefined {
  const libraries: Record<string, string> = {};
  for (const [name, { header, entry }] of Object.entries(LIBRARIES)) {
    const prefix = prefixes.find((each) => existsSync(join(each, "include", header)));
    if (!prefix) return;
    libraries[name] = join(prefix, "include", entry);
  }
  return { env, prefixes, libraries };
}

function toolchainOnPath(programs: Record<string, RegExp>): Toolchain | undefined {
  if (!Object.entries(programs).every(([program, version]) => reports(program, version))) return;
  const { BOOST_ROOT = "", CMAKE_PREFIX_PATH = "" } = process.env;
  const named = [BOOST_ROOT, ...CMAKE_PREFIX_PATH.split(delimiter)].filter(Boolean);
  const besideEmcc = dirname(dirname(which.sync("emcc")));
  return toolchainIn([...named, besideEmcc, "/opt/homebrew", "/usr/local", "/usr"], process.env);
}

function toolchainFromConda(forTests: boolean): Toolchain {
  const testTools = forTests ? ", Google Test, Clang 21 with its tools, actionlint" : "";
  const alternative = `install Emscripten 4, CMake, Ninja${testTools} and the headers of Boost 1.84, Eigen 3.4 and xxHash 0.8 or later`;
  const prefix = condaEnvironment({
    name: "toolchain",
    packages: PACKAGES,
    size: "about 630 MB, and 2.8 GB unpacked",
    alternative,
  });
  // Apart, because conda-forge's Emscripten pins a Binaryen too old to link at -O2 and above.
  const binaryen = condaEnvironment({
    name: "binaryen",
    packages: ["binaryen=121"],
    size: "about 15 MB",
    alternative,
  });
  const PATH = [join(prefix, "bin"), process.env.PATH].join(delimiter);
  const toolchain = toolchainIn([prefix], { ...process.env, PATH, EM_BINARYEN_ROOT: binaryen });
  if (!toolchain) throw new Error(`${prefix} is incomplete. Delete it and run this again.`);
  return toolchain;
}

/** The toolchain on the PATH if it is complete, or else a cached one from conda-forge. */
export function findToolchain(purpose: keyof typeof NEEDS): Toolchain {
  return toolchainOnPath(NEEDS[purpose]) ?? toolchainFromConda(purpose === "test");
}
