// Drives WebKitGTK, Safari's engine, over WebDriver. Playwright drives only its own patched WebKit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findWebKit } from "./setup/browsers.ts";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function command(url: string, body?: object, method = "POST"): Promise<unknown> {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = (await response.json()) as { value: unknown };
  if (!response.ok) throw new Error(`WebKit: ${JSON.stringify(value)}`);
  return value;
}

/** Starts a display and a driver of its own, with a new profile, and gives the driver's address. */
async function startDriver() {
  const { driver, xvfb } = findWebKit();
  const home = mkdtempSync(join(tmpdir(), "banditscope-webkit-"));
  const display = spawn(xvfb, ["-displayfd", "1", "-screen", "0", "1440x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const number = await new Promise<Buffer>((resolve, reject) => {
    display.stdout.once("data", resolve);
    display.once("error", reject).once("exit", () => reject(new Error("Xvfb did not start.")));
  });
  const port = await freePort();
  const server = spawn(driver, ["--host=127.0.0.1", `--port=${port}`], {
    stdio: "ignore",
    env: {
      ...process.env,
      DISPLAY: `:${number.toString().trim()}`,
      GDK_BACKEND: "x11",
      XDG_DATA_HOME: home,
      XDG_CACHE_HOME: home,
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      WEBKIT_DISABLE_DMABUF_RENDERER: "1",
    },
  });
  const url = `http://127.0.0.1:${port}`;
  const isUp = () => fetch(`${url}/status`).then(Boolean, () => false);
  for (let tries = 0; tries < 300 && !(await isUp()); tries++) await sleep(100);
  function stop(): void {
    server.kill();
    display.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { url, stop };
}

/** One page, with the calls that Playwright's pages and Puppeteer's have in common. */
export async function launchWebKit() {
  const { url, stop } = await startDriver();
  // Left to itself, the driver starts its package's MiniBrowser with --automation.
  const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
  const { sessionId } = (await command(`${url}/session`, { capabilities }).catch(
    (error: unknown) => {
      stop();
      throw error;
    },
  )) as { sessionId: string };
  const session = `${url}/session/${sessionId}`;

  return {
    goto: (address: string) => command(`${session}/url`, { url: address }),
    reload: () => command(`${session}/refresh`, {}),
    evaluate: (work: (input: never) => unknown, input?: unknown) =>
      command(`${session}/execute/sync`, {
        script: `return (${String(work)})(...arguments)`,
        args: input === undefined ? [] : [input],
      }),
    async setInputFiles(selector: string, path: string) {
      const found = await command(`${session}/element`, { using: "css selector", value: selector });
      const [id] = Object.values(found as Record<string, string>);
      await command(`${session}/element/${String(id)}/value`, { text: path });
    },
    close: () => command(session, undefined, "DELETE").finally(stop),
  };
}
