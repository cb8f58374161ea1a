import { provideJobs } from "../platform/workers/pool.ts";

// Imported late, because setting up some jobs would slow the page's start.
provideJobs(async () => (await import("./jobs.ts")).jobs);
