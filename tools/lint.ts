// npm run lint -- [--fix] [--tidy | --no-tidy] [FILES]. With no files, everything is checked.
// A file is not checked again if it has passed with the same content, imports and settings.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { typeSources } from "./lint/imports.ts";
import { Passes } from "./lint/passes.ts";
import { tidy } from "./lint/tidy.ts";
import { inRoot, root } from "./paths.ts";
import { main, run, step } from "./run.ts";
import { findToolchain } from "./setup/toolchain.ts";

const { values, positionals } = parseArgs({
  options: { fix: { type: "boolean", default: false }, tidy: { type: "boolean" } },
  allowPositionals: true,
  allowNegative: true,
});
const everything = positionals.length === 0;

function listFiles(paths: string[]): string[] {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...paths];
  const listed = execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\0");
  return listed.filter((file) => file && existsSync(inRoot(file))).sort();
}

const allFiles = listFiles([]);
const files = everything ? allFiles : listFiles(positionals);
const named = (pattern: RegExp, among = allFiles) => among.filter((file) => pattern.test(file));
const packaged = (program: string) => inRoot("node_modules/.bin", program);

interface Linter {
  program: string;
  takes: RegExp;
  checking: string[];
  fixing?: string[];
  /** The files, other than the one checked, that can change the verdict. */
  reads: (file: string) => string[];
}

function check({ program, takes, checking, fixing = checking, reads }: Linter): void {
  const matching = named(takes, files);
  if (matching.length === 0) return;
  const [path, env] = existsSync(packaged(program))
    ? [packaged(program), process.env]
    : [program, findToolchain("test").env];
  const command = [execFileSync(path, ["--version"], { env, encoding: "utf8" }), ...checking];
  const passes = new Passes();
  const changed = matching
    .map((file) => ({ file, command: command.join(" "), files: [file, ...reads(file)] }))
    .filter((inputs) => !passes.has(inputs));
  step(`${program}: ${changed.length} of ${matching.length} files have changed`);
  if (changed.length === 0) return;
  run(path, [...(values.fix ? fixing : checking), ...changed.map(({ file }) => file)], { env });
  passes.add(changed);
}

const typesOf = typeSources(allFiles);
const settings = {
  clangFormat: named(/\.clang-format$/),
  clangTidy: named(/\.clang-tidy$/),
  prettier: named(/\.(prettier.*|editorconfig|gitignore)$/),
  eslint: named(/(eslint\.config\.js|tsconfig.*\.json|package(-lock)?\.json)$/),
  actions: named(/^\.github\//),
};

const linters: Linter[] = [
  {
    program: "clang-format",
    takes: /\.[ch]pp$/,
    checking: ["--dry-run", "--Werror"],
    fixing: ["-i"],
    reads: () => settings.clangFormat,
  },
  {
    program: "prettier",
    takes: /\.(m?js|ts|css|html|json|md|yml)$/,
    checking: ["--check", "--log-level=warn"],
    fixing: ["--write", "--log-level=warn"],
    reads: () => settings.prettier,
  },
  {
    program: "eslint",
    takes: /\.(m?js|ts)$/,
    checking: ["--max-warnings=0"],
    fixing: ["--max-warnings=0", "--fix"],
    reads: (file) => [...settings.eslint, ...(file.endsWith(".ts") ? typesOf(file) : [])],
  },
  {
    program: "actionlint",
    takes: /^\.github\/workflows\//,
    checking: [],
    reads: () => settings.actions,
  },
];

await main(async () => {
  linters.forEach(check);
  if (everything) {
    step("Layers");
    run(packaged("depcruise"), ["bindings", "lib", "cli", "web", "tools"]);
    step("tsc");
    run(packaged("tsc"), []);
  }
  const sources = named(/\.cpp$/, files);
  if ((values.tidy ?? everything) && sources.length > 0) await tidy(sources, settings.clangTidy);
});
