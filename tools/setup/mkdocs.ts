import { join } from "node:path";
import { condaEnvironment } from "./conda.ts";

/** MkDocs with the Material theme, in which the tests try the embedded dashboard. */
export function findMkdocs(): string {
  if (process.env.MKDOCS_PATH) return process.env.MKDOCS_PATH;
  const prefix = condaEnvironment({
    name: "mkdocs",
    packages: ["mkdocs-material=9.7"],
    size: "about 90 MB",
    alternative: "set MKDOCS_PATH to an MkDocs that has the Material theme",
  });
  return join(prefix, "bin/mkdocs");
}
