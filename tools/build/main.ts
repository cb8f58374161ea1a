// With --types, it also writes the package's type declarations, which nothing else needs.
import { parseArgs } from "node:util";
import { main } from "../run.ts";
import { buildAll } from "./all.ts";

const { types } = parseArgs({ options: { types: { type: "boolean" } } }).values;

await main(async () => {
  await buildAll();
  if (types) (await import("./types.ts")).buildTypes();
});
