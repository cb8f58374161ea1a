import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { defaultPort, serveApp } from "../lib/node/static-server.ts";
import type { Command } from "./command.ts";

export const serveCommand: Command = {
  summary: "Serve the app to this computer only (the default)",
  help: `Usage: banditscope serve [--port PORT]

Serves the app at 127.0.0.1 until you press Ctrl+C.

  --port PORT  ${defaultPort} by default, or a free one if that is taken`,

  async run(args) {
    const { values } = parseArgs({ args, options: { port: { type: "string" } } });
    // Relative to dist/cli.js, which this file is bundled into.
    await serveApp(fileURLToPath(new URL("site", import.meta.url)), values.port);
  },
};
