import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { cache, inRoot } from "../paths.ts";
import { run, step } from "../run.ts";
import { findToolchain, type Toolchain } from "../setup/toolchain.ts";

export const wasmBuild = inRoot(".build/wasm");

/** Where the `#glue` and `#packed-wasm` imports point. */
const output = inRoot(".build/engine");

/** xxHash's licence, which asks to be reproduced. It is taken from the header that was compiled. */
export const compiledNotice = join(output, "notice.txt");

function xxHashNotice({ libraries }: Toolchain): string {
  const [heading = ""] = readFileSync(String(libraries.XXHASH), "utf8").split("*/", 1);
  return `## xxHash (BSD-2-Clause)\n\n${heading.replace(/^[ /]\* ?/gm, "").trim()}`;
}

function sourceHash(): string {
  const sources = ["engine", "bindings"].flatMap((folder) =>
    readdirSync(inRoot(folder), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(cpp|hpp|txt)$/.test(file))
      .map((file) => join(folder, file)),
  );
  const hash = createHash("sha256");
  for (const file of [
    ...sources.sort(),
    "CMakeLists.txt",
    "tools/build/wasm.ts",
    "tools/setup/toolchain.ts",
  ]) {
    hash.update(file).update(readFileSync(inRoot(file)));
  }
  return hash.digest("hex").slice(0, 16);
}

export function configureWasm({ env, libraries }: Toolchain): void {
  // The compiler must see these libraries alone: the headers beside them belong to the host.
  const include = join(wasmBuild, "libraries");
  rmSync(include, { recursive: true, force: true });
  mkdirSync(include, { recursive: true });
  for (const library of Object.values(libraries))
    symlinkSync(library, join(include, basename(library)));
  run(
    "emcmake",
    [
      "cmake",
      "-B",
      wasmBuild,
      "-G",
      "Ninja",
      "--log-level=WARNING",
      ...Object.keys(libraries).map((name) => `-DBANDITSCOPE_${name}_INCLUDE=${include}`),
    ],
    { env },
  );
}

/** Sorted by name, a template's instances lie within gzip's window of each other. */
function sortedWasm(target: string, { env }: Toolchain): Buffer {
  const binaryen = execFileSync("em-config", ["BINARYEN_ROOT"], { env, encoding: "utf8" }).trim();
  const features = [
    "simd",
    "exception-handling",
    "bulk-memory",
    "sign-ext",
    "nontrapping-float-to-int",
    "mutable-globals",
    "multivalue",
    "reference-types",
  ];
  const sorted = join(wasmBuild, `${target}-sorted.wasm`);
  run(join(binaryen, "bin/wasm-opt"), [
    join(wasmBuild, `${target}.wasm`),
    ...features.map((feature) => `--enable-${feature}`),
    // As at the link: the tick loop must stay a function of its own.
    "--one-caller-inline-max-function-size=100",
    "-Os",
    "--reorder-functions-by-name",
    "--strip-debug",
    `--output=${sorted}`,
  ]);
  return readFileSync(sorted);
}

/** Zopfli writes ordinary gzip, about a twentieth smaller than zlib's best. */
async function packInto(folder: string, target: string, toolchain: Toolchain): Promise<void> {
  const { gzipAsync } = await import("@gfx/zopfli");
  cpSync(join(wasmBuild, `${target}.cjs`), join(folder, "glue.cjs"));
  const wasm = sortedWasm(target, toolchain);
  const packed = Buffer.from(await gzipAsync(wasm, { numiterations: 1 }));
  writeFileSync(
    join(folder, "packed-wasm.mjs"),
    `export default "${packed.toString("base64")}";\n`,
  );
}

async function compileInto(folder: string): Promise<void> {
  const toolchain = findToolchain("build");
  step("Compiling the engine to WebAssembly");
  configureWasm(toolchain);
  run("cmake", ["--build", wasmBuild], { env: toolchain.env });

  // Moved into place whole, so an interrupted build is never mistaken for a finished one.
  mkdirSync(join(folder, ".."), { recursive: true });
  const draft = mkdtempSync(`${folder}-draft`);
  writeFileSync(join(draft, basename(compiledNotice)), xxHashNotice(toolchain));
  await packInto(draft, "glue", toolchain);
  await packInto(join(draft, "simulator"), "simulator", toolchain);
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
}

/** Compiles the engine, unless these very sources have been compiled before. */
export async function buildWasm(): Promise<void> {
  const compiled = join(cache, "wasm", sourceHash());
  if (!existsSync(compiled)) await compileInto(compiled);
  cpSync(compiled, output, { recursive: true });
}
