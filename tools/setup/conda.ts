import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { cache, inRoot } from "../paths.ts";
import { run, step } from "../run.ts";

export interface Environment {
  name: string;
  packages: string[];
  /** What it costs, to be said before the download starts. */
  size: string;
  /** How to do without it. */
  alternative: string;
}

/** The user's own conda, or else a micromamba that keeps all its files in the cache. */
function findConda(alternative: string): { program: string; env?: NodeJS.ProcessEnv } {
  const own = ["micromamba", "mamba", "conda"].find((each) => which.sync(each, { nothrow: true }));
  if (own) return { program: own };

  const home = join(cache, "micromamba");
  const program = join(home, "bin/micromamba");
  if (!existsSync(program)) {
    const download = [inRoot("tools/setup/micromamba.mjs"), program];
    if (spawnSync(process.execPath, download, { stdio: "inherit" }).status !== 0) {
      throw new Error(`Install micromamba, mamba or conda and run this again, or ${alternative}.`);
    }
  }
  return { program, env: { ...process.env, MAMBA_ROOT_PREFIX: home } };
}

/** The prefix of a cached conda-forge environment, created if need be. */
export function condaEnvironment({ name, packages, size, alternative }: Environment): string {
  const version = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const prefix = join(cache, `${name}-${version}`);
  const complete = join(prefix, ".complete");
  if (existsSync(complete)) return prefix;

  if (process.platform === "win32") {
    throw new Error("On Windows, run this in WSL: https://learn.microsoft.com/windows/wsl/install");
  }
  const { program, env } = findConda(alternative);
  step(`Downloading ${packages.join(", ")} from conda-forge (once; ${size}) into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run(program, ["create", "--yes", "--prefix", prefix, ...channel, ...packages], { env });
  writeFileSync(complete, "");
  return prefix;
}
