// The worker's entry. It is sent the compiled engine first, and then one job at a time.
import { adoptEngine, type Engine } from "../../bindings/engine.ts";
import { runInSlices, type Job } from "../platform/workers/job.ts";
import { jobs } from "./jobs.ts";
import { postable, type Reply, type Request } from "../platform/workers/messages.ts";

const reply = (message: Reply) => postMessage(message);
let engine: Engine;

async function answer(request: Request): Promise<unknown> {
  if ("module" in request) {
    // From file://, WebKit lets no worker read a Blob. Failing here leaves the jobs to the page.
    await new Blob(["."]).text();
    engine = await adoptEngine(request.module);
    return null;
  }
  const job = jobs[request.job as keyof typeof jobs] as Job<unknown, unknown, unknown>;
  return runInSlices(job(request.input, engine), { onProgress: (progress) => reply({ progress }) });
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  answer(data)
    .then((result) => reply({ result }))
    .catch((error: unknown) => reply({ failure: postable(error) }));
});
addEventListener("messageerror", () => {
  reply({ failure: postable(new Error("The background worker could not read its task.")) });
});
