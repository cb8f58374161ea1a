import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { campaigns, loadEngine } from "../../lib/index.ts";
import { buildNative } from "../../tools/build/native.ts";
import { inRoot, root } from "../../tools/paths.ts";
import { findToolchain } from "../../tools/setup/toolchain.ts";
import { useSite } from "../browser/harness.js";
import { snapshotOf } from "../lib/share/runs.js";
import { examplesIn } from "./examples.js";
import { bareEnv, cleanEnv, projectWith, repositoryIn, sh, writeInto } from "./installed.js";

const slow = 900_000;
const work = mkdtempSync(join(tmpdir(), "banditscope-package-"));
const [repository, project, served] = ["repository", "project", "served"].map((name) =>
  join(work, name),
);
const bare = bareEnv(join(work, "bare"));
mkdirSync(served);
const site = useSite(served);

const { meetings } = snapshotOf(await loadEngine(), { campaign: campaigns[0], seed: 7 }, 5000);
const program = `import { campaigns, loadEngine } from "banditscope";
const run = (await loadEngine()).simulate(campaigns[0], { seed: 7 });
run.tick(5000);
const { meetings } = run.snapshot();
`;
const runProgram = (folder) =>
  sh(
    folder,
    ["node", "--input-type=module", "--eval", `${program}console.log(String(meetings))`],
    bare,
  );

const tsc = (folder, ...args) =>
  sh(folder, [
    inRoot("node_modules/.bin/tsc"),
    ...["--strict", "--target", "es2022", "--module", "nodenext"],
    ...args,
  ]);

beforeAll(async () => {
  await repositoryIn(repository);
  // The install from git shows that a clone fetches its own packages.
  symlinkSync(inRoot("node_modules"), join(repository, "node_modules"));
  const [{ filename }] = JSON.parse(
    await sh(repository, ["npm", "pack", "--json", "--prefer-offline"]),
  );
  await projectWith(join(repository, filename), project, bare);
}, slow);

afterAll(() => rmSync(work, { recursive: true }));

describe("installed from its tarball, with no compiler", () => {
  test("it runs in Node, and brings no other package", async () => {
    expect(await runProgram(project)).toBe(`${meetings}\n`);
    expect(readdirSync(join(project, "node_modules")).filter((name) => name[0] !== ".")).toEqual([
      "banditscope",
    ]);
  });

  test("its types hold, and catch a mistake", async () => {
    writeInto(project, {
      "typed.ts": `${program}import "banditscope/element";
        const count: number = meetings;
        document.querySelector("bandit-scope")?.addEventListener("bandit-tick", (event) => event.detail.sends + count);
        // @ts-expect-error
        run.tick("many");
        // @ts-expect-error
        document.querySelector("bandit-scope")?.setGate("off");`,
    });
    expect(await tsc(project, "--noEmit", "typed.ts")).toBe("");
  });

  test("its types are the public ones, and need neither the DOM's nor Node's", async () => {
    expect(readdirSync(join(project, "node_modules/banditscope/dist/types"))).toEqual([
      "element.d.ts",
      "index.d.ts",
    ]);
    writeInto(project, { "plain.ts": `${program}export const count: number = meetings;` });
    expect(await tsc(project, "--noEmit", "--lib", "es2022", "plain.ts")).toBe("");
  });

  test("it works under Vite, element and all", async () => {
    writeInto(project, {
      "index.html": `<!doctype html><link rel="icon" href="data:,"><bandit-scope></bandit-scope><script type="module" src="/app.js"></script>`,
      "app.js": `import "banditscope/element";\n${program}document.title = meetings;`,
    });
    await build({ root: project, logLevel: "error", build: { outDir: served } });
    const page = await site.open();
    await expect.poll(() => page.title()).toBe(String(meetings));
    await page.locator("[data-panel=beliefs] svg").first().waitFor();
  });

  async function startServer(...args) {
    const server = spawn("npx", ["--no", "--", "banditscope", ...args], {
      cwd: project,
      env: bare,
      detached: true,
    });
    onTestFinished(() => void process.kill(-server.pid));
    let said = "";
    while (!said.includes("http")) said += await once(server.stdout, "data");
    return new URL(/http\S+/.exec(said)[0]);
  }

  test("npx banditscope serves the app on loopback, on a free port if its own is taken", async () => {
    const [first, second] = [await startServer(), await startServer()];
    expect([first.hostname, second.hostname]).toEqual(["127.0.0.1", "127.0.0.1"]);
    expect(second.port).not.toBe(first.port);
    const page = await site.open(second.href);
    await page.getByRole("button", { name: "Pause", exact: true }).click();
    expect((await fetch(`${second.href}..%2f..%2fpackage.json`)).status).toBe(404);

    const run = (...args) => sh(project, ["npx", "--no", "--", "banditscope", ...args], bare);
    await expect(run("--port", first.port)).rejects.toThrow(`Port ${first.port} is in use`);
    await expect(run("--port", "eighty")).rejects.toThrow("must be a whole number");
    await expect(run("dance")).rejects.toThrow('no command "dance"');
    expect(await run("--help")).toContain("serve");
  });
});

