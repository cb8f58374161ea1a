import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { combineImports, currentImports, withImport } from "../../../lib/results/imports.ts";
import { readSavedResults } from "../../../lib/results/saved.ts";
import { resultsWork } from "../../../web/views/plan/import/results-work.ts";
import { brief, file, read } from "./support.js";

const engine = await loadEngine();
const text = readFileSync(
  new URL("../../fixtures/results/v1-results.json", import.meta.url),
  "utf8",
);
const open = (json) =>
  readSavedResults(new Blob([typeof json === "string" ? json : JSON.stringify(json)]));

describe("saved results", () => {
  it("of version 1 open whole, and save again the same", async () => {
    const saved = await open(text);
    expect(saved).toEqual(JSON.parse(text));
    expect(await readSavedResults(resultsWork.file(saved))).toEqual(saved);
    expect(brief(combineImports(engine, currentImports(saved.imports)))).toEqual([
      "CFO|A 300/9/null+50",
      "CFO|B 80/1/0",
    ]);
  });

  it.each([
    [text.slice(0, 200), /cut short/],
    [{ version: 1, name: "A campaign" }, /does not hold saved results/],
    [{ ...JSON.parse(text), version: 2 }, /version 2, which needs a newer banditscope/],
    [text.replace('"sends": 100', '"sends": -100'), /imports\.0\.rows\.0\.sends/],
  ])("that cannot be opened say why (%#)", async (json, cause) => {
    await expect(open(json)).rejects.toThrow(cause);
  });
});

describe("imports", () => {
  const entry = async (mode, ...rows) => ({
    ...(await read(file("arm,sends,meetings", ...rows))),
    mode,
  });
  const total = (imports) => brief(combineImports(engine, currentImports(imports)));

  it("never count one file twice", async () => {
    const imports = [
      await entry("replace", "A,10,1"),
      await entry("add", "A,5,0"),
      await entry("add", "A,10,1"),
    ];
    expect(total(imports)).toEqual(["All|A 15/1/null"]);
  });

  it("keep the last twenty that were replaced, each with what was added to it", async () => {
    let imports = [];
    for (let sends = 1; sends <= 30; sends++)
      for (const next of [await entry("replace", `A,${sends + 1},0`), await entry("add", "B,2,0")])
        imports = withImport(imports, next);
    expect(imports).toHaveLength(42);
    expect(total(imports.slice(0, 2))).toEqual(["All|A 11/0/null", "All|B 2/0/null"]);
  });
});
