import { spawn, spawnSync, type SpawnOptions, type SpawnSyncOptions } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { root } from "./paths.ts";

const failure = (program: string, args: string[], cause?: unknown) =>
  new Error(`${[basename(program), ...args.slice(0, 3)].join(" ")} failed.`, { cause });

/** Runs a program in the checkout with its output shown, and throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) throw failure(program, args, error);
}

/** Runs a program beside others, and gives its output. A failure's message holds the output too. */
export async function runAside(
  program: string,
  args: string[],
  options: SpawnOptions = {},
): Promise<string> {
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"], ...options });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => (output += text));
  }
  await once(child, "close");
  if (child.exitCode !== 0) throw new Error(output + failure(program, args).message);
  return output;
}

/** Waits for all, so that one failure hides no other. */
export async function allOf(work: Promise<unknown>[]): Promise<void> {
  const failures = (await Promise.allSettled(work)).filter((each) => each.status === "rejected");
  if (failures.length > 0) {
    throw new Error(failures.map(({ reason }) => messageOf(reason)).join("\n\n"));
  }
}

export function step(title: string): void {
  console.log(`\n▸ ${title}`);
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The body of a command: a failure is one message and a non-zero exit. */
export async function main(body: () => unknown): Promise<void> {
  try {
    await body();
  } catch (error) {
    console.error(`\n${messageOf(error)}`);
    process.exitCode = 1;
  }
}
