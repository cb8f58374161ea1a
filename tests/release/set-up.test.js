import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { serve } from "../../lib/node/static-server.ts";
import { typeSources } from "../../tools/lint/imports.ts";
import { Passes } from "../../tools/lint/passes.ts";
import { inRoot, root } from "../../tools/paths.ts";
import { bareEnv, sh, writeInto } from "./installed.js";

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "banditscope-set-up-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe("on a machine with only Node", () => {
  /** Stands in for micromamba: it makes the environment's folder, and notes how it was called. */
  const program = `#!/usr/bin/env node
    const fs = require("fs"), args = process.argv.slice(2), prefix = args[args.indexOf("--prefix") + 1];
    fs.mkdirSync(prefix, { recursive: true });
    fs.writeFileSync(prefix + "/called", [process.env.MAMBA_ROOT_PREFIX, ...args].join(" "));
    // ${"padding ".repeat(150_000)}`;
  const checksum = createHash("sha256").update(program).digest("hex");

  /** Serves a release, with the same files for every platform, and sets MkDocs up from it. */
  async function machineWith(release) {
    const folder = newFolder();
    for (const build of ["linux-64", "linux-aarch64", "osx-64", "osx-arm64"]) {
      for (const [ending, text] of Object.entries(release))
        writeInto(folder, { [`release/micromamba-${build}${ending}`]: text });
    }
    const server = await serve(folder);
    onTestFinished(server.close);
    const env = { ...bareEnv(folder), BANDITSCOPE_MICROMAMBA_URL: `${server.url}release/` };
    delete env.MKDOCS_PATH;
    const script = `import { findMkdocs } from "./tools/setup/mkdocs.ts"; console.log(findMkdocs())`;
    const setUp = () => sh(root, [inRoot("node_modules/.bin/tsx"), "--eval", script], env);
    return { setUp, server, home: join(env.BANDITSCOPE_CACHE, "micromamba") };
  }

  test("micromamba is fetched once, and each download is announced with its size", async () => {
    const { setUp, server, home } = await machineWith({ "": program, ".sha256": checksum });
    const said = await setUp();
    expect(said).toMatch(/Downloading micromamba.*\(1\.2 MB\), from http:\/\/127\.0\.0\.1/);
    expect(said).toMatch(/Downloading mkdocs-material.*\d+ MB/);
    const prefix = join(said.trim().split("\n").at(-1), "../..");
    const called = `${home} create --yes --prefix ${prefix} --override-channels --channel conda-forge`;
    expect(readFileSync(join(prefix, "called"), "utf8")).toContain(called);

    server.close();
    rmSync(prefix, { recursive: true });
    expect(await setUp()).not.toContain("Downloading micromamba");
  });

  test.for([
    ["is altered", { "": `${program}!`, ".sha256": checksum }, "not match its published checksum"],
    ["has no checksum", { "": program }, ".sha256 gave status 404"],
  ])("a micromamba that %s is not kept", async ([, release, cause]) => {
    const { setUp, home } = await machineWith(release);
    const { message } = await setUp().catch((error) => error);
    expect(message).toContain(cause);
    expect(message).toContain("Install micromamba, mamba or conda");
    expect(existsSync(home)).toBe(false);
  });
});

describe("a linter's pass", () => {
  test("holds only for the same command and the same content of every input", () => {
    const folder = newFolder();
    const passes = () => new Passes(join(folder, "passes"));
    const inputs = { command: "tidy 21", files: ["a.cpp", "a.hpp"].map((f) => join(folder, f)) };
    writeInto(folder, { "a.cpp": "source", "a.hpp": "one" });
    expect(passes().has(inputs)).toBe(false);
    passes().add([inputs]);
    expect(passes().has(inputs)).toBe(true);
    expect(passes().has({ ...inputs, command: "tidy 22" })).toBe(false);

    writeInto(folder, { "a.hpp": "two" });
    const running = passes();
    expect(running.has(inputs)).toBe(false);
    writeInto(folder, { "a.hpp": "edited while the linter ran" });
    running.add([inputs]);
    expect(passes().has(inputs)).toBe(false);
    writeInto(folder, { "a.hpp": "two" });
    expect(passes().has(inputs)).toBe(false);
  });

  test("depends on types that are imported indirectly, or not imported at all", () => {
    const sources = typeSources(["web/embed/types.ts", "tools/markdown.ts"])("tools/start.ts");
    expect(sources).toEqual(expect.arrayContaining(["tools/paths.ts", "web/embed/types.ts"]));
    expect(sources).not.toContain("tools/markdown.ts");
  });
});
