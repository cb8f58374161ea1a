import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { defaultPort, serveApp } from "../lib/node/static-server.ts";

export function addServe(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .summary("Serve the app to this computer only (the default)")
    .description("Serves the app at 127.0.0.1 until you press Ctrl+C.")
    .option("--port <port>", `${defaultPort} by default, or a free one if that is taken`)
    // As the default command, it is handed any word that names no other.
    .allowExcessArguments()
    .action(async ({ port }: { port?: string }, { args: [word] }: Command) => {
      if (word !== undefined) {
        throw new Error(`There is no command "${word}".\n\n${program.helpInformation()}`);
      }
      // Relative to dist/cli.js, which this file is bundled into.
      await serveApp(fileURLToPath(new URL("site", import.meta.url)), port);
    });
}
