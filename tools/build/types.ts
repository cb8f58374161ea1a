import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";
import { inRoot } from "../paths.ts";
import { run } from "../run.ts";

/** The DOM library or Node's types fill these in. A program that has neither still checks. */
const platformTypes = `declare global {
  interface AbortSignal {}
  interface Blob {}
}
`;

/** Writes one file for each entry of the package, with only what its exports reach. */
export function buildTypes(): void {
  const project = inRoot("tools/build/tsconfig.types.json");
  rmSync(inRoot(".build/types"), { recursive: true, force: true });
  run(inRoot("node_modules/.bin/tsc"), ["--project", project]);

  const output = { noBanner: true, exportReferencedTypes: false };
  const [index = "", element = ""] = generateDtsBundle(
    [
      { filePath: inRoot(".build/types/lib/index.d.ts"), output },
      {
        filePath: inRoot(".build/types/web/embed/types.d.ts"),
        output: { ...output, inlineDeclareGlobals: true },
      },
    ],
    { preferredConfigPath: project },
  );
  rmSync(inRoot("dist/types"), { recursive: true, force: true });
  mkdirSync(inRoot("dist/types"), { recursive: true });
  writeFileSync(inRoot("dist/types/index.d.ts"), index + platformTypes);
  writeFileSync(inRoot("dist/types/element.d.ts"), element);
}
