import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { inRoot } from "../paths.ts";
import { bundle, elementStyles, inAscii } from "./bundle.ts";
import { thirdPartyNotices } from "./notices.ts";

export const site = inRoot("dist/site");
export const singleFile = inRoot("dist/banditscope.html");

/** Has Chromium compile the whole script in the background, and not each function on first use. */
const compileAhead = "//# allFunctionsCalledOnLoad";

const read = (file: string) => readFileSync(inRoot(file), "utf8");
const sha256 = (text: string) => createHash("sha256").update(text);
const integrityOf = (text: string) => `sha256-${sha256(text).digest("base64")}`;
const shortHash = (text: string) => sha256(text).digest("hex").slice(0, 12);

/** The policy goes in the page, so that it holds on a host that sets no headers. */
function policy(sources: { script: string; style: string; more?: string[] }): string {
  const directives = [
    "default-src 'none'",
    `script-src ${sources.script} 'wasm-unsafe-eval'`,
    `style-src ${sources.style}`,
    "base-uri 'none'",
    "form-action 'none'",
    ...(sources.more ?? []),
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}" />`;
}

const hostedPolicy = policy({
  script: "'self'",
  style: "'self'",
  more: [
    "img-src 'self' blob: data:",
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "manifest-src 'self'",
  ],
});

function page(template: string, assets: string[], scripts: string[]): string {
  return read(template)
    .replace("<!-- assets -->", () => assets.join("\n    "))
    .replace("<!-- scripts -->", () => scripts.join("\n    "));
}

function singleFilePage(bundled: string, styles: string, icon: string, notices: string): string {
  // esbuild escapes "</script", but "<!--" too can keep the HTML parser from ending a script.
  const script = bundled.replaceAll("<!--", "\\x3C!--");
  const html = page(
    "web/app/index.html",
    [
      policy({
        script: `'${integrityOf(script)}'`,
        style: `'${integrityOf(styles)}'`,
        more: ["img-src blob: data:", "worker-src blob:"],
      }),
      `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}" />`,
      `<style>${styles}</style>`,
    ],
    [`<script>${script}</script>`, `<!--\n${notices.replace(/--!?>/g, "")}-->`],
  );
  const size = gzipSync(html).length;
  console.log(`banditscope.html is ${Math.round(size / 1000)} KB gzipped.`);
  return html;
}

/** `files` are what the service worker keeps. Some hosts rewrite pages, so only code is checked. */
export function serviceWorkerFor(files: Record<string, string>): Promise<string> {
  const release = {
    id: shortHash(JSON.stringify(files)),
    files: Object.fromEntries(
      Object.entries(files).map(([name, text]) => [
        name,
        /\.(js|css)$/.test(name) ? integrityOf(text) : "",
      ]),
    ),
  };
  return bundle("web/platform/offline/service-worker.ts", {
    define: { RELEASE: JSON.stringify(release) },
  });
}

/** The hash in each address keeps an HTTP cache from mixing two releases. */
function hostedPages(code: Record<string, string>) {
  const address = (name: string) => `${name}?v=${shortHash(code[name] ?? "")}`;
  const styles = (name: string) => `<link rel="stylesheet" href="${address(name)}" />`;
  const script = (name: string) => `<script defer src="${address(name)}"></script>`;
  const icon = `<link rel="icon" href="icon.svg" />`;
  const manifest = `<link rel="manifest" href="manifest.json" />`;
  return {
    index: page(
      "web/app/index.html",
      [hostedPolicy, icon, manifest, styles("index.css")],
      [script("main.js")],
    ),
    iframe: page(
      "web/embed/iframe.html",
      [hostedPolicy, icon, styles("iframe.css")],
      [script("iframe.js"), script("embed.js")],
    ),
  };
}

export async function buildSite(): Promise<void> {
  const script = `(function wholeScript(){${await bundle("web/app/main.ts")}})();`;
  const appCode = {
    "main.js": `${compileAhead}\n${script}`,
    "index.css": await bundle("web/ui/styles/index.css"),
  };
  const embedCode = {
    "embed.js": inAscii(
      await bundle("web/embed/element.ts", {
        define: await elementStyles(),
        conditions: ["simulator", "module"],
      }),
    ),
    "iframe.js": await bundle("web/embed/iframe.ts"),
    "iframe.css": await bundle("web/embed/iframe.css"),
  };
  const pages = hostedPages({ ...appCode, ...embedCode });
  const icon = read("web/platform/offline/icon.svg");
  const notices = await thirdPartyNotices(["web/app/main.ts", "web/embed/element.ts"]);
  const app = {
    ...appCode,
    "index.html": pages.index,
    "icon.svg": icon,
    "manifest.json": read("web/platform/offline/manifest.json"),
    "banditscope.html": singleFilePage(script, appCode["index.css"], icon, notices),
  };
  const files = {
    ...app,
    ...embedCode,
    "third-party-notices.txt": notices,
    "campaign.schema.json": read("campaigns/campaign.schema.json"),
    "embed.html": pages.iframe,
    "service-worker.js": await serviceWorkerFor(app),
  };

  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(site, name), text);
  writeFileSync(singleFile, app["banditscope.html"]);
}
