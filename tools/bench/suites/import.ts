import { openAsBlob } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readResults } from "../../../lib/results/index.ts";
import { runInBrowser } from "../../in-browser.ts";
import { inRoot } from "../../paths.ts";
import { messageChunks } from "../exports.ts";
import measureImport from "../jobs/import.ts";
import { timeSlow, type Row } from "../measure.ts";

/** Ten million rows from disk, with the most that the process grew meanwhile. */
async function streamed(): Promise<Row> {
  const folder = await mkdtemp(join(tmpdir(), "banditscope-"));
  try {
    const path = join(folder, "messages.csv");
    await writeFile(path, messageChunks(10_000_000));
    const file = await openAsBlob(path);
    const before = process.memoryUsage.rss();
    let most = 0;
    const onProgress = () => (most = Math.max(most, process.memoryUsage.rss() - before));
    const bookings = new Blob(["email\n"]);
    const seconds = await timeSlow(() => readResults(file, { bookings, onProgress }), 1);
    const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
    const note = `${megabytes(file.size)} file of 4.5 million people, ${megabytes(most)} more resident memory`;
    return { job: "Import from disk", through: "Node", size: "10,000,000 rows", seconds, note };
  } finally {
    await rm(folder, { recursive: true });
  }
}

export default async function* importing(): AsyncIterable<Row> {
  // First, while no other job has left garbage to be counted as this one's memory.
  yield await streamed();
  yield* await measureImport("Node");
  yield* await runInBrowser<Row[]>("Chromium", inRoot("tools/bench/jobs/import.ts"), "Chromium");
}
