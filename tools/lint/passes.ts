import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cache, root } from "../paths.ts";

/** All that a linter's verdict on one file depends on. */
export interface Inputs {
  /** The linter, its version, its flags and the file's name. */
  command: string;
  /** The file, all that it imports or includes, and the linter's settings. */
  files: string[];
}

const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");

/** Keys name no checkout and no time, so clones share them, and any change of content misses. */
function keyMaker(): (inputs: Inputs) => string {
  const hashes = new Map<string, string>();
  function hashOf(file: string): string {
    const hash = hashes.get(file) ?? sha256(readFileSync(resolve(root, file)));
    hashes.set(file, hash);
    return hash;
  }
  return ({ command, files }) =>
    sha256([command, ...files, ...files.map(hashOf)].join("\n").replaceAll(root, ""));
}

/** Remembers which inputs have passed a linter. A failure is never remembered. */
export class Passes {
  readonly #folder: string;
  readonly #keyAtStart = keyMaker();

  constructor(folder = join(cache, "lint")) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  has(inputs: Inputs): boolean {
    return existsSync(join(this.#folder, this.#keyAtStart(inputs)));
  }

  /** Leaves out any whose files have changed since `has`, as the linter may have read either. */
  add(passed: Inputs[]): void {
    const keyNow = keyMaker();
    for (const inputs of passed) {
      const key = keyNow(inputs);
      if (key === this.#keyAtStart(inputs)) writeFileSync(join(this.#folder, key), "");
    }
  }
}
