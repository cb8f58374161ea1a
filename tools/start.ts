import { buildAll } from "./build/all.ts";
import { site } from "./build/site.ts";
import { main, step } from "./run.ts";
import { serveApp } from "../lib/node/static-server.ts";

await main(async () => {
  await buildAll();
  step("Serving");
  await serveApp(site, process.env.PORT);
});
