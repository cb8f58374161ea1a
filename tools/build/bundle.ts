import { mkdirSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";
import { formulas } from "../formulas.ts";
import { inRoot } from "../paths.ts";

/** One file of the checkout and all that it imports, as minified text for a browser. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [inRoot(entry)],
    bundle: true,
    minify: true,
    target: "es2022",
    plugins: [formulas],
    ...options,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** Writes what the `#worker-source` import points to. */
export async function buildWorker(): Promise<void> {
  // The worker is sent the compiled engine, and so needs no copy of its own.
  const source = await bundle("web/app/worker.ts", {
    alias: { "#packed-wasm": "data:text/javascript,export default ''" },
  });
  mkdirSync(inRoot(".build"), { recursive: true });
  writeFileSync(inRoot(".build/worker-source.mjs"), `export default ${JSON.stringify(source)};\n`);
}

/** The definition that a bundle of `<bandit-scope>` needs. */
export async function elementStyles(): Promise<Record<string, string>> {
  return { ELEMENT_STYLES: JSON.stringify(await bundle("web/embed/element.css")) };
}
