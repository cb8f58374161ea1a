#!/usr/bin/env node
import { isMainThread } from "node:worker_threads";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { messageOf } from "../lib/text/problems.ts";
import { addCampaign } from "./campaign.ts";
import { addPlan } from "./plan.ts";
import { addServe } from "./serve.ts";
import { addSimulate } from "./simulate.ts";
import { answerForRuns } from "./study-threads.ts";
import { addStudy } from "./study.ts";
import { safeText } from "./terminal.ts";

// A message may quote a file.
const complain = (message: string) => console.error(`banditscope: ${safeText(message.trimEnd())}`);

const program = new Command("banditscope")
  .version(manifest.version, "--version", "Give the version")
  .helpOption("-h, --help", "List the options")
  .helpCommand(false)
  .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, "")) });
for (const add of [addServe, addPlan, addCampaign, addSimulate, addStudy]) add(program);

try {
  await (isMainThread ? program.parseAsync() : answerForRuns());
} catch (error) {
  complain(messageOf(error));
  process.exitCode = 1;
}
