import { rmSync } from "node:fs";
import { build } from "esbuild";
import { inRoot } from "../paths.ts";
import { elementStyles } from "./bundle.ts";

/** What `import` gets, in Node or through a bundler. The two entries share one engine. */
export async function buildLibrary(): Promise<void> {
  rmSync(inRoot("dist/lib"), { recursive: true, force: true });
  await build({
    entryPoints: { index: inRoot("lib/index.ts"), element: inRoot("web/embed/element.ts") },
    outdir: inRoot("dist/lib"),
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    define: await elementStyles(),
  });
}

/** The command line, with its libraries inside, so that the package has no dependencies. */
export async function buildCommandLine(): Promise<void> {
  await build({
    entryPoints: [inRoot("cli/main.ts")],
    outfile: inRoot("dist/cli.js"),
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // The bundled CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: `const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);`,
    },
  });
}
