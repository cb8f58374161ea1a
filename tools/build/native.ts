import { join } from "node:path";
import { inRoot } from "../paths.ts";
import { run } from "../run.ts";
import { findToolchain } from "../setup/toolchain.ts";

const FLAGS = {
  release: "-O3",
  sanitized: "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
  fuzzing:
    "-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
};

export type Flavour = keyof typeof FLAGS;

/** Set once the tests' build is done, so that tests and linters that run at once leave it alone. */
const isSettled = (folder: string) => process.env.BANDITSCOPE_NATIVE_BUILD === folder;

/** Returns the build folder. */
export function configureNative(flavour: Flavour): string {
  const { env, prefixes } = findToolchain("test");
  const folder = inRoot(".build", flavour);
  if (isSettled(folder)) return folder;
  run(
    "cmake",
    [
      "-B",
      folder,
      "-G",
      "Ninja",
      "--log-level=WARNING",
      "-DCMAKE_CXX_COMPILER=clang++",
      "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON",
      `-DCMAKE_CXX_FLAGS_RELEASE=${FLAGS[flavour]}`,
      `-DCMAKE_PREFIX_PATH=${prefixes.join(";")}`,
    ],
    { env },
  );
  return folder;
}

/** Builds targets with the toolchain's compiler, and returns the build folder. */
export function buildNative(flavour: Flavour, ...targets: string[]): string {
  const folder = configureNative(flavour);
  if (isSettled(folder)) return folder;
  run("cmake", ["--build", folder, "--target", ...targets], { env: findToolchain("test").env });
  return folder;
}

/** The one native build that all the tests share. Returns its folder. */
export function buildForTests(): string {
  const folder = buildNative("sanitized", "engine_tests", "drive");
  process.env.BANDITSCOPE_NATIVE_BUILD = folder;
  return folder;
}

/** Builds `tools/native/NAME.cpp`, and returns the program's path. */
export function buildNativeProgram(name: string, flavour: Flavour = "release"): string {
  return join(buildNative(flavour, name), "tools/native", name);
}
