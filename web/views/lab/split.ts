import type { RunRange, StudyPart } from "../../../bindings/types/study.ts";
import type { Setup } from "./setup.ts";

/** About a second of work at most, so that other jobs get a turn. */
const ticksInPiece = 1e7;
/** A piece is this share of what each worker has left, so that all end together. */
const shareInPiece = 1 / 3;

/** Performs a range of runs, and hands over each part as it finishes. */
export type Perform = (range: RunRange, onPart: (part: StudyPart) => void) => Promise<void>;

/** Shares a study's runs among workers: each takes the next piece as soon as it is free. */
export async function shareRuns(
  { runs, sends, policies }: Setup["options"],
  workers: number,
  perform: Perform,
  onPart: (part: StudyPart) => void,
): Promise<void> {
  const largest = ticksInPiece / (sends * policies.length);
  let next = 0;
  const work = async () => {
    while (next < runs) {
      const from = next;
      next += Math.ceil(Math.min(largest, ((runs - from) / workers) * shareInPiece));
      await perform({ from, to: next }, onPart);
    }
  };
  await Promise.all(Array.from({ length: workers }, work));
}
