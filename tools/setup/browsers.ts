import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  Browser,
  detectBrowserPlatform,
  getInstalledBrowsers,
  install,
  resolveBuildId,
} from "@puppeteer/browsers";
import which from "which";
import { cache } from "../paths.ts";
import { run, step } from "../run.ts";
import { condaEnvironment } from "./conda.ts";

const BROWSERS = {
  chromium: {
    setting: "CHROMIUM_PATH",
    // The shell opens a page for half the work, as it builds no window around it.
    programs: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
    download: Browser.CHROMEHEADLESSSHELL,
  },
  firefox: {
    setting: "FIREFOX_PATH",
    programs: ["firefox-esr", "firefox"],
    download: Browser.FIREFOX,
  },
};

const cacheDir = join(cache, "browsers");
const osRelease = "/etc/os-release";

async function download(browser: Browser): Promise<string> {
  const installed = await getInstalledBrowsers({ cacheDir });
  const cached = installed.find((each) => each.browser === browser);
  if (cached) return cached.executablePath;
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error(`Install ${browser} and put it on the PATH.`);
  step(`Downloading ${browser} (once)`);
  const buildId = await resolveBuildId(browser, platform, "stable");
  return (await install({ browser, buildId, cacheDir, downloadProgressCallback: "default" }))
    .executablePath;
}

/** Does nothing except as root on Debian, whose names for the packages these are. */
function installFromDebian(packages: string[]): void {
  const isDebian = existsSync(osRelease) && /^ID=debian$/m.test(readFileSync(osRelease, "utf8"));
  if (!isDebian || process.getuid?.() !== 0) return;
  step(`Installing ${packages.join(" and ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update"], { env });
  // A bare server has few fonts, and the layout tests need Latin, Greek and right-to-left ones.
  const install = ["install", "--yes", "--no-install-recommends", "fonts-noto-core"];
  run("apt-get", [...install, ...packages], { env });
}

/** The browser's executable: from its setting, the PATH, Debian's packages (as root) or a download. */
export async function findBrowser(name: keyof typeof BROWSERS): Promise<string> {
  const { setting, programs, download: downloadable } = BROWSERS[name];
  const onPath = () => programs.map((each) => which.sync(each, { nothrow: true })).find(Boolean);
  const found = process.env[setting] ?? onPath();
  if (found) return found;

  installFromDebian(programs.slice(0, 1));
  return onPath() ?? download(downloadable);
}

/** WebKitGTK's WebDriver server, and the X server that its browser needs. Linux only. */
export function findWebKit(): { driver: string; xvfb: string } {
  const look = (path?: string) => {
    const [driver, xvfb] = ["WebKitWebDriver", "Xvfb"].map((program) =>
      which.sync(program, { nothrow: true, path }),
    );
    return driver && xvfb ? { driver, xvfb } : undefined;
  };
  if (!look()) installFromDebian(["webkit2gtk-driver", "xvfb"]);
  const found = look();
  if (found) return found;
  const prefix = condaEnvironment({
    name: "webkit",
    packages: ["webkit2gtk4.1", "xorg-xvfb-server"],
    size: "about 400 MB",
    alternative: "put WebKitWebDriver and Xvfb on the PATH",
  });
  return { driver: join(prefix, "bin/WebKitWebDriver"), xvfb: join(prefix, "bin/Xvfb") };
}
