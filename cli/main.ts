#!/usr/bin/env node
import manifest from "../package.json" with { type: "json" };
import type { Command } from "./command.ts";
import { planCommand } from "./plan.ts";
import { serveCommand } from "./serve.ts";

const commands = new Map<string, Command>([
  ["serve", serveCommand],
  ["plan", planCommand],
]);

const help = `Usage: banditscope [COMMAND] [OPTIONS]

${[...commands].map(([name, { summary }]) => `  ${name.padEnd(7)}${summary}`).join("\n")}

"banditscope COMMAND --help" lists a command's options, and "banditscope --version" gives the version.`;

async function dispatch(args: string[]): Promise<void> {
  const [first = "--"] = args;
  const named = !first.startsWith("-");
  const command = named ? commands.get(first) : serveCommand;
  if (!command) throw new Error(`There is no command "${first}".\n\n${help}`);
  if (first === "--version") console.log(manifest.version);
  else if (args.includes("--help") || args.includes("-h")) console.log(named ? command.help : help);
  else await command.run(args.slice(named ? 1 : 0));
}

try {
  await dispatch(process.argv.slice(2));
} catch (error) {
  console.error(`banditscope: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
