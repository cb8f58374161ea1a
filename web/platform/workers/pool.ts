import { loadEngine } from "../../../bindings/engine.ts";
import { runInSlices, type Job, type JobOptions } from "./job.ts";
import { ask, startWorker } from "./thread.ts";

/** The jobs by name. The app's registry fills this in, so that no layer imports one above it. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Jobs {}

let loadJobs: () => Promise<Jobs>;

/** Says where the jobs are, for running them on this thread where workers are refused. */
export function provideJobs(load: () => Promise<Jobs>): void {
  loadJobs = load;
}

type Parts<Name extends keyof Jobs> =
  Jobs[Name] extends Job<infer Input, infer Progress, infer Result>
    ? { input: Input; progress: Progress; result: Result }
    : never;

/** How many jobs run at once. The rest wait their turn. */
export const poolSize = typeof Worker === "undefined" ? 1 : navigator.hardwareConcurrency;

/** Wasm memory never shrinks, so a worker that has had nothing to do is ended. */
const idleLifeMs = 15_000;

const idle = new Map<Worker, ReturnType<typeof setTimeout>>();
const waiting = new Set<() => void>();
let running = 0;
let refused = false;

async function waitForTurn(signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  if (running < (refused ? 1 : poolSize)) {
    running++;
    return;
  }
  await new Promise<void>((resolve, reject) => {
    waiting.add(resolve);
    signal?.addEventListener("abort", () => {
      if (waiting.delete(resolve)) reject(signal.reason as Error);
    });
  });
}

function passTurn(): void {
  const [next] = waiting;
  if (next) {
    waiting.delete(next);
    next();
  } else {
    running--;
  }
}

/** Null where workers cannot be had. */
async function takeWorker(): Promise<Worker | null> {
  for (const [worker, timer] of idle) {
    clearTimeout(timer);
    idle.delete(worker);
    return worker;
  }
  const worker = refused ? null : await startWorker().catch(() => null);
  refused = !worker;
  return worker;
}

function rest(worker: Worker): void {
  const end = () => {
    idle.delete(worker);
    worker.terminate();
  };
  idle.set(worker, setTimeout(end, idleLifeMs));
}

/**
 * Runs a job in a worker, or in slices on this thread where workers are refused. Start many to use
 * every core. An error keeps its name, message and fields, but of the classes only `InvalidInput`.
 */
export async function runJob<Name extends keyof Jobs>(
  name: Name,
  input: Parts<Name>["input"],
  options: JobOptions<Parts<Name>["progress"]> = {},
): Promise<Parts<Name>["result"]> {
  const untyped = options as JobOptions<unknown>;
  await waitForTurn(options.signal);
  try {
    const worker = await takeWorker();
    if (!worker) {
      const job = (await loadJobs())[name] as Job<unknown, unknown, Parts<Name>["result"]>;
      return await runInSlices(job(input, await loadEngine()), untyped);
    }
    const result = await ask(worker, { job: name, input }, untyped);
    rest(worker);
    return result;
  } finally {
    passTurn();
  }
}
