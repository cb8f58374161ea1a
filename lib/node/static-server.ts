import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export interface Server {
  url: string;
  close(): void;
}

/** Serves a folder on loopback. Port 0 takes any free one. */
export async function serve(folder: string, port = 0): Promise<Server> {
  const server = createServer(sirv(folder, { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close().closeAllConnections();
    },
  };
}

export const defaultPort = 4517;

/** Serves the app and prints where. A port that was asked for is never swapped for another. */
export async function serveApp(folder: string, port?: string): Promise<void> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Error(`The port must be a whole number from 0 to 65535, not "${port}".`);
  }
  const { url } = await serve(folder, Number(port ?? defaultPort)).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    if (port !== undefined) throw new Error(`Port ${port} is in use. Choose another.`);
    console.log(`Port ${defaultPort} is in use. The browser keeps saved work apart for each port.`);
    return serve(folder);
  });
  console.log(`banditscope is at ${url}`);
}