test("it installs from a local git URL", { timeout: slow }, async () => {
  const folder = join(work, "from-git");
  await projectWith(`git+${pathToFileURL(repository)}`, folder, {
    ...cleanEnv,
    npm_config_allow_git: "root",
  });
  expect(await runProgram(folder)).toBe(`${meetings}\n`);
});

describe("the examples in the manual", () => {
  const pages = [
    ...readdirSync(inRoot()),
    ...readdirSync(inRoot("docs")).map((name) => `docs/${name}`),
  ]
    .filter((page) => page.endsWith(".md"))
    .map((page) => ({ page, examples: examplesIn(readFileSync(inRoot(page), "utf8")) }));

  /** Each with the files that its page gives, and a folder to hold them. */
  const examplesOf = (wanted) =>
    pages.flatMap(({ page, examples }) => {
      const files = Object.fromEntries(
        examples.filter(({ title }) => title).map(({ title, code }) => [title, code]),
      );
      const folder = join(project, page.replace(/\W/g, "-"));
      return examples.filter(wanted).map((example) => ({ ...example, page, files, folder }));
    });

  function expectOutput(output, { prints }) {
    expect(prints, `The page must say what this prints:\n${output}`).toBeDefined();
    expect(output).toMatch(prints);
  }

  const scripts = examplesOf(({ language }) => language === "js" || language === "ts");
  test.for(scripts)("$page:$line prints what it says", async (example) => {
    const { language, code, line, files, folder } = example;
    writeInto(folder, { ...files, [`line-${line}.${language}`]: code });
    const nodeTypes = ["--typeRoots", inRoot("node_modules/@types"), "--types", "node"];
    if (language === "ts") await tsc(folder, ...nodeTypes, "--lib", "es2022", `line-${line}.ts`);
    expectOutput(await sh(folder, ["node", `line-${line}.js`], bare), example);
  });

  // Without a command, it would serve the app and never end.
  const commandsIn = (code) =>
    code.replaceAll("\\\n", " ").match(/(?<=^npx )banditscope (?!serve)[a-z].*/gm);
  const commands = examplesOf(
    ({ language, code }) => /^(sh|bash)$/.test(language) && commandsIn(code),
  );
  test.for(commands)("$page:$line prints what it says", async (example) => {
    const { code, files, folder } = example;
    writeInto(folder, { ...files, "commands.sh": ["exec 2>&1", ...commandsIn(code)].join("\n") });
    const env = { ...bare, PATH: [join(project, "node_modules/.bin"), bare.PATH].join(delimiter) };
    expectOutput(await sh(folder, ["sh", "-e", "commands.sh"], env), example);
  });

  test("in C++ build by add_subdirectory, and print what they say", { timeout: slow }, async () => {
    const programs = examplesOf(({ language }) => language === "cpp");
    expect(programs.length).toBeGreaterThan(0);
    const { env, prefixes } = findToolchain("test");
    const targets = programs.map(
      (_, at) => `add_executable(example${at} ${at}.cpp)
        target_link_libraries(example${at} PRIVATE banditscope::engine)`,
    );
    writeInto(project, {
      ...Object.fromEntries(programs.map(({ code }, at) => [`${at}.cpp`, code])),
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
        project(app LANGUAGES CXX)
        add_subdirectory(node_modules/banditscope)
        ${targets.join("\n")}`,
    });
    const settings = [
      "-DCMAKE_CXX_COMPILER=clang++",
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
      "-DCMAKE_EXE_LINKER_FLAGS=-fsanitize=address,undefined",
      `-DCMAKE_PREFIX_PATH=${prefixes.join(";")}`,
    ];
    await sh(project, ["cmake", "-B", "native", "-G", "Ninja", ...settings], env);

    // The tests have compiled the engine already. If the package would compile the same sources
    // with the same headers and definitions, that archive can stand in for the one it would make.
    const [native, built] = [join(project, "native"), buildNative("sanitized", "banditscope")];
    const installed = realpathSync(join(project, "node_modules/banditscope"));
    expect(engineCompilations(native, installed)).toEqual(engineCompilations(built, root));
    await sh(root, ["git", "diff", "--no-index", "--quiet", "engine", join(installed, "engine")]);
    const archive = "engine/libbanditscope.a";
    cpSync(join(built, archive), join(native, "node_modules/banditscope", archive));

    for (const [at, program] of programs.entries()) {
      const steps = await sh(native, ["ninja", "-t", "commands", `example${at}`], env);
      const ownSteps = steps.split("\n").filter((step) => step.includes(`example${at}.dir`));
      await sh(native, ["sh", "-e", "-c", ownSteps.join("\n")], env);
      expectOutput(await sh(native, [`./example${at}`]), program);
    }
  });
});

/** Each of the engine's sources in a build, with the flags that decide what the compiler reads. */
function engineCompilations(folder, sources) {
  const flags = /-(?:I|isystem |D(?!_GLIBCXX_ASSERTIONS))\S+|-f(?:fp|no-math)\S+|\+\+20/g;
  return JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"))
    .filter(({ file }) => file.startsWith(join(sources, "engine")))
    .map(({ file, command }) => [file, ...command.match(flags)].join(" ").replaceAll(sources, ""));
}
