import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { inRoot, root } from "../../tools/paths.ts";

/** Without what `npm test` sets, which would point npm back at the checkout. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache)$)|GIT_|INIT_CWD|NODE_ENV)/.test(name),
  ),
);

/** Gives the standard output. A failure's message holds both outputs. */
export async function sh(cwd, [program, ...args], env = cleanEnv) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** A git repository of the checkout as it stands, with nothing built and nothing installed. */
export async function repositoryIn(folder) {
  const listed = await sh(root, [
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  for (const file of listed.split("\0").filter((each) => each && existsSync(inRoot(each)))) {
    cpSync(inRoot(file), join(folder, file));
  }
  const git = (...args) =>
    sh(folder, [
      "git",
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.org",
      "-c",
      "commit.gpgsign=false",
      ...args,
    ]);
  await git("init", "--quiet");
  await git("add", "--all");
  await git("commit", "--quiet", "--no-verify", "--message", "Test");
}

/** A new project that depends on the package. */
export async function projectWith(source, folder, env) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), `{ "private": true, "type": "module" }`);
  await sh(folder, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source], env);
}

/** An environment with Node, npm and a shell, and so no compiler and no conda. */
export function bareEnv(folder) {
  const bin = join(folder, "bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of ["npm", "npx", "sh"]) symlinkSync(which.sync(name), join(bin, name));
  return { ...cleanEnv, PATH: bin, BANDITSCOPE_CACHE: join(folder, "empty") };
}

export function writeInto(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
