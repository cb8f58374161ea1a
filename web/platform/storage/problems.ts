export interface StorageProblem {
  kind: string;
  /** Null once this kind of work has been saved again. */
  message: string | null;
  /** The work that could not be saved. */
  file?: () => File;
}

const listeners = new Set<(problem: StorageProblem) => void>();

export function onStorageProblem(listener: (problem: StorageProblem) => void): void {
  listeners.add(listener);
}

export function reportStorageProblem(problem: StorageProblem): void {
  for (const listener of listeners) listener(problem);
}

/** Why a write failed, as the start of a sentence. */
export function causeOf(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full";
  if (name === "VersionError") return "A newer banditscope has taken over this browser's storage";
  return "This browser refuses to store anything for this page";
}
