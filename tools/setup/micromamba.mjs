// node micromamba.mjs FILE. Downloads micromamba from its makers' releases, checked against the
// SHA-256 that they publish beside it. It is a program so that synchronous code can wait for it.
import { createHash } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const release =
  process.env.BANDITSCOPE_MICROMAMBA_URL ??
  "https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0";

/** @type {Record<string, string>} */
const builds = {
  "linux x64": "linux-64",
  "linux arm64": "linux-aarch64",
  "darwin x64": "osx-64",
  "darwin arm64": "osx-arm64",
};

/** @param {string} url */
async function get(url) {
  const response = await fetch(url).catch((cause) => {
    throw new Error(`${url} could not be reached.`, { cause });
  });
  if (!response.ok) throw new Error(`${url} gave status ${response.status}.`);
  return response;
}

/** @param {string} file */
async function download(file) {
  const machine = `${process.platform} ${process.arch}`;
  if (!builds[machine]) throw new Error(`There is no micromamba for ${machine}.`);
  const url = `${release.replace(/\/$/, "")}/micromamba-${builds[machine]}`;
  const [published] = (await (await get(`${url}.sha256`)).text()).trim().split(/\s/);

  const response = await get(url);
  const bytes = Number(response.headers.get("content-length"));
  const size = bytes ? `${(bytes / 1e6).toFixed(1)} MB` : "size not stated";
  console.log(`\n▸ Downloading micromamba, which installs the rest (${size}), from ${url}`);
  const program = Buffer.from(await response.arrayBuffer());
  if (createHash("sha256").update(program).digest("hex") !== published) {
    throw new Error(`${url} does not match its published checksum, so it was not kept.`);
  }

  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}-draft-${process.pid}`;
  writeFileSync(draft, program, { mode: 0o755 });
  renameSync(draft, file);
}

await download(String(process.argv[2])).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
