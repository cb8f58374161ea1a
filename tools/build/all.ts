import { step } from "../run.ts";
import { buildCommandLine, buildLibrary } from "./package.ts";
import { buildSite } from "./site.ts";
import { buildWasm } from "./wasm.ts";

export async function buildAll(): Promise<void> {
  await buildWasm();
  step("Bundling");
  await Promise.all([buildSite(), buildLibrary(), buildCommandLine()]);
}
