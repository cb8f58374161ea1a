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

/** The definition that a bundle of `<bandit-scope>` needs. */
export async function elementStyles(): Promise<Record<string, string>> {
  return { ELEMENT_STYLES: JSON.stringify(await bundle("web/embed/element.css")) };
}

/** For a script that another's page may decode as anything. esbuild leaves tagged templates raw. */
export function inAscii(script: string): string {
  const escape = (sign: string) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return script.replace(/[\u0080-\uffff]/g, escape);
}
