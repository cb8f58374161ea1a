import { panelNames, type PanelName } from "../views/simulate/dashboard/dashboard.ts";

export interface Embedding {
  /** The address of the folder that holds the site. */
  site: string;
  title: string;
  /** A link's payload. */
  run: string;
  panels: PanelName[];
  theme: string;
  autoplay: boolean;
}

const escaped = (text: string) => text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const addressOf = (file: string, { site }: Embedding) =>
  site.trim().replace(/([^/])$/, "$1/") + file;

/** Those that differ from their defaults. The long one goes last. */
function settingsOf({ panels, theme, autoplay, run }: Embedding): Record<string, string> {
  return {
    ...(panels.length < panelNames.length && { panels: panels.join(" ") }),
    ...(theme !== "page" && { theme }),
    ...(autoplay && { autoplay: "" }),
    run,
  };
}

export function elementSnippet(embedding: Embedding): string {
  const attributes = Object.entries(settingsOf(embedding)).map(([name, value]) =>
    value ? `${name}="${escaped(value)}"` : name,
  );
  return `<script defer src="${escaped(addressOf("embed.js", embedding))}"></script>
<bandit-scope ${attributes.join(" ")}></bandit-scope>`;
}

export function frameSnippet(embedding: Embedding): string {
  const settings = new URLSearchParams(settingsOf(embedding)).toString();
  const source = `${addressOf("embed.html", embedding)}#${settings}`;
  return `<iframe title="${escaped(embedding.title)}" width="100%" height="720" frameborder="0" loading="lazy" src="${escaped(source)}"></iframe>`;
}
