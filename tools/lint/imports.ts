import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRoot } from "../paths.ts";

const read = (file: string) => readFileSync(inRoot(file), "utf8");

/** Imports here name their file in full, so any quoted relative path that exists counts as one. */
function importsOf(file: string): string[] {
  return [...read(file).matchAll(/["'](\.\.?\/[^"'\n]+\.(?:ts|m?js|json))["']/g)]
    .map(([, path = ""]) => join(dirname(file), path))
    .filter((path) => existsSync(inRoot(path)));
}

/**
 * Gives the files of the checkout from which the types in a file can come: all that it imports,
 * however indirectly, and whatever declares types for others without being imported by them.
 */
export function typeSources(allFiles: string[]): (file: string) => string[] {
  const ambient = allFiles.filter(
    (file) =>
      file.endsWith(".d.ts") ||
      (file.endsWith(".ts") && /^declare (global|module)\b/m.test(read(file))),
  );
  const known = new Map<string, string[]>();
  return (file) => {
    const reached = new Set([file, ...ambient]);
    for (const each of reached) {
      const imports = known.get(each) ?? importsOf(each);
      known.set(each, imports);
      for (const imported of imports) reached.add(imported);
    }
    return [...reached];
  };
}
