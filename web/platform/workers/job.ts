import type { Engine } from "../../../bindings/engine.ts";

/**
 * Stateless work that yields its progress and returns its result, all as data that can be posted.
 * It uses no DOM, and yields about every 10 ms, because it may have to share the page's thread.
 */
export type Job<Input, Progress, Result> = (
  input: Input,
  engine: Engine,
) => Steps<Progress, Result>;

type Steps<Progress, Result> = AsyncGenerator<Progress, Result> | Generator<Progress, Result>;

export interface JobOptions<Progress> {
  /** Cancels the job, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export function wasCancelled(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}

/** Work between two turns of the event loop: short enough not to drop a frame. */
export const sliceMs = 10;

/** Unlike a timer, a message is not slowed in a hidden tab. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Runs a job's steps on this thread, and lets other things happen between them. */
export async function runInSlices<Progress, Result>(
  steps: Steps<Progress, Result>,
  { signal, onProgress }: JobOptions<Progress> = {},
): Promise<Result> {
  let sliceStart = performance.now();
  try {
    for (;;) {
      signal?.throwIfAborted();
      const step = await steps.next();
      if (step.done) return step.value;
      onProgress?.(step.value);
      if (performance.now() - sliceStart < sliceMs) continue;
      await nextTurn();
      sliceStart = performance.now();
    }
  } finally {
    // Runs the `finally` blocks of a job that was cut short.
    await (steps as AsyncGenerator).return(undefined);
  }
}
